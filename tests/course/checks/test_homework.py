import ast
import random
import re

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest

import knightlib as kl
from knightlib.board import JUMPS
from knightlib.classroom.marking.reports.answer_key import key_rows
from knightlib.course.checks.calls import Wrong
from knightlib.course.editions.notebook_files import read_notebook
from knightlib.course.editions.outline import opening_of
from knightlib.course.homework.estimates import KEY_WALKS, compare_estimates
from knightlib.course.homework.problems import PROBLEMS, VERSION
from tests.our_notebooks import named

WALKS, GREEDY, PARITY, PIECE = PROBLEMS


@pytest.mark.parametrize("title", PROBLEMS)
def test_students_get_different_settings(title):
    assert len({kl.homework(title, number).settings_text() for number in range(30)}) == 30


def near_miss(answer):
    if isinstance(answer, dict) and "plot" in answer:
        return {"plot": answer["plot"] | {"y_label": ""}}
    if isinstance(answer, dict):
        return {"table": answer["table"] | {"Warnsdorff": []}}
    return answer[:-1] if isinstance(answer, list | tuple) else answer * 1.2 + (answer == 0)


def test_the_key_passes_the_checks_and_near_misses_do_not():
    for student, title, _, exercise, text, _ in key_rows(["Student 01"]):
        work, answer = kl.homework(title, student, version=VERSION), ast.literal_eval(text)
        miss = near_miss(answer)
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


def labelled(drawing):
    plt.gca().set(xlabel="across", ylabel="up")
    return drawing


def all_right(work, answers):
    assert {name: work.check(name, answer).status for name, answer in answers.items()} == (
        dict.fromkeys(work.questions, "right")
    )
    for name, answer in answers.items():  # as marking reads it from the saved notebook
        saved = re.sub(r"np\.\w+\(([^()]*)\)", r"\1", work.check(name, answer).given)
        assert work.check(name, ast.literal_eval(saved)).status == "right"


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
        "start-and-walk": [
            (1 - len(around[work.start]) / work.board.area) ** work.patience,
            np.mean(risks),
        ],
        "length-histogram": labelled(plt.hist(lengths, bins=range(1, work.board.area + 2))),
    }
    plt.close()  # as plt.show() does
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
        "rules-table": pd.DataFrame(
            [
                [
                    col,
                    *(
                        len(greedy(work, (work.start[0], col), updated)[0])
                        for updated in (True, False)
                    ),
                ]
                for col in range(work.board.cols)
            ],
            columns=["col", "updated", "fixed"],
        ),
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
    lengths = [[len(greedy(work, (row, col))[0]) for col in range(cols)] for row in range(rows)]
    picture = labelled(plt.imshow(lengths))
    plt.colorbar()
    back = images(*borrowed[0]).index(work.start)
    answers = {
        "ruled-out": area // 2,
        "rule-failed": [start for start, path in paths.items() if len(path) < area],
        "partners": images(*work.start),
        "repaired-tour": [images(*square)[back] for square in borrowed],
        "length-map": picture,
    }
    assert work.start in answers["rule-failed"]
    all_right(work, answers)


def test_an_answer_made_without_the_start_is_wrong():
    work = kl.homework(WALKS, 0)

    def status(start):
        settings = {"board": work.board, "patience": work.patience}
        first = kl.miss_chance(len(work.board.neighbours(start)), **settings)
        return work.check(
            "start-and-walk", [first, kl.abort_chance(start=start, seed=1, **settings)]
        ).status

    assert (status(work.start), status((0, 0))) == ("right", "wrong")


def test_a_histogram_of_other_walks_or_of_counts_is_wrong_and_an_empty_figure_is_explained():
    work = kl.homework(WALKS, 0)
    tally = kl.squares_reached(work.board, work.start, walks=10_000, seed=1)
    for values, bins, reply in (
        (tally, range(99), "Leave your working in"),
        (tally, 10, "merge"),
        (tally.counts, range(999), "counts?"),
        (kl.squares_reached(12, walks=10_000, seed=1), range(146), "your board and start"),
    ):
        drawing = labelled(plt.hist(values, bins=bins))
        plt.close()
        assert reply in work.check("length-histogram", drawing).message
    assert "empty" in work.check("length-histogram", plt.gca()).message


