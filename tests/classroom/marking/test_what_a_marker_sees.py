"""The sheets of the questions, and the students' feedback pages."""

import base64
import html
import io
import json
import re
import zipfile

import openpyxl
import pytest
from PIL import Image

import knightlib as kl
from knightlib.classroom.marking.intake.handouts import read_handout
from knightlib.classroom.marking.intake.working import ELSEWHERE, Code
from knightlib.classroom.marking.judging.expected import expected_answer
from knightlib.classroom.marking.judging.questions import questions_of
from knightlib.course.contents import notebooks
from knightlib.course.homework.problems import PROBLEMS
from tests.classroom.marking.classes import (
    TITLE,
    WORDS,
    edited,
    enter,
    homework,
    lesson,
    mark,
    moodle,
    rows_of,
)

NAME = "Uno Peón"
WORK = kl.homework(TITLE, NAME, version=2)
TIES = WORK.questions["ties-met"].solve()
CHECK = 'work.check("ties-met", ties_met)'


def with_ties(source, above=None, at_the_top=None, at_the_end=None, png=None):
    """A homework whose third question has this code."""
    notebook = json.loads(homework(NAME, writing=WORDS))
    cells = notebook["cells"]
    place = next(n for n, cell in enumerate(cells) if CHECK in "".join(cell["source"]))
    cells[place]["source"] = source
    if png:
        cells[place]["outputs"].append({"output_type": "display_data", "data": {"image/png": png}})
    for where, text in (len(cells), at_the_end), (place - 1, above), (2, at_the_top):
        if text:
            cells.insert(where, {"cell_type": "code", "source": text, "execution_count": 1})
    return {moodle(NAME, 1): json.dumps(notebook).encode()}


def page():
    with zipfile.ZipFile("marks/feedback.zip") as pages:
        text = re.sub(r"<[^>]*>", " ", pages.read(pages.namelist()[0]).decode())
    return " ".join(html.unescape(text).split())


def test_a_sheet_has_the_students_own_settings_and_expected_answer():
    mark({moodle(NAME, 1): homework(NAME, ("ties-met",))})
    row = rows_of("ties-met working")[NAME]
    assert f"start {WORK.start}" in row["Settings"]
    assert (row["Expected"], row["Result"]) == (str(TIES), "0")
    assert row["Work"] == f"ties_met = 0\n\n{CHECK}"
    table = rows_of("rules-table")[NAME]
    assert table["Work"] == table["Expected"] != None  # noqa: E711


@pytest.mark.parametrize("name", ["A", "B", "C"])
def test_the_first_difference_is_where_the_two_walks_part(name):
    work = kl.homework(TITLE, name, version=2)
    fixed, updated = (
        kl.walk(work.board, work.start, rule=rule, order=work.order)
        for rule in (kl.rules.fixed_table, kl.rules.warnsdorff)
    )
    text = expected_answer(work, "first-difference")
    jump = int(re.search(r"jump (\d+)", text)[1])
    assert fixed.squares[:jump] == updated.squares[:jump]
    assert fixed[jump] != updated[jump]
    neighbours = work.board.neighbours(updated[jump])
    unvisited = set(neighbours) - set(updated.squares[:jump])
    assert text.endswith(f"{updated[jump]}: fixed {len(neighbours)}, updated {len(unvisited)}.")


@pytest.mark.parametrize("path", [p for p in notebooks() if p.stem in PROBLEMS], ids=str)
def test_every_homework_question_has_an_expected_answer_and_a_blank_earns_nothing(path):
    standard, work = read_handout(path), kl.homework(path.stem, NAME)
    for question in questions_of(standard):
        assert expected_answer(work, question.id)
        assert Code(standard).working(question.id, whole_section=True).is_surely_absent


def test_working_comes_with_the_cells_that_it_uses_and_no_others():
    helper = "def count():\n    return limit"
    files = with_ties(
        f"ties_met = result\n{CHECK}",
        "result = count()",
        helper,
        at_the_end="limit = work.board.area",
    )
    mark(files, "--completion")
    row = rows_of("ties-met working")[NAME]
    assert row["Work"].split(ELSEWHERE)[1].split("\n\n")[1:] == [
        helper,
        "result = count()",
        "limit = work.board.area",
    ]
    assert row["If left blank"] == 1


