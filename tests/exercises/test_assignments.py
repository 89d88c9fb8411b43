import ast

import numpy as np
import pytest

import knightlib as kl
from knightlib.exercises.problems import PROBLEMS
from knightlib.teacher.key import key_rows

WALKS, GREEDY, PARITY = PROBLEMS


def test_a_name_gives_the_same_settings_in_every_release():
    assert [kl.homework(title, "Student 01").settings_text() for title in PROBLEMS] == [
        "board 7×10, start (2, 3), quota 39, patience 246",
        "board 12×8, start (7, 1), "
        "order ((-2, -1), (-2, 1), (2, -1), (-1, 2), (-1, -2), (1, -2), (2, 1), (1, 2))",
        "board 11×9, start (4, 0), "
        "order ((-1, 2), (1, 2), (-1, -2), (1, -2), (-2, 1), (2, -1), (-2, -1), (2, 1))",
    ]


@pytest.mark.parametrize("title", PROBLEMS)
def test_students_get_different_settings(title):
    assert len({kl.homework(title, number).settings_text() for number in range(30)}) == 30


def test_the_key_passes_the_checks_and_near_misses_do_not():
    for student, title, _, exercise, text, _ in key_rows(["Student 01", "20260042"]):
        work, answer = kl.homework(title, student), ast.literal_eval(text)
        miss = answer[:-1] if isinstance(answer, list | tuple) else answer * 1.2 + (answer == 0)
        statuses = [work.check(exercise, given).status for given in (..., miss, "x", answer)]
        assert statuses == ["not attempted", "wrong", "wrong", "right"]


def test_answers_worked_out_as_a_student_would_are_right():
    work = kl.homework(WALKS, 7)
    tally = kl.squares_reached(work.board, work.start, walks=50_000, seed=9)
    hasty = kl.squares_reached(
        work.board, work.start, walks=200_000, patience=work.patience, seed=9
    )
    work.check("mean-length", tally.mean)
    work.check("quota-share", tally.counts.loc[work.quota :].sum() / tally.walks)
    work.check("one-position", (1 - 2 / work.board.area) ** work.patience)
    work.check("per-walk", hasty.gave_up_early.sum() / hasty.walks)
    assert set(work.report().statuses.values()) == {"right"}

    work, ties = kl.homework(GREEDY, 7), []

    def counting(position):
        counts = sorted(map(position.onward, position.moves))
        ties.append(counts[:1] == counts[1:2])
        return kl.rules.warnsdorff(position)

    kl.walk(work.board, work.start, rule=counting, order=work.order)
    assert work.check("ties-met", np.sum(ties)).status == "right"

    work = kl.homework(PARITY, 7)
    assert not kl.walk(work.board, work.start, rule=kl.rules.warnsdorff, order=work.order).is_tour
    assert work.check("ruled-out", work.board.area // 2).status == "right"


def test_nothing_is_marked_without_a_name():
    assert "Type your name" in kl.homework(WALKS).check("mean-length", 30).message
