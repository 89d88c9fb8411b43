"""The built wheel, used from outside the checkout."""

import os
import subprocess
import sys
import zipfile
from pathlib import Path

import nbformat
from nbclient import NotebookClient

ROOT = Path(__file__).parents[1]


def test_the_wheel_carries_the_course_and_runs_a_lesson(tmp_path, monkeypatch):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    site, work = tmp_path / "site packages", tmp_path / "mi año"
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(site)
        assert not [
            n
            for n in wheel.namelist()
            if "checkpoint" in n or ("_course" in n and n.endswith(".py"))
        ]
    monkeypatch.setenv("PYTHONPATH", os.fspath(site))
    monkeypatch.chdir(tmp_path)

    subprocess.run([sys.executable, "-m", "knightlib", "copy", work, "--solutions"], check=True)
    assert {path.relative_to(work) for path in work.glob("**/*.ipynb")} == {
        path.relative_to(ROOT / "notebooks")
        for pattern in ("*.ipynb", "solutions/*.ipynb")
        for path in (ROOT / "notebooks").glob(pattern)
    }
    lesson = nbformat.read(work / "01-the-knight.ipynb", as_version=4)
    where = "[kl.data_path(name).parents[3].name for name in ('orders_5x5.csv', 'samples')]"
    lesson.cells.append(nbformat.v4.new_code_cell(where))
    NotebookClient(lesson, resources={"metadata": {"path": work}}).execute()
    assert lesson.cells[-1].outputs[0].data["text/plain"] == "['site packages', 'site packages']"
