import json
import shutil
import sys
import zipfile
from pathlib import Path

import nbformat
import pytest

import knightlib as kl
from knightlib.commands import main
from knightlib.course.contents import notebooks
from knightlib.files.text import files_in
from tests.site.visiting import ADDED

pytestmark = pytest.mark.site
ROOT = Path(__file__).parents[2]


def contents(folder):
    return {name: path.read_bytes() for name, path in files_in(folder).items()}


def test_it_has_the_laptops_notebooks_this_very_package_and_no_solution(site):
    assert contents(site / "files") == {path.name: path.read_bytes() for path in notebooks()}
    with zipfile.ZipFile(next(site.glob("wheels/knightlib-*.whl"))) as wheel:
        packed = {name: wheel.read(name) for name in wheel.namelist()}
    for path in Path(kl.__file__).parent.rglob("*.py"):
        assert packed[path.relative_to(ROOT).as_posix()] == path.read_bytes()
    assert "knightlib/_course/data/orders_5x5.csv" in packed
    assert not [name for name in packed if name.endswith(".ipynb")]
    assert not [name for name, data in contents(site).items() if b"# BEGIN SOLUTION" in data]


def test_an_installed_package_builds_the_same_wheels(site, spanish_site):
    # A wheel's name holds a digest of its contents.
    assert list(files_in(spanish_site / "wheels")) == list(files_in(site / "wheels"))
    assert set(files_in(spanish_site / "files")) == {*files_in(site / "files"), "CNAME"}


def test_a_teachers_folder_gives_away_no_answer(changed_site):
    out, mine = changed_site, changed_site.with_name("mine")
    assert out.with_name("said.txt").read_text("utf-8").count("holds answers") == 3
    expected = [ADDED, *(path.name for path in notebooks() if not path.name.startswith("05"))]
    assert list(files_in(out / "files")) == expected
    assert f"notebook:{ADDED}" in (out / "api/workspaces/all.json").read_text()
    assert main(["site", str(out), "--notebooks", str(mine / "solutions")]) == 2
    assert list(files_in(out / "files")) == expected


def test_a_teachers_damaged_notebook_is_named(tmp_path, capsys):
    (mine := tmp_path / "mine").mkdir()
    damaged = nbformat.v4.new_notebook(metadata={"knightlib": 1})
    nbformat.write(damaged, mine / "own.ipynb")
    assert main(["site", str(tmp_path / "out"), "--notebooks", str(mine)]) == 2
    assert "own.ipynb cannot be read as a notebook" in capsys.readouterr().err


def test_a_new_build_removes_only_what_the_last_one_wrote(spanish_site):
    assert (spanish_site / "files/CNAME").read_text() == "mine"
    assert not [name for name in files_in(spanish_site) if name.startswith("pyodide/")]


def test_a_folder_that_it_did_not_make_is_left_alone(tmp_path, capsys):
    (tmp_path / "index.html").write_text("mine")
    for folder in tmp_path, tmp_path / "index.html":
        assert main(["site", str(folder)]) == 2
    assert "did not make" in capsys.readouterr().err
    assert contents(tmp_path) == {"index.html": b"mine"}


def test_a_pyodide_that_would_not_start_is_refused(pyodide, tmp_path, capsys):
    def refusal():
        assert main(["site", str(tmp_path / "site"), "--pyodide", str(broken)]) == 2
        return capsys.readouterr().err

    broken = shutil.copytree(pyodide, tmp_path / "pyodide")
    next(broken.glob("parso-*.whl")).unlink()
    assert "lacks parso-" in refusal()
    lock = json.loads((broken / "pyodide-lock.json").read_bytes())
    (broken / "pyodide-lock.json").write_text(json.dumps(lock | {"info": {"python": "3.12.7"}}))
    assert "another release" in refusal()
    (broken / "pyodide-lock.json").unlink()
    assert "no whole pyodide-lock.json" in refusal()
    assert not (tmp_path / "site").exists()


def test_without_the_extra_it_says_what_to_install(tmp_path, monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "jupyterlite_pyodide_kernel", None)
    assert main(["site", str(tmp_path)]) == 2
    said = capsys.readouterr().err
    assert '".[site]"' in said
    assert said.split('"')[-2] in (ROOT / "pyproject.toml").read_text("utf-8")


def test_another_copy_of_a_front_end_is_not_built_in(site, spanish_site):
    name = "extensions/anywidget"
    assert contents(spanish_site / name) == contents(site / name)
