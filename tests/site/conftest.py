"""A build and a start of Python are both slow, so the tests share three sites and one page."""

import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing, redirect_stdout
from pathlib import Path

import nbformat
import pytest

from knightlib.commands import main
from tests.browser.lab import PATIENCE, new_page
from tests.site import offline_pyodide
from tests.site.visiting import ADDED, FIRST, Host, Visit, hosting, prepared

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="session")
def made_once(tmp_path_factory):
    """Fills a folder for all of pytest's workers. The first to ask does it, and the others wait."""
    root = tmp_path_factory.getbasetemp()
    if "PYTEST_XDIST_WORKER" in os.environ:
        root = root.parent

    def made(name, make):
        folder, done = root / name, root / f"{name}.done"
        with closing(sqlite3.connect(root / f"{name}.lock", timeout=3 * PATIENCE)) as lock:
            lock.execute("BEGIN EXCLUSIVE")  # the one file lock that Python has on every system
            if not done.exists():
                folder.mkdir()
                make(folder)
                done.touch()
        return folder

    return made


@pytest.fixture(scope="session")
def pyodide(made_once):
    return made_once("pyodide", offline_pyodide.make)


@pytest.fixture(scope="session")
def site(made_once, pyodide):
    def build(folder):
        assert main(["site", str(folder), "--pyodide", str(pyodide)]) == 0

    return made_once("site", build)


@pytest.fixture(scope="session")
def spanish_site(made_once, site):
    """Built over `site` by an installed package, with a stray front end and Pyodide's own CDN."""

    def build(folder):
        packing = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder]
        subprocess.run(packing, cwd=ROOT, check=True, capture_output=True)
        shutil.unpack_archive(next(folder.glob("*.whl")), folder / "lib", "zip")
        stray = folder / "labextensions/anywidget"
        stray.mkdir(parents=True)
        (stray / "package.json").write_text('{"name": "anywidget", "version": "0.1.0"}')
        shutil.copytree(site, folder / "mi año")
        (folder / "mi año/files/CNAME").write_text("mine")
        command = [sys.executable, "-m", "knightlib", "site", "mi año", "--language", "es"]
        variables = {"PYTHONPATH": str(folder / "lib"), "JUPYTER_PATH": str(folder)}
        subprocess.run(command, cwd=folder, env=os.environ | variables, check=True)

    return made_once("spanish", build) / "mi año"


@pytest.fixture(scope="session")
def changed_site(made_once, site):
    """A teacher's later build. Its notebooks are in ../mine, and its report in ../said.txt.

    Lesson 1 has changed, one notebook is new, and three hold answers. Its Python is on the CDN,
    which the tests' browser cannot reach, so no kernel starts.
    """

    def build(folder):
        mine = folder / "mine"
        main(["copy", str(mine), "--solutions"])
        main(["copy", str(mine), "--solutions", "--lesson", "2"])
        (mine / "key.csv").write_text("Ana,42")
        (mine / FIRST).write_bytes((mine / FIRST).read_bytes().replace(b"an L", b"a hook"))
        shutil.copy(mine / FIRST, mine / ADDED)
        worked = nbformat.read(fifth := next(mine.glob("05-*.ipynb")), 4)
        next(cell for cell in worked.cells if cell.cell_type == "raw").source = "Colours alternate."
        nbformat.write(worked, fifth)
        marked = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell("n = 9  # SOLUTION")])
        nbformat.write(marked, mine / "own.ipynb")
        with (folder / "said.txt").open("w", encoding="utf-8") as said, redirect_stdout(said):
            assert main(["site", str(folder / "out"), "--notebooks", str(mine)]) == 0

    return made_once("changed", build) / "out"


@pytest.fixture(scope="session")
def long_visit(browser, site):
    with hosting(site) as address:
        visit = Visit(new_page(browser), address)
        yield visit
        visit.close()


@pytest.fixture
def visit(long_visit):
    """The shared page, with stand-ins for matplotlib. Each test gets no variables."""
    long_visit.printed("%reset -f")
    yield long_visit
    assert long_visit.asked_elsewhere() == []


@pytest.fixture
def host(site):
    """A server of `site`, for this test to change."""
    with Host(site) as host:
        yield host


@pytest.fixture
def page(browser):
    """A browser that has never been to the site."""
    page = prepared(new_page(browser))
    yield page
    page.close()
