import ast
import random

import numpy as np
import pytest

import knightlib as kl
from knightlib.board import JUMPS
from knightlib.exercises.problems import PROBLEMS
from knightlib.teacher.key import key_rows

WALKS, GREEDY, PARITY = PROBLEMS


@pytest.mark.parametrize("title", PROBLEMS)
def test_students_get_different_settings(title):
    assert len({kl.homework(title, number).settings_text() for number in range(30)}) == 30


def test_the_key_passes_the_checks_and_near_misses_do_not():
    for student, title, _, exercise, text, _ in key_rows(["Student 01", "20260042"]):
        work, answer = kl.homework(title, student), ast.literal_eval(text)
        miss = answer[:-1] if isinstance(answer, list | tuple) else answer * 1.2 + (answer == 0)
        statuses = [work.check(exercise, given).status for given in (..., miss, "x", answer)]
        assert statuses == ["not attempted", "wrong", "wrong", "right"]


def jumps(board, square, order):
    landings = [(square[0] + down, square[1] + right) for down, right in order]
    return [(r, c) for r, c in landings if 0 <= r < board.rows and 0 <= c < board.cols]


def greedy(work, start, updated=True):
    """The rule written afresh, with none of the package's walks: the path, and its ties."""
    path, ties = [start], 0
    while moves := [s for s in jumps(work.board, path[-1], work.order) if s not in path]:
        used = path if updated else []
        scores = [len(set(jumps(work.board, move, work.order)) - set(used)) for move in moves]
        ties += scores.count(min(scores)) > 1
        path.append(moves[scores.index(min(scores))])
    return path, ties


def all_right(work, answers):
    assert {name: work.check(name, answer).status for name, answer in answers.items()} == (
        dict.fromkeys(work.questions, "right")
    )


def test_the_random_walk_key_agrees_with_a_plain_simulation():
    work, rng = kl.homework(WALKS, 7), random.Random(1)
    around = {square: jumps(work.board, square, JUMPS) for square in work.board.squares}
    lengths, risks = [], []
    for _ in range(20_000):
        here, visited, safe = work.start, {work.start}, 1
        while moves := [square for square in around[here] if square not in visited]:
            safe *= 1 - (1 - len(moves) / work.board.area) ** work.patience
            visited.add(here := rng.choice(moves))
        lengths.append(len(visited))
        risks.append(1 - safe)
    answers = {
        "mean-length": np.mean(lengths),
        "quota-share": np.mean(np.array(lengths) >= work.quota),
        "one-position": (1 - 2 / work.board.area) ** work.patience,
        "per-walk": np.mean(risks),
    }
    all_right(work, answers)


@pytest.mark.parametrize("student", range(4))
def test_the_greedy_key_agrees_with_a_rule_written_afresh(student):
    work = kl.homework(GREEDY, student)
    path, ties = greedy(work, work.start)
    lengths = [len(greedy(work, start)[0]) for start in work.board.squares]
    answers = {
        "fixed-reach": len(greedy(work, work.start, updated=False)[0]),
        "last-square": path[-1],
        "ties-met": ties,
        "tours-found": lengths.count(work.board.area),
    }
    all_right(work, answers)


@pytest.mark.parametrize("student", range(4))
def test_the_symmetry_key_agrees_with_flips_written_afresh(student):
    work = kl.homework(PARITY, student)
    rows, cols, area = work.board.rows, work.board.cols, work.board.area

    def images(row, col):
        four = [(r, c) for r in (row, rows - 1 - row) for c in (col, cols - 1 - col)]
        return four + [(c, r) for r, c in four if rows == cols]

    paths = {s: greedy(work, s)[0] for s in work.board.squares if sum(s) % 2 == 0}
    borrowed = next(paths[s] for s in images(*work.start) if len(paths[s]) == area)
    back = images(*borrowed[0]).index(work.start)
    answers = {
        "ruled-out": area // 2,
        "rule-failed": [start for start, path in paths.items() if len(path) < area],
        "partners": images(*work.start),
        "repaired-tour": [images(*square)[back] for square in borrowed],
    }
    assert work.start in answers["rule-failed"]
    all_right(work, answers)


def test_nothing_is_marked_without_a_name():
    assert "Type your name" in kl.homework(WALKS).check("mean-length", 30).message


def test_a_term_gives_fresh_settings_and_reads_stroked_letters():
    def settings(student, term):
        return kl.homework(GREEDY, student, term=term).settings_text()

    assert (
        settings("Łukasz", "spring") == settings("lukasz", "Spring") != settings("lukasz", "fall")
    )
    assert settings("lukasz", "spring") != settings("lukasz", "") != settings("Łukasz", "")


def test_with_a_term_no_lazy_answer_is_right():
    for student in range(20):
        work = kl.homework(GREEDY, student, term="spring")
        lazy = [work.check(name, work.board.area) for name in ("fixed-reach", "tours-found")]
        work = kl.homework(PARITY, student, term="spring")
        lazy += [work.check(name, [work.start]) for name in ("rule-failed", "partners")]
        assert {result.status for result in lazy} == {"wrong"}


def test_an_answer_is_kept_as_plain_python_whatever_its_type():
    work = kl.homework(PARITY, 1)
    for answer in np.array([[1, 2], [3, 4]]), {(np.int64(3), 4), (1, 2)}, ([1, 2], [3, 4]):
        assert work.check("partners", answer).given == "[(1, 2), (3, 4)]"
    assert work.check("ruled-out", np.float64(0.123456789)).given == "0.123456789"
