"""The solutions and the untouched stubs go through their checks in tests/notebooks."""

import itertools
import math
import random
import re

import numpy as np
import pytest

import knightlib as kl
from knightlib.course.checks import checking, registry
from knightlib.course.checks.calls import Call
from knightlib.course.checks.ledger import Ledger
from tests.course.checks import beginners, drawings
from tests.course.checks.answers import ANSWERS, walker
from tests.course.checks.oracles import ORACLES

pytestmark = pytest.mark.usefixtures("few_steps")
EXERCISES = dict(registry.exercises())
CHECKS = [id for id, exercise in EXERCISES.items() if "kinds" not in exercise.test.__module__]
ODD_VALUES = [
    *(7, -1.5, 10**5000, float("nan"), "text", "", [], [[1]], [None], {}, {0: 1}, set(), object()),
    *([(0, 0, 0)], [(0.5, 1)], [(10**30, 0)], np.zeros((3, 3, 2)), (np.zeros(2), np.zeros(2))),
    *(range(10**12), len, kl.Board(3), 1j),
]


@pytest.fixture(autouse=True)
def nothing_checked_yet(monkeypatch):
    monkeypatch.setattr(checking, "_ledger", Ledger())


def stub(*arguments):
    """Not written yet."""
    ...


def endless(*arguments):
    while True:
        pass


def crashes(*arguments):
    return [][0]


def asks(*arguments):
    return input("Which square?")


def yields_for_ever(*arguments):
    while True:
        yield (0, 0)


def never_yields(*arguments):
    return (0 for _ in itertools.count() if False)


def exits(*arguments):
    raise SystemExit


@pytest.mark.parametrize("name", ANSWERS)
def test_blank_right_and_wrong_answers(name):
    right, *wrong = ANSWERS[name]
    assert {kl.check(name, blank).status for blank in (..., None, stub)} == {"not attempted"}
    assert kl.check(name, right).status == "right", kl.check(name, right)
    assert [kl.check(name, answer).status for answer in wrong] == ["wrong"] * len(wrong)
    assert len(wrong) >= 2
    assert len(EXERCISES[name].hints) >= 2


@pytest.mark.parametrize("name", CHECKS)
def test_a_check_survives_anything(name):
    answers = [endless, crashes, exits, asks, yields_for_ever, never_yields, lambda: 1]
    answers += [itertools.count(), never_yields(), *ODD_VALUES]
    answers += [lambda *_, value=value: value for value in ODD_VALUES]
    for answer in answers:
        result = kl.check(name, answer)
        assert result.status == "wrong", result
        assert not re.search(r"np\.|<locals>|\b_[A-Z]|array\(", result.message.split("\nIn ")[0])


def as_numpy(value):
    return np.array(sorted(value) if isinstance(value, set) else value)[()]


@pytest.mark.parametrize(
    "name", sorted(ANSWERS.keys() - {"backtracking", "tie-break", "size-table"})
)
def test_a_right_answer_is_right_in_numpys_types_too(name):
    right = ANSWERS[name][0]
    answer = (lambda *given: as_numpy(right(*given))) if callable(right) else as_numpy(right)
    assert kl.check(name, answer).status == "right"


def test_a_weak_score_passes_and_is_told_how_weak_it_is():
    result = kl.check("own-score", lambda board, path, square: math.dist(square, path[0]))
    assert (result.status, "worse than random" in result.message) == ("right", True)


def test_a_fault_in_a_check_is_not_blamed_on_the_student():
    result = checking.judge(registry.Exercise("faulty", lambda answer: [][0]), 1)
    assert (result.status, "The check itself" in result.message) == ("not checked", True)


def test_a_check_may_pass_an_empty_list():
    assert Call(len, []).result == 0


def test_an_id_is_taken_only_once():
    with pytest.raises(ValueError, match="already"):
        registry.exercise("legal-move", "again")(str)


def test_wrong_comes_with_the_smallest_case_drawn_on_a_board():
    result = kl.check("legal-move", ANSWERS["legal-move"][1])
    assert "(a=(0, 0), b=(0, 3)) returned True" in result.message
    assert "The 4×4 board" in result._repr_mimebundle_()[0]["text/html"]


def test_an_exception_names_the_students_line():
    message = kl.check("legal-move", crashes).message
    assert "IndexError" in message
    assert "return [][0]" in message


def test_hints_open_one_at_a_time():
    html = kl.check("legal-move", ...)._repr_mimebundle_()[0]["text/html"]
    assert html.count("<details>") == 3
    assert "</details>" * 3 in html


def test_a_fair_random_walk_is_not_failed_by_chance():
    before = random.getstate()
    for seed in range(8):
        assert kl.check("random-walk", walker(random.Random(seed).choice)).status == "right"
    assert random.getstate() == before


def test_the_report_shows_the_latest_statuses_and_keeps_a_name_as_text():
    kl.check("knight-moves", [(0, 0)])
    kl.check("legal-move", ANSWERS["legal-move"][0])
    report = kl.report("01-the-knight", name="<script>")
    assert list(report.statuses.values())[:2] == ["wrong", "right"]
    assert "&lt;script&gt;" in report._repr_mimebundle_()[0]["text/html"]


def test_a_misspelt_exercise_gets_a_suggestion():
    assert "Did you mean 'legal-move'" in kl.check("legal_move", stub).message


def test_a_check_that_does_not_exist_stops_nothing_and_costs_nothing(capsys):
    kl.check("legal-move", ANSWERS["legal-move"][0])
    result = kl.check("long-gone", 1)
    assert result.status == "not checked"
    assert not kl.ready("long-gone")
    report = repr(kl.report("old", core=["legal-move", "long-gone", "never-run"]))
    assert "Core exercises: 1 of 1" in report
    for said in result.message, capsys.readouterr().out, repr(kl.look_back("long-gone")), report:
        assert "knightlib copy . --lesson N" in said


def test_the_report_counts_the_core_apart_and_says_what_to_do_after_a_restart():
    kl.check("legal-move", ANSWERS["legal-move"][0])
    text = repr(kl.report("mine", core=["legal-move", "knight-moves"], further=["tour-checker"]))
    assert "Core exercises: 1 of 2\n✓ legal-move: right\n– knight-moves: not run" in text
    assert "Going further: 0 of 1" in text
    assert "Run All Cells" in text
    assert "Run All Cells" not in repr(kl.report("mine", core=["legal-move"]))


def test_a_cell_waits_until_its_exercise_is_right(capsys):
    right, wrong, *_ = ANSWERS["legal-move"]
    for answer in ..., wrong, right:
        kl.check("legal-move", answer)
        assert kl.ready("legal-move") == (answer is right)
        assert ("is it a knight's move?" in capsys.readouterr().out) == (answer is not right)


def test_every_check_has_wrong_answers_and_a_second_opinion_to_meet():
    assert set(CHECKS) <= {*ORACLES, *beginners.IDS}
    assert set(ORACLES) == {*ANSWERS, *drawings.WRONG}


@pytest.mark.parametrize("name", ["random-walk", "dice-walk"])
def test_the_packages_own_walk_does_not_count(name):
    for answer in kl.walk, kl.dice_walk, lambda board, start, *_: list(kl.dice_walk(board, start)):
        assert "does not count" in kl.check(name, answer).message
