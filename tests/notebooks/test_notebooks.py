import json
import re

import pytest
from nbclient import NotebookClient

from knightlib.course import notebooks
from knightlib.teacher.hand_ins import read_submission
from notebooks import build

STUDENT, SOLVED = notebooks(), notebooks(solved=True)


def name(path):
    return f"solutions/{path.stem}" if path in SOLVED else path.stem


@pytest.mark.parametrize("path", STUDENT + SOLVED, ids=name)
def test_run_all(path, tmp_path):
    notebook = build.read(path)
    NotebookClient(notebook, timeout=300, resources={"metadata": {"path": tmp_path}}).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    expected = "right" if path in SOLVED else "not attempted"
    exercises = notebook.metadata.knightlib.exercises
    assert read_submission(notebook).statuses == dict.fromkeys(exercises, expected)
    assert len(exercises) >= 3 or path.stem == "workbench"
    assert not [output.text for output in outputs if output.get("name") == "stderr"]
    assert 'class=\\"kl-error' not in json.dumps(notebook.metadata.get("widgets"))
    for data in (output.get("data", {}) for output in outputs):
        assert "<Axes" not in data.get("text/plain", "")
        if "image/png" in data:
            assert re.search(r'alt="[^"]{15}', data["text/html"])
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("path", SOLVED, ids=name)
def test_the_editions_have_not_drifted(path):
    solved, student = build.read(path), build.read(path.parents[1] / path.name)
    advice = f"run: python notebooks/build.py {path.stem[:2]}"
    assert student == build.student_edition(solved, path.stem), advice
    assert solved.metadata.knightlib.ran == build.code_digest(solved), advice
    assert "SOLUTION" not in json.dumps(student)
    assert "vnd.jupyter.widget" not in json.dumps(solved)


@pytest.mark.parametrize("path", STUDENT, ids=name)
def test_student_notebooks_are_stamped_and_have_no_outputs(path):
    notebook = build.read(path)
    assert notebook == build.cleared(notebook, path.stem, "student")


@pytest.mark.parametrize("path", STUDENT[:8], ids=name)
def test_lessons_have_the_usual_shape_and_no_spoilers(path):
    cells = [cell.source for cell in build.read(path).cells]
    text = "\n".join(cells)
    assert re.search(r"In \d+ minutes you will", cells[0])
    assert 3 <= text.split("## Going further")[0].count("### Exercise") <= 5
    assert "## Summary" in cells[-2]
    assert cells[-1].startswith(f'kl.report("{path.stem}"')
    if path.stem < "04":
        assert not re.search(r"onward|rules=", text)
    if path.stem < "06":
        assert not re.search(r"reasons=|why_no_tour", text.split("**Prove it.**")[0])
