"""Imports run one way, lessons load little, and type checkers see every export."""

import ast
import re
import subprocess
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

import nbformat
import pytest

import knightlib as kl
from knightlib.course import notebooks

PACKAGE = Path(kl.__file__).parent
CORE = ["support", "board", "position", "rules", "walks", "dice", "scenes"]
MAY_IMPORT = {name: set(CORE[:place]) for place, name in enumerate(CORE)} | {
    "experiments": {*CORE},
    "files": {*CORE, "experiments"},
    "printouts": {*CORE, "files"},
    "plots": {*CORE, "experiments", "files"},
    "widgets": {*CORE, "experiments", "files", "printouts", "plots"},
    "exercises": {*CORE, "experiments", "plots"},
    "teacher": {*CORE, "files", "exercises", "course"},
    "course": {"files"},
    "launching": set(),
    "cli": {*CORE, "files", "printouts", "exercises", "teacher", "course", "launching"},
    "__main__": {"cli"},
    "__init__": set(),
}
DRAWING = {"matplotlib", "ipywidgets", "anywidget", "IPython"}


def imports():
    """Each import in the package, with the layer that makes it."""
    for path in PACKAGE.rglob("*.py"):
        layer = path.relative_to(PACKAGE).parts[0].removesuffix(".py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                yield from ((layer, alias.name) for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                yield from ((layer, f"{node.module}.{alias.name}") for alias in node.names)


def test_the_layers_named_here_are_the_ones_that_exist():
    found = {path.relative_to(PACKAGE).parts[0] for path in PACKAGE.rglob("*.py")}
    assert {name.removesuffix(".py") for name in found} == set(MAY_IMPORT)


def test_imports_run_one_way():
    backwards = set()
    for layer, name in imports():
        top, *rest = name.split(".")
        if top == "knightlib" and rest[0] not in MAY_IMPORT[layer] | {layer, "__version__"}:
            backwards.add((layer, name))
        if top in DRAWING and layer not in ("plots", "widgets"):
            backwards.add((layer, name))
    assert backwards == {("walks", "knightlib.plots.boards.picture")}


def test_whatever_is_imported_is_declared():
    project = tomllib.loads((PACKAGE.parent / "pyproject.toml").read_text("utf-8"))["project"]
    site = project["optional-dependencies"]["site"]
    declared = {re.match(r"[\w-]+", line)[0] for line in project["dependencies"] + site}
    tops = {name.split(".")[0] for _, name in imports()} - {"knightlib", *sys.stdlib_module_names}
    homes = packages_distributions()
    assert {homes.get(top, [top])[0].lower().replace("_", "-") for top in tops} == declared


def loaded_by(code):
    script = f"import sys, knightlib as kl\n{code}\nprint(*sys.modules)"
    return set(subprocess.check_output([sys.executable, "-c", script], text=True).split())


def test_first_cells_and_checks_that_draw_nothing_load_nothing_heavy():
    cells = (nbformat.read(path, 4).cells for path in notebooks() if path.stem != "workbench")
    firsts = [next(cell.source for cell in each if cell.cell_type == "code") for each in cells]
    checks = """
for result in (
    kl.check("colour-steps", lambda n: n - n // 2),
    kl.check("all-miss", lambda k, area, patience: 0),
    kl.check("start-pattern", lambda n, row, col: n > 4 and n * (row + col) % 2 == 0),
    kl.homework("homework-1-random-walks", "A").check("quota-share", 0.5),
    kl.report("01-the-knight"),
):
    result._repr_mimebundle_()
"""
    assert len(firsts) == 11
    assert not (DRAWING | {"pandas"}) & loaded_by("\n".join([*firsts, checks]))


def test_early_lessons_load_neither_search_nor_counting():
    modules = loaded_by("kl.replay, kl.check, kl.histogram_explorer, kl.start_explorer")
    assert "knightlib.experiments.sampling" in modules
    assert not {"knightlib.experiments.search", "knightlib.experiments.counting"} & modules


def test_a_live_widget_needs_neither_matplotlib_nor_pandas():
    made = "kl.replay(), kl.play(), kl.histogram_explorer(), kl.patience_explorer()"
    assert not {"matplotlib", "pandas"} & loaded_by(f"{made}, kl.start_explorer()")


def test_no_lesson_loads_the_teachers_tools_or_the_printout_reader():
    text = "".join(path.read_text("utf-8") for path in notebooks(solved=True))
    modules = loaded_by("\n".join(set(re.findall(r"\bkl\.(?:plots\.)?\w+", text))))
    assert "knightlib.widgets" in modules
    assert not {"knightlib.teacher", "knightlib.printouts"} & modules


def test_every_export_exists_and_no_module_is_named_after_one():
    modules = {path.stem for path in PACKAGE.glob("*.py")}
    assert not modules & {name for name in kl.__all__ if callable(getattr(kl, name))}
    with pytest.raises(AttributeError, match="repaly"):
        _ = kl.repaly


def test_a_type_checker_sees_every_export(tmp_path):
    names = [*kl.__all__, *(f"plots.{name}" for name in kl.plots.__all__)]
    lines = ["import knightlib as kl", "kl.repaly(8)", "kl.play().wlak", "kl.replay(8).walk"]
    (tmp_path / "user.py").write_text("\n".join(lines + [f"reveal_type(kl.{n})" for n in names]))
    command = [sys.executable, "-m", "mypy", "--follow-imports=silent", tmp_path / "user.py"]
    said = subprocess.run(command, cwd=PACKAGE.parent, capture_output=True, text=True).stdout
    assert re.findall(r"user.py:(\d+): error", said) == ["2", "3"]
    assert said.count("Revealed type") == len(names)
    assert 'is "Any"' not in said
