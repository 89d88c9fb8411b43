"""Whatever is imported is declared, lessons load little, and type checkers see every export."""

import re
import subprocess
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

import grimp
import nbformat
import pytest

import knightlib as kl
from knightlib.course.contents import notebooks
from tests.our_notebooks import HOMEWORK, LESSONS

PACKAGE = Path(kl.__file__).parent
DRAWING = {"matplotlib", "ipywidgets", "anywidget", "IPython"}


def test_whatever_is_imported_is_declared():
    project = tomllib.loads((PACKAGE.parent / "pyproject.toml").read_text("utf-8"))["project"]
    site = project["optional-dependencies"]["site"]
    declared = {re.match(r"[\w-]+", line)[0] for line in project["dependencies"] + site}
    graph = grimp.build_graph("knightlib", include_external_packages=True, cache_dir=None)
    tops = {name.split(".")[0] for name in graph.modules} - {"knightlib", *sys.stdlib_module_names}
    tops |= {"wheel", "ipykernel"}  # these are run as commands
    homes = packages_distributions()
    assert {homes.get(top, [top])[0].lower().replace("_", "-") for top in tops} == declared


def loaded_by(code):
    script = f"import sys, knightlib as kl\n{code}\nprint(*sys.modules)"
    return set(subprocess.check_output([sys.executable, "-c", script], text=True).split())


def test_first_cells_and_checks_that_draw_nothing_load_nothing_heavy():
    cells = (nbformat.read(path, 4).cells for path in notebooks() if path in LESSONS + HOMEWORK)
    firsts = [next(cell.source for cell in each if cell.cell_type == "code") for each in cells]
    checks = """
for result in (
    kl.check("all-miss", lambda k, area, patience: 0),
    kl.check("start-pattern", lambda n, row, col: n > 4 and n * (row + col) % 2 == 0),
    kl.homework("homework-1-random-walks", "A").check("quota-share", 0.5),
    kl.report("01-the-knight"),
):
    result._repr_mimebundle_()
"""
    assert len(firsts) > len(notebooks(solved=True))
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
    assert "knightlib.widgets.panel" in modules
    assert not {"knightlib.classroom", "knightlib.course.editions"} & modules


def test_a_students_copy_loads_none_of_the_teachers_tools(tmp_path):
    copy = f"main(['copy', {str(tmp_path)!r}, '--language', 'es'])"
    modules = loaded_by(f"from knightlib.commands import main\n{copy}\n{copy}")
    assert "knightlib.course.editions.translating" in modules
    assert "knightlib.classroom" not in modules


def test_every_export_exists_and_no_module_is_named_after_one():
    modules = {path.stem for path in PACKAGE.glob("*.py")}
    assert not modules & {name for name in kl.__all__ if callable(getattr(kl, name))}
    with pytest.raises(AttributeError, match="repaly"):
        _ = kl.repaly


def test_a_type_checker_sees_every_export(tmp_path):
    names = [*kl.__all__, *(f"plots.{name}" for name in kl.plots.__all__)]
    lines = ["import knightlib as kl", "kl.repaly(8)", "kl.play().wlak", "kl.replay(8).walk"]
    (tmp_path / "user.py").write_text("\n".join(lines + [f"reveal_type(kl.{n})" for n in names]))
    command = [sys.executable, "-m", "mypy", "--follow-imports=silent", "--no-site-packages"]
    command += ["--cache-dir", tmp_path, tmp_path / "user.py"]
    said = subprocess.run(command, cwd=PACKAGE.parent, capture_output=True, text=True).stdout
    assert re.findall(r"user.py:(\d+): error", said) == ["2", "3"]
    assert said.count("Revealed type") == len(names)
    assert 'is "Any"' not in said
