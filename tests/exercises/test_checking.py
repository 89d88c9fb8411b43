"""The solutions and the untouched stubs go through their checks in tests/notebooks."""

import random

import pytest

import knightlib as kl
from knightlib.exercises import exercise
from knightlib.exercises.checking import EXERCISES
from tests.exercises.answers import ANSWERS, walker


def stub(*arguments):
    """Not written yet."""
    ...


def endless(*arguments):
    while True:
        pass


def crashes(*arguments):
    return [][0]


def exits(*arguments):
    raise SystemExit


@pytest.mark.parametrize("name", EXERCISES)
def test_blank_right_and_wrong_answers(name):
    right, *wrong = ANSWERS[name]
    assert {kl.check(name, blank).status for blank in (..., None, stub)} == {"not attempted"}
    assert kl.check(name, right).status == "right", kl.check(name, right)
    assert [kl.check(name, answer).status for answer in wrong] == ["wrong"] * len(wrong)
    assert len(wrong) >= 2
    assert len(EXERCISES[name].hints) >= 2


@pytest.mark.parametrize("name", EXERCISES)
def test_a_check_survives_anything(name, monkeypatch):
    monkeypatch.setattr(exercise, "SECONDS_PER_CALL", 0.05)
    for answer in endless, crashes, exits, 7, "text", [[1]], lambda *_: object(), lambda: 1:
        assert kl.check(name, answer).status == "wrong"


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
    with pytest.raises(ValueError, match="Did you mean 'legal-move'"):
        kl.check("legal_move", stub)
