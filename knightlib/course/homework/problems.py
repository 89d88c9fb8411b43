"""The homework problems. A student's name fixes the settings, and the settings fix the answers.

Handed-in work depends on the name giving the same settings for ever, so they come from SHA-256
and not from a random generator that a new Python might change. A notebook names the `version` of
the settings that it has. Version 2 rules out the answers that a lazy guess would get. Version 1
did so only for some questions, and only with a term.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache
from hashlib import sha256
from itertools import count
from math import sqrt
from typing import Any, NamedTuple

import numpy as np

from knightlib.board import JUMPS, Board, Order, Square
from knightlib.course.homework.estimates import (
    KEY_WALKS,
    WALKS_PER_POINT,
    compare_estimates,
    estimate_of,
    judge_sweep,
    sweep_key,
)
from knightlib.course.homework.leapers import Leaper
from knightlib.course.homework.records import (
    Judge,
    Record,
    histogram_key,
    judge_histogram,
    judge_map,
    judge_rules_table,
    map_key,
)
from knightlib.experiments.aborts import abort_chance, miss_chance
from knightlib.experiments.sampling import squares_reached
from knightlib.experiments.sweeps import start_map
from knightlib.experiments.symmetry import repair_by_symmetry, symmetric_squares
from knightlib.rules import fixed_table, warnsdorff
from knightlib.support.translation import later
from knightlib.walks import Walk, walk


@dataclass(frozen=True)
class Question:
    """`solve` gives the key's answer: a number, a square, a set of squares or a tour.

    It may also be a list of numbers, or the record of a plot or a table, with how to `judge` it.
    """

    title: str  # its heading in the notebook
    solve: Callable[[], Any]
    tolerance: float = 0  # as a share of the answer
    judge: Judge | None = None
    compare: Callable[[Any, Any], None] | None = None  # an answer with the key's, in its own way
    leeway: str = ""  # what `compare` or `judge` allows, for the teacher


class Draw(NamedTuple):
    """What a student's settings are drawn from."""

    name: str
    has_term: bool
    version: int


VERSION = 2
ROUND_SHARES = (0.1, 0.2, 0.25, 0.3, 1 / 3, 0.4, 0.5, 0.6)
# On these the rule fails from a few starts or from many, so the count is hard to guess.
NARROW_BOARDS = [(5, 10), (5, 12), (6, 9), (6, 10), (6, 11), (6, 12), (6, 13), (7, 8), (7, 10)]
LEAPERS = [(1, 3), (2, 3), (1, 4)]
Problem = tuple[dict[str, Any], dict[str, Question]]  # the settings, and the questions by id


def _number(name: str, purpose: object) -> int:
    return int.from_bytes(sha256(f"{name}/{purpose}".encode()).digest()[:8])


def _order(name: str) -> Order:
    return tuple(sorted(JUMPS, key=lambda jump: _number(name, jump)))


def _start(name: str, board: Board) -> Square:
    return board.squares[_number(name, "start") % board.area]


def _misses(board: Board, order: Order) -> list[Square]:
    """The starts where Warnsdorff's rule finds no tour."""
    reached = start_map(board, order=order)
    return [square for square in board.squares if reached[square] < board.area]


def _unguessable_quota(name: str, board: Board, start: Square) -> int:
    """One whose share is far from every round number. One guess would fit many large shares."""
    lengths = Leaper((1, 2), board.rows, board.cols).lengths(start, 20_000)
    shares = {quota: float(np.mean(lengths >= quota)) for quota in range(1, board.area)}

    def is_safe(share: float) -> bool:
        margin = 0.03 * share + 4 * sqrt(share * (1 - share) / len(lengths))
        return 0.1 < share < 0.6 and all(abs(share - lazy) > margin for lazy in ROUND_SHARES)

    safe = [quota for quota in shares if is_safe(shares[quota])]
    return safe[_number(name, "share") % len(safe)]


def random_walks(draw: Draw) -> Problem:
    name = draw.name
    board = Board(6 + _number(name, "rows") % 4, 9 + _number(name, "cols") % 4)
    start, patience = _start(name, board), 3 * board.area + _number(name, "patience") % board.area
    quota = board.area // 2 + _number(name, "quota") % 5
    if draw.version > 1:
        quota = _unguessable_quota(name, board, start)

    tally = cache(lambda: squares_reached(board, start, walks=200_000, seed=0))

    def share_reaching() -> float:
        return float(tally().count_array[quota - 1 :].sum() / tally().walks)

    @cache
    def per_walk() -> float:
        return abort_chance(board, start, patience=patience, seed=0).value

    # The start changes a whole walk's chance very little, so this asks for the first position too.
    def at_start_and_per_walk() -> list[float]:
        moves = len(board.neighbours(start))
        return [miss_chance(moves, board=board, patience=patience), per_walk()]

    return {"board": board, "start": start, "quota": quota, "patience": patience}, {
        "mean-length": Question(later("How far?"), lambda: tally().mean, 0.01),
        "quota-share": Question(later("How often?"), share_reaching, 0.03),
        "one-position": Question(
            later("One position"), lambda: miss_chance(2, board=board, patience=patience), 0.01
        ),
        # No notebook asks this now, but hand-ins from before release 1.2 are marked on it.
        "per-walk": Question(later("A whole walk"), per_walk, 0.05),
        "start-and-walk": Question(
            later("Your start, and a whole walk"), at_start_and_per_walk, 0.05
        ),
        "length-histogram": Question(
            later("Your histogram"), lambda: histogram_key(tally()), judge=judge_histogram
        ),
    }


