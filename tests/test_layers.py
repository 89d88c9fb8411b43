"""Imports run one way, and the early lessons load little."""

import ast
import subprocess
import sys
from pathlib import Path

import knightlib as kl

PACKAGE = Path(kl.__file__).parent
CORE = ["arguments", "progress", "deadline", "board", "position", "rules", "walks", "dice"]
MAY_IMPORT = {name: set(CORE[:place]) for place, name in enumerate(CORE)} | {
    "experiments": {*CORE},
    "reading": {*CORE, "experiments"},
    "plots": {*CORE, "experiments"},
    "widgets": {*CORE, "experiments", "reading", "plots"},
    "exercises": {*CORE, "experiments", "plots"},
    "course": set(),
    "launching": set(),
    "cli": {*CORE, "reading", "exercises", "course", "launching"},
    "__main__": {"cli"},
    "__init__": {*CORE},
}
DRAWING = {"matplotlib", "ipywidgets", "anywidget", "IPython"}


def imports(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def test_imports_run_one_way():
    backwards = set()
    for path in PACKAGE.rglob("*.py"):
        layer = path.relative_to(PACKAGE).parts[0].removesuffix(".py")
        for name in imports(path):
            top, *rest = name.split(".")
            if top == "knightlib" and rest[0] not in MAY_IMPORT[layer] | {layer}:
                backwards.add((layer, name))
            if top in DRAWING and layer not in ("plots", "widgets"):
                backwards.add((layer, name))
    assert backwards == {("walks", "knightlib.plots.boards.picture")}


def loaded_by(code):
    script = f"import sys, knightlib as kl; {code}; print(*sys.modules)"
    return subprocess.check_output([sys.executable, "-c", script], text=True).split()


def test_importing_the_package_loads_nothing_heavy():
    assert not (DRAWING | {"pandas"}) & set(loaded_by("pass"))


def test_early_lessons_load_neither_search_nor_counting():
    modules = loaded_by("kl.replay, kl.check, kl.histogram_explorer, kl.start_explorer, kl.plots")
    assert not [name for name in modules if "ts.search" in name or "ts.counting" in name]


def test_every_export_exists_and_no_module_is_named_after_one():
    modules = {path.stem for path in PACKAGE.rglob("*.py")}
    assert not modules & {name for name in kl.__all__ if callable(getattr(kl, name))}
