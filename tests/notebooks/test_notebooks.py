import json
import re
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

import knightlib as kl
from knightlib.classroom.marking.intake.submission import read_submission
from knightlib.course.cell_code import parsed
from knightlib.course.checks.registry import exercises
from knightlib.course.editions.languages import edition_in
from knightlib.course.editions.outline import checked_in, code_of
from knightlib.course.editions.variables import changes, uses
from knightlib.support.translation import languages, speaking, tr
from notebooks import build
from tests.our_notebooks import HOMEWORK, LESSONS, SOLVED, STUDENT, label_of

ROOT = Path(__file__).parents[2]


UNSOLVED = [pytest.param(path, marks=pytest.mark.unsolved) for path in STUDENT]


@pytest.mark.parametrize("path", UNSOLVED + SOLVED, ids=label_of)
def test_run_all(path, tmp_path):
    notebook = build.read_notebook(path)
    NotebookClient(notebook, timeout=300, resources={"metadata": {"path": tmp_path}}).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    expected = "right" if path in SOLVED else "not attempted"
    stamp = notebook.metadata.knightlib
    statuses = dict.fromkeys(stamp.exercises, expected)
    statuses |= dict.fromkeys(stamp.predictions, "recorded" if path in SOLVED else expected)
    assert read_submission(notebook).statuses == statuses
    assert statuses or path.stem in ("projects", "reference-card", "room", "workbench")
    assert path in STUDENT or "is waiting for" not in json.dumps(outputs)
    assert not [output.evalue for output in outputs if output.output_type == "error"]
    assert not [output.text for output in outputs if output.get("name") == "stderr"]
    assert 'class=\\"kl-error' not in json.dumps(notebook.metadata.get("widgets"))
    for data in (output.get("data", {}) for output in outputs):
        assert "<Axes" not in data.get("text/plain", "")
        if "image/png" in data and not data["text/plain"].startswith("<Figure size"):  # ours
            assert re.search(r'alt="[^"]{15}', data["text/html"])
    saved = re.findall(r'(?:savefig|to_csv)\("([\w.]+)"', "".join(code_of(notebook.cells)))
    assert sorted(file.name for file in tmp_path.iterdir()) == sorted(saved)


@pytest.mark.parametrize("path", SOLVED, ids=label_of)
def test_the_editions_have_not_drifted(path):
    solved, student = build.read_notebook(path), build.read_notebook(path.parents[1] / path.name)
    advice = f"run: python notebooks/build.py {path.stem[:2]}"
    assert student == build.student_edition(solved, path.stem), advice
    nbformat.validate(student)
    assert solved.metadata.knightlib.ran == build.code_digest(solved), advice
    assert "SOLUTION" not in json.dumps(student)
    assert "vnd.jupyter.widget" not in json.dumps(solved)


@pytest.mark.parametrize("path", STUDENT, ids=label_of)
def test_student_notebooks_are_stamped_and_have_no_outputs(path):
    notebook = build.read_notebook(path)
    assert notebook == build.cleared(notebook, path.stem, "student")


@pytest.mark.parametrize("path", LESSONS, ids=label_of)
def test_lessons_have_the_usual_shape_and_no_spoilers(path):
    cells = [cell.source for cell in build.read_notebook(path).cells]
    text = "\n".join(cells)
    in_class, at_home = re.findall(r"\d+", cells[1])
    assert re.search(
        rf"{path.name}.* \| {in_class} \| {at_home} \|", (ROOT / "README.md").read_text("utf-8")
    )
    assert "## Summary" in cells[-2]
    assert cells[-1].startswith(f'kl.report("{path.stem}"')
    assert path == LESSONS[0] or cells[3].startswith("**Warm-up.**")
    assert not re.search(r"\b(trapped|free)\b", text)
    parts = re.findall(r"(?m)^## (At home|Going further|Summary)", text)
    assert parts == ["At home", "Going further", "Summary"]
    class_part = text.split("## At home")[0]
    assert "**Predict" in class_part and "# your code here" in class_part
    assert "random.seed" not in "".join(source for source in cells if "need not read" not in source)
    if path.stem < "04":
        assert not re.search(r"onward|rules=", text)
    if path.stem < "06":
        assert not re.search(r"reasons=|why_no_tour", text.split("colour_explorer")[0])