def _greedy_settings(draw: Draw) -> tuple[Board, Square, Order]:
    name = draw.name
    board = Board(8 + 2 * (_number(name, "rows") % 3), 7 + _number(name, "cols") % 6)
    if draw.version == 1 and not draw.has_term:
        return board, _start(name, board), _order(name)
    gap = 1
    if draw.version > 1:
        sides = NARROW_BOARDS[_number(name, "board") % len(NARROW_BOARDS)]
        board = Board(*(sides if _number(name, "turn") % 2 else sides[::-1]))
        gap = 3
    for attempt in count():  # until both counts are that far below the board's area
        start, order = _start(f"{name}/{attempt}", board), _order(f"{name}/{attempt}")
        left = board.area - len(walk(board, start, rule=fixed_table, order=order))
        if left >= gap and len(_misses(board, order)) >= gap:
            break
    return board, start, order


def greedy_rules(draw: Draw) -> Problem:
    board, start, order = _greedy_settings(draw)

    @cache
    def ties_met() -> int:
        path, ties = walk(board, start, rule=warnsdorff, order=order).squares, 0
        for step in range(1, len(path)):
            moves = Walk(board, path[:step]).open_moves
            onward = [len(Walk(board, [*path[:step], move]).open_moves) for move in moves]
            ties += onward.count(min(onward)) > 1
        return ties

    @cache
    def rules_table() -> Record:
        starts = [(start[0], col) for col in range(board.cols)]
        table = {later("column"): list(range(board.cols))}
        for heading, rule in (later("fixed table"), fixed_table), ("Warnsdorff", warnsdorff):
            table[heading] = [len(walk(board, each, rule=rule, order=order)) for each in starts]
        return {"table": table}

    return {"board": board, "start": start, "order": order}, {
        "fixed-reach": Question(
            later("The fixed table"), lambda: len(walk(board, start, rule=fixed_table, order=order))
        ),
        "last-square": Question(
            later("The updated table"),
            lambda: walk(board, start, rule=warnsdorff, order=order).squares[-1],
        ),
        "ties-met": Question(later("Ties"), ties_met),
        "tours-found": Question(
            later("Every start"), cache(lambda: board.area - len(_misses(board, order)))
        ),
        "rules-table": Question(later("Your table"), rules_table, judge=judge_rules_table),
    }


def parity_and_symmetry(draw: Draw) -> Problem:
    name, strict = draw.name, draw.has_term or draw.version > 1
    board = Board(7 + 2 * (_number(name, "rows") % 3), 7 + 2 * (_number(name, "cols") % 4))
    for attempt in count():  # until the order fails somewhere that symmetry can repair
        order = _order(f"{name}/{attempt}")
        failed = [square for square in _misses(board, order) if board.is_light(square)]
        starts = [s for s in failed if repair_by_symmetry(board, s, order=order).is_tour]
        if starts and (len(failed) > 1 or not strict):
            break
    start = starts[_number(name, "start") % len(starts)]
    return {"board": board, "start": start, "order": order}, {
        "ruled-out": Question(
            later("Ruled out"), lambda: sum(not board.is_light(s) for s in board.squares)
        ),
        "rule-failed": Question(later("The rule's own failures"), lambda: set(failed)),
        "partners": Question(
            later("Symmetric squares"), lambda: set(symmetric_squares(board, start))
        ),
        "repaired-tour": Question(
            later("Repair"), lambda: repair_by_symmetry(board, start, order=order)
        ),
        "length-map": Question(
            later("Your map"), lambda: map_key(start_map(board, order=order)), judge=judge_map
        ),
    }


def own_piece(draw: Draw) -> Problem:
    name = draw.name
    jump = LEAPERS[_number(name, "piece") % len(LEAPERS)]
    board = Board(8 + _number(name, "rows") % 3, 8 + _number(name, "cols") % 4)
    squares = sorted(board.squares, key=lambda square: _number(name, square))
    piece = Leaper(jump, board.rows, board.cols, tuple(sorted(squares[:5])))
    start = next(square for square in squares[5:] if len(piece.neighbours(square)) > 2)
    widths = [board.cols + more for more in (0, 2, 4, 6)]

    def estimate(title: str, leaper: Leaper) -> Question:
        solve = cache(lambda: estimate_of(leaper.lengths(start, KEY_WALKS)))
        leeway = later("the mean within 0.45, with an error of at most 0.1 that fits the walks")
        return Question(title, solve, compare=compare_estimates, leeway=leeway)

    @cache
    def sweep() -> Record:
        walks = 20 * WALKS_PER_POINT
        return sweep_key({cols: replace(piece, cols=cols).lengths(start, walks) for cols in widths})

    settings = {"jump": jump, "rows": board.rows, "cols": board.cols, "holes": list(piece.holes)}
    return settings | {"start": start, "widths": widths}, {
        "piece-moves": Question(later("Your piece's moves"), lambda: set(piece.neighbours(start))),
        "piece-mean": estimate(later("How far does it get?"), piece),
        "no-holes-mean": estimate(later("Without the holes"), replace(piece, holes=())),
        "width-plot": Question(
            later("Wider boards"),
            sweep,
            judge=judge_sweep,
            leeway=later("each mean within 4.5 standard errors"),
        ),
    }


PROBLEMS: dict[str, Callable[[Draw], Problem]] = {
    "homework-1-random-walks": random_walks,
    "homework-2-warnsdorff": greedy_rules,
    "homework-3-parity-and-symmetry": parity_and_symmetry,
    "homework-4-your-own-piece": own_piece,
}
