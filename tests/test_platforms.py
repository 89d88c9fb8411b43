"""Windows' and Colab's ways, played on any system; and `knightlib doctor`."""

import json
import mimetypes
import runpy
import subprocess
import sys
import threading
from pathlib import Path
from types import SimpleNamespace
from urllib.request import urlopen

import nbformat
import pytest

from knightlib.classroom.site.preview import server_for
from knightlib.commands import main
from knightlib.course import doctor
from knightlib.course.contents import notebooks
from knightlib.support import notebook as editor
from tests.classroom.marking.classes import FILE, WORDS, homework, mark, moodle, rows_of

ROOT = Path(__file__).parents[1]
WHEEL = "https://example.org/it's/knightlib-1.2.0-py3-none-any.whl"


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def refusing_renames(monkeypatch, name):
    replace = Path.replace

    def refuse(self, target):
        if Path(target).name == name:
            raise PermissionError(13, "Access is denied")
        return replace(self, target)

    monkeypatch.setattr(Path, "replace", refuse)


def test_a_workbook_that_excel_has_open_is_named_and_nothing_is_lost(monkeypatch, capsys):
    mark({moodle("A", 1): homework("A")})
    before = {name: Path("marks", name).read_bytes() for name in ("marks.xlsx", "grades.csv")}
    refusing_renames(monkeypatch, "marks.xlsx")
    assert main(["mark", "download.zip", "--completion"]) == 2
    assert "close it" in capsys.readouterr().err
    assert {name: Path("marks", name).read_bytes() for name in before} == before


def test_a_refused_rename_leaves_no_empty_lesson_and_an_empty_one_is_replaced(monkeypatch):
    lesson = notebooks()[0]
    with monkeypatch.context() as patch:
        refusing_renames(patch, lesson.name)
        assert main(["copy", "course"]) == 2
    assert list(Path("course").iterdir()) == []
    Path("course", lesson.name).touch()
    assert main(["copy", "course"]) == 0
    assert Path("course", lesson.name).read_bytes() == lesson.read_bytes()


def test_the_preview_ignores_the_systems_type_for_scripts(monkeypatch):
    mimetypes.init()
    monkeypatch.setitem(mimetypes.types_map, ".js", "text/plain")
    Path("lab").mkdir()
    for name in "lab/index.html", "a.js":
        Path(name).touch()
    with server_for(Path.cwd(), 0) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        with urlopen(f"http://127.0.0.1:{server.server_port}/a.js") as reply:
            assert reply.headers["Content-Type"] == "text/javascript"
        server.shutdown()


def test_an_install_under_a_path_too_long_for_windows_is_stopped():
    initialize = runpy.run_path(str(ROOT / ".ci/short_path.py"))["ShortPath"].initialize
    initialize.__globals__["allows_long_paths"] = lambda: False
    initialize(SimpleNamespace(root="x" * 97), "editable", {})
    with pytest.raises(SystemExit, match="move the folder to a shorter path"):
        initialize(SimpleNamespace(root="x" * 98), "editable", {})


@pytest.mark.parametrize("kernel", [object(), SimpleNamespace(debugger=None)])
def test_an_editor_without_the_internals_costs_only_their_features(kernel, monkeypatch):
    monkeypatch.setattr(editor, "shell", lambda: SimpleNamespace(kernel=kernel, parent_header=None))
    assert (editor.debugging(), editor.running_cell()) == (False, None)


@pytest.mark.parametrize("in_colab", [False, True])
def test_the_first_cell_installs_from_the_teachers_address_alone(in_colab, monkeypatch):
    assert main(["copy", "course", "--install-from", WHEEL]) == 0
    cells = nbformat.read(Path("course", notebooks()[0].name), 4).cells
    assert "raw" not in [cell.cell_type for cell in cells]
    commands = []
    monkeypatch.setattr("importlib.util.find_spec", lambda _: None)
    monkeypatch.setattr(
        subprocess,
        "run",
        lambda words, **_: commands.append(words) or SimpleNamespace(returncode=0),
    )
    if in_colab:
        monkeypatch.setitem(sys.modules, "google.colab", sys)
    exec(next(cell.source for cell in cells if cell.cell_type == "code"), {})
    assert commands[0][3:] == ["install", f"knightlib @ {WHEEL}", *["ftfy", "--no-deps"] * in_colab]


