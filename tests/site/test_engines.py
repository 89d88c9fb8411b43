"""NumPy's plain integers have 32 bits in a browser. The reference values must still come out."""

import re

import nbformat
import pytest

from knightlib.classroom.marking.reports.answer_key import key_rows
from knightlib.course.cell_code import exercises_checked
from knightlib.course.contents import notebooks
from tests.course.checks import beginners

pytestmark = pytest.mark.site

# Each with its published or exact value, and how far off chance may leave it.
REFERENCE = {
    "np.iinfo(np.intp).bits": (32, 0),
    "kl.squares_reached(8, walks=500_000, seed=1).mean": (36.279, 0.002),
    "kl.squares_reached(5, walks=500_000, seed=2**70).mean": (15.353389, 0.002),
    "kl.squares_reached(8, walks=10**5, patience=100, seed=1).gave_up_array.sum()": (63_320, 0.01),
    "kl.squares_reached(20, walks=20_000, patience=1000, seed=1).gave_up_array.sum()": (7000, 0.05),
    "len(kl.walk_until(25, board=5, seed=1).walk)": (25, 0),
    "kl.abort_chance(seed=1).value": (5.53e-7, 0.02),
    "kl.patience_for(0.015, per='position')": (267, 0),
    "kl.start_map(8)[5, 4]": (60, 0),
    "len(kl.find_tour(100, closed=True))": (10_000, 0),
    "kl.count_tours(6)": (6_637_920, 0),
    "kl.count_tours(6, closed=True)": (9862, 0),
    "kl.exact_distribution(5)[-1]": (57851179 / 26127360000, 1e-9),
    "kl.estimate_tours(8, seed=1).value": (19_591_828_170_979_904, 0.05),
    "kl.completion_chance(8, seed=1).value": (5.16e-7, 0.05),
    "kl.compare_tally(kl.squares_reached(walks=5000, seed=1)).differs": (0, 0),
    "kl.compare_tally(kl.Tally.from_lengths([36, 37] * 50)).differs": (1, 0),
}
# A plain list stands in for the pandas Series that exact_distribution returns.
SETUP = """import numpy as np, knightlib as kl, knightlib.experiments.counting.exact as exact
by_length, exact.by_length = exact.by_length, lambda values, name: values"""


def test_reference_values(visit):
    visit.printed(SETUP)
    found = {code: float(visit.printed(f"print(float({code}))").split()[-1]) for code in REFERENCE}
    visit.printed("exact.by_length = by_length")
    assert found == {
        code: pytest.approx(value, rel=leeway, abs=0) for code, (value, leeway) in REFERENCE.items()
    }


def test_homework_has_the_same_settings_and_answers_as_on_a_laptop(visit):
    code = """import knightlib as kl
for title, exercise, answer in ROWS:
    work = kl.homework(title, "Ana Peña", term="spring", version=2)
    question = work.questions[exercise]
    answer = question.solve() if answer.startswith("[(") else eval(answer)
    print("@", work.settings_text(), work.check(exercise, answer).status)"""
    rows = list(key_rows(["Ana Peña"], "spring"))
    given = [(title, exercise, answer) for _, title, _, exercise, answer, _ in rows]
    printed = visit.printed(code.replace("ROWS", repr(given)))
    assert re.findall("@ (.*)", printed) == [f"{r[2]} right" for r in rows]


@pytest.mark.parametrize("path", notebooks(solved=True), ids=lambda path: path.stem)
def test_a_solved_lesson_without_its_pictures_and_its_pandas_cells(path, visit):
    """Every model answer that draws nothing is right, and only a lack of pandas fails a cell."""
    cells = nbformat.read(path, 4).cells
    runs = [visit.run(cell.source) for cell in cells if cell.cell_type == "code"]
    statuses = {id: run.get("status") for run in runs for id in exercises_checked(run["source"])}
    plain = statuses.keys() - {*beginners.IDS, "size-table"}
    assert {statuses[id] for id in plain} == {"right", "recorded"}
    errors = [run["error"] for run in runs if run["error"]]
    assert [e for e in errors if not re.search("'(pandas|pd|table|plot)'", e)] == []