def test_code_above_a_bare_answer_waits_for_a_reader():
    files = with_ties(f"ties_met = {TIES}\n{CHECK}", above="print(len(my_ties()))")
    row = mark(files, "--completion")[NAME]
    assert (row["Total"], "may be the code above its heading" in row["Notes"]) == (None, True)
    assert "my_ties" in rows_of("ties-met working")[NAME]["Work"]


@pytest.mark.parametrize(
    "trying",
    [
        'for n in range(99):\n    if work.check("ties-met", n).status == "right":\n        break',
        'n = [n for n in range(99) if "right" in str(work.check("ties-met", n))][0]',
        'def ok(n):\n    return work.check("ties-met", n).status',
        'c = work.check\nwhile c("ties-met", n).status != "right":\n    n += 1',
        'n = work.questions["ties-met"].solve()',
    ],
)
@pytest.mark.parametrize("where", ["above", "at_the_end"])
def test_code_that_tries_answers_is_shown_and_gets_no_mark_by_itself(trying, where):
    files = with_ties(f"ties_met = int({TIES})\n{CHECK}", **{where: trying})
    row = mark(files, "--completion")[NAME]
    assert (row["Total"], "ties-met can try answers" in row["Notes"]) == (None, True)
    assert trying in rows_of("ties-met working")[NAME]["Work"]


@pytest.mark.parametrize("path", notebooks(solved=True), ids=lambda path: path.stem)
def test_no_solved_lesson_seems_to_try_answers(path):
    found = read_handout(path)
    workings = [Code(found).working(id, whole_section=False) for id in found.listed("exercises")]
    assert all(working.text and not working.tries_answers for working in workings)


def test_a_plot_is_on_the_sheet_and_a_damaged_one_does_no_harm():
    Image.new("RGB", (1600, 1200), "red").save(content := io.BytesIO(), "PNG")
    for png, count in (base64.b64encode(content.getvalue()).decode(), 1), ("AAAA", 0):
        for _ in "once", "and again":
            mark(with_ties(f"ties_met = {TIES}\n{CHECK}", png=png))
        assert len(openpyxl.load_workbook("marks/marks.xlsx")["ties-met working"]._images) == count


def test_feedback_has_the_question_the_answer_the_rubric_and_the_comment():
    files = {moodle(NAME, 1): homework(NAME, ("ties-met",), WORDS)}
    mark(files, "--completion")
    enter("greedy-promise", NAME, "Comment", "Say more.")
    enter("Students", NAME, "Adjustment", -2)
    mark(files, "--completion")
    assert (
        "Answers and exercises 4 of 5 Working and writing 8 of 9 "
        "Your teacher's adjustment -2 Total 10 of 14"
    ) in page()
    assert "3. Ties In Warnsdorff's walk from your start" in page()
    assert "Your answer: 0 of 1 0 The check: wrong." in page()
    assert re.search(
        r"it can fail. What earns the marks: One mark: it is quick.* Say more.", page()
    )
    assert "Expected" not in page()
    mark(files, "--completion", "--answers")
    assert f"The check: wrong. Expected: {TIES}" in page()


def test_a_lessons_feedback_leaves_out_what_has_no_marks():
    notebook = json.loads(lesson("A"))
    box = {"cell_type": "raw", "metadata": {"tags": ["written:why"]}, "source": "My reason."}
    notebook["cells"].append(box)
    mark({moodle("A", 1): json.dumps(notebook)}, "--completion")
    assert rows_of("why")["A"]["Work"] == "My reason."
    assert ("1 out of 1" in page(), "My reason." in page()) == (True, False)


def test_a_students_markup_stays_text_on_their_page():
    def plant(cell):
        if cell["cell_type"] == "markdown":
            cell["source"] += "\n\n**bold** <script>1</script> ![](http://x/y.png) [a](http://x)"

    mark({moodle(NAME, 1): edited(homework(NAME, (), "<script>2</script>"), plant)}, "--completion")
    with zipfile.ZipFile("marks/feedback.zip") as pages:
        text = pages.read(pages.namelist()[0]).decode()
    assert "<strong>bold</strong>" in text
    assert not re.search("<script|<a |http://x", text)