@pytest.mark.parametrize("path", LESSONS, ids=label_of)
def test_every_question_gets_its_reply(path):
    notebook = build.read_notebook(path)
    cells, text = notebook.cells, "\n".join(cell.source for cell in notebook.cells)
    predictions = notebook.metadata.knightlib.predictions
    assert re.findall(r'look_back\("(.*)"\)', text) == predictions
    assert text.count("**Predict") == len(predictions) > 0
    for before, cell, after in zip(cells, cells[1:], cells[2:], strict=False):
        if re.search(r"\*\*(Explain|Prove)", before.source):
            assert (cell.cell_type, cell.source, cell.metadata.deletable) == ("raw", "", False)
            assert after.source.startswith("<details>")
            assert after.source.count("\n- ") in (2, 3)
        if "# your code here" in cell.source:
            assert re.match(r"<details>.*shuffled", after.source)


@pytest.mark.parametrize("path", LESSONS, ids=label_of)
def test_a_core_has_at_most_one_unread_cell_and_nothing_depends_on_it(path):
    cells = build.read_notebook(path).cells
    end = ["going-further" in cell.metadata.get("tags", []) for cell in cells].index(True)
    assert cells[end].source.startswith("## Going further")
    folded = [cell for cell in cells[:end] if cell.metadata.get("jupyter")]
    assert len(folded) <= 1
    made = {name for cell in folded for s in parsed(cell.source) for name in changes(s)}
    others = [
        s
        for cell in cells
        if cell.cell_type == "code" and cell not in folded
        for s in parsed(cell.source)
    ]
    assert made & set().union(*map(uses, others)) <= set().union(*map(changes, others))


def test_what_students_read_has_no_quaint_words():
    quaint = (
        r"(?i)\b(mend(s|ed)?|slips?|strays?|doom(s|ed)?|outlasts?|sags?|crept|shows no working)\b"
    )
    texts = [cell.source for path in STUDENT + SOLVED for cell in build.read_notebook(path).cells]
    files = [*ROOT.glob("docs/*.md"), *ROOT.glob("knightlib/course/**/*.py")]
    texts += [path.read_text("utf-8") for path in files]
    assert re.findall(quaint, "\n".join(texts)) == []


def test_homework_has_no_model_answers():
    texts = [path.read_text("utf-8") for path in HOMEWORK]
    assert {("<details>" in text, '"raw"' in text) for text in texts} == {(False, True)}


def test_lesson_one_shows_a_tour_before_any_cell_has_run():
    first = build.read_notebook(LESSONS[0]).cells[0]
    assert re.search(r"attachment:(\S+png)", first.source)[1] in first.attachments


def test_the_lessons_run_what_students_write():
    unused = []
    for path in SOLVED:
        code = [cell.source for cell in build.read_notebook(path).cells if cell.cell_type == "code"]
        for place, source in enumerate(code):
            if "BEGIN SOLUTION" in source and "kl.check" in source:
                function = re.search(r'kl.check\("[\w-]+", (\w+)', source)[1]
                is_live = "interact(" in source  # they run it in the same cell
                if not is_live and not re.search(rf"\b{function}\b", "\n".join(code[place + 1 :])):
                    unused.append(function)
    assert unused == []


@pytest.mark.parametrize("path", STUDENT, ids=label_of)
def test_each_answer_box_is_announced_once(path):
    text = path.read_text("utf-8")
    assert text.count("Click the box below") == text.count("✎") == text.count('"raw"')


def test_every_check_belongs_to_a_lesson():
    in_lessons = {id for path in LESSONS for id in checked_in(build.read_notebook(path).cells)}
    assert in_lessons == {id for id, exercise in exercises().items() if not exercise.is_own}


@pytest.mark.parametrize(
    "code", ["en", *(pytest.param(code, marks=pytest.mark.translated) for code in languages()[1:])]
)
def test_a_report_calls_each_exercise_what_its_heading_does(code):
    for path in LESSONS + HOMEWORK:
        cells = edition_in(code, path).cells
        named_there = kl.homework(path.stem).questions if path in HOMEWORK else exercises()
        headings = re.findall(
            r"(?m)^##+ [^\d\n]*\d[:.] (.*?)(?: \(.*)?$", "\n".join(c.source for c in cells)
        )
        titles = [named_there[id].title for id in checked_in(cells)]
        with speaking(code):
            names = [
                tr(title) for title in titles if not title.startswith(("warm-up", "prediction"))
            ]
        assert names == headings


@pytest.mark.parametrize("path", SOLVED, ids=label_of)
def test_every_saved_picture_has_alt_text(path):
    outputs = [out for cell in build.read_notebook(path).cells for out in cell.get("outputs", [])]
    for output in (output for output in outputs if "image/png" in output.get("data", {})):
        assert len(output.metadata["image/png"]["alt"]) > 15