def test_a_report_lists_the_questions_of_its_own_notebook():
    work = kl.homework(WALKS, 0)
    work.check("quota-share", 0.5)
    assert list(work.report().statuses) == ["quota-share"]
    assert list(work.report(["length-histogram"]).statuses) == ["length-histogram"]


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


def honest_estimate(work, holes, rng):
    """As a student would: a first run says how many walks make the error just small enough."""
    a, b = work.jump
    leaps = [(d * s, r * t) for d, r in ((a, b), (b, a)) for s in (1, -1) for t in (1, -1)]
    board = kl.Board(work.rows, work.cols)
    around = {s: [n for n in jumps(board, s, leaps) if n not in holes] for s in board.squares}

    def length():
        here, visited = work.start, {work.start}
        while moves := [square for square in around[here] if square not in visited]:
            visited.add(here := rng.choice(moves))
        return len(visited)

    walks = int(1.15 * (np.std([length() for _ in range(1000)]) / 0.1) ** 2)
    lengths = [length() for _ in range(walks)]
    return around[work.start], [np.mean(lengths), np.std(lengths) / walks**0.5, walks]


def test_the_key_for_another_piece_agrees_with_a_plain_simulation():
    work, rng = kl.homework(PIECE, 1), random.Random(1)
    moves, (mean, error, walks) = honest_estimate(work, work.holes, rng)
    assert work.check("piece-moves", moves).status == "right"
    assert work.check("no-holes-mean", honest_estimate(work, [], rng)[1]).status == "right"
    for answer, reply in (
        ([mean, error, walks], "Leave your working in"),
        ([mean - 1, error, walks], "not the mean"),
        ([mean, error * walks**0.5, walks], "not the standard error"),
        ([mean, 3 * error, walks / 9], "more walks"),
        (mean, "[mean, error, walks]"),
    ):
        assert reply in work.check("piece-mean", answer).message


def test_an_honest_estimate_fails_less_than_once_in_a_thousand():
    """The worst case: its error is the largest allowed, and its mean is rounded to one decimal."""
    rng, key = np.random.default_rng(1), [30, 12 / KEY_WALKS**0.5, KEY_WALKS]
    failures = 0
    for mean in rng.normal(30, np.hypot(0.1, key[1]), 50_000):
        try:
            compare_estimates([round(mean, 1), 0.1, 14_400], key)
        except Wrong:
            failures += 1
    assert failures < 50


def lazy_guesses(work):
    board = getattr(work, "board", None) or kl.Board(work.rows, work.cols)
    numbers = [
        0,
        1,
        board.area,
        board.area - 1,
        board.area - 2,
        0.1,
        0.2,
        0.25,
        0.3,
        0.4,
        0.5,
        0.75,
    ]
    lists = [[], [work.start], list(board.squares), [0.5, 0.5], [board.area / 2, 0.1, 10_000]]
    return [*numbers, work.start, *lists]


@pytest.mark.parametrize("names", [2, pytest.param(300, marks=pytest.mark.exhaustive)])
@pytest.mark.parametrize("title", PROBLEMS)
def test_in_a_new_copy_no_lazy_guess_is_right(title, names):
    version = opening_of(read_notebook(named(title)).cells).version
    for name in range(names):
        work = kl.homework(title, f"Student {name}", version=version)
        for id, question in work.questions.items():
            guesses = lazy_guesses(work) if not question.judge and id != "per-walk" else []
            assert [g for g in guesses if work.check(id, g).status == "right"] == [], (name, id)


def test_a_picture_that_release_1_2_passed_keeps_its_mark_and_a_new_one_does_not():
    for title, id, change in (
        (WALKS, "length-histogram", {"x_label": "walks", "y_label": "length"}),
        (PARITY, "length-map", {"x_label": "row", "y_label": "start"}),
    ):
        work = kl.homework(title, "A")
        key = work.questions[id].solve()
        old = {"plot": key["plot"] | change}
        assert [work.check(id, record).status for record in (old, key | old)] == ["right", "wrong"]