@pytest.mark.parametrize("address", ["knightlib", "--index-url x", "https://a b"])
def test_only_an_address_is_installed_from(address):
    assert main(["copy", "course", f"--install-from={address}"]) == 2
    assert not Path("course").exists()


@pytest.mark.parametrize("keeps_ours", [True, False])
def test_a_notebook_saved_as_colab_does_is_marked(keeps_ours):
    Path(FILE).write_bytes(homework("A"))
    assert main(["handout", FILE, "--install-from", WHEEL]) == 0
    notebook = json.loads(Path("handouts", FILE).read_bytes())
    worked = {cell["id"]: cell for cell in json.loads(homework("A"))["cells"]}
    for cell in notebook["cells"]:
        id = cell.pop("id")
        if cell["cell_type"] == "code" and id in worked:
            cell |= {key: worked[id][key] for key in ("source", "outputs")}
        if "<!-- written" in "".join(cell["source"]):
            cell["source"].append(f"\n{WORDS}")
        if not keeps_ours:
            cell["metadata"] = {"id": id}
    notebook["metadata"] = (notebook["metadata"] if keeps_ours else {}) | {"colab": {}}
    row = mark({moodle("A", 1): json.dumps(notebook)}, "--completion")["A"]
    assert (row["Total"], row["Notes"]) == (13, "There is no working for ties-met.")
    assert rows_of("greedy-promise")["A"]["Work"] == WORDS
    assert "pip" not in rows_of("fixed-reach working")["A"]["Work"]


def test_the_doctor_passes_this_install_beside_a_students_random_py(monkeypatch, capsys):
    monkeypatch.setenv("JUPYTER_PREFER_ENV_PATH", "1")
    for name in "lesson.ipynb", "random.py", "json.py":  # a kernel takes Python's own first
        Path(name).touch()
    assert main(["doctor"]) == 0, capsys.readouterr().out


def test_the_doctor_names_a_students_file_that_hides_a_library():
    Path("course").mkdir()
    for name in "course/lesson.ipynb", "course/numpy.py", "pandas.py":
        Path(name).touch()
    (finding,) = doctor._own_files()
    assert str(Path("course/numpy.py")) in finding.text
    assert finding.remedy == "Give that file another name."


def test_the_doctor_names_each_fault_and_its_remedy(tmp_path, monkeypatch, capsys):
    files = {
        "kernels/python3/kernel.json": {"argv": [str(tmp_path / "gone")], "display_name": "Old"},
        "labextensions/anywidget/package.json": {"version": "0.1.0"},
    }
    for name, content in files.items():
        Path(name).parent.mkdir(parents=True)
        Path(name).write_text(json.dumps(content))
    monkeypatch.setenv("JUPYTER_PATH", str(tmp_path))
    monkeypatch.setenv("JUPYTER_PREFER_ENV_PATH", "1")
    monkeypatch.setattr(doctor, "version", lambda name: "7.7" if name == "ipywidgets" else "999")
    assert main(["doctor"]) == 1
    said = capsys.readouterr().out
    assert said.count("FAULT") == 3
    for remedy in 'pip install "ipywidgets>=', "ipykernel install", "Delete the folder":
        assert remedy in said


@pytest.mark.parametrize(
    ("release", "faults"), [("6.31.0", 0), ("7.0.1", 1), ("7.3.0", 1), ("7.4.0", 0)]
)
def test_the_doctor_names_a_kernel_that_can_miss_a_request(release, faults, monkeypatch):
    monkeypatch.setattr(doctor, "version", lambda name: release if name == "ipykernel" else "999")
    remedies = [finding.remedy for finding in doctor._packages()]
    assert sum('pip install "ipykernel' in remedy for remedy in remedies) == faults
