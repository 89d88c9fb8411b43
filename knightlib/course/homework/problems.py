"""The homework problems. A student's name fixes the settings, and the settings fix the answers.

Handed-in work depends on the name giving the same settings for ever, so they come from SHA-256
and not from a random generator that a new Python might change. `strict` settings, which come
with a term, also rule out the answers that a lazy guess would get.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from hashlib import sha256
from itertools import count
from typing import Any

from knightlib.board import JUMPS, Board, Order, Square
from knightlib.course.homework.records import (
    Record,
    compare_histograms,
    compare_maps,
    compare_tables,
    histogram_key,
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

    It may also be a list of numbers, or the record of a plot or a table, with how to `compare` it.
    """

    solve: Callable[[], Any]
    tolerance: float = 0  # as a share of the answer
    compare: Callable[[Record, Record], None] | None = None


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


def random_walks(name: str, strict: bool) -> Problem:
    board = Board(6 + _number(name, "rows") % 4, 9 + _number(name, "cols") % 4)
    start, patience = _start(name, board), 3 * board.area + _number(name, "patience") % board.area
    quota = board.area // 2 + _number(name, "quota") % 5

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
        "mean-length": Question(lambda: tally().mean, 0.01),
        "quota-share": Question(share_reaching, 0.03),
        "one-position": Question(lambda: miss_chance(2, board=board, patience=patience), 0.01),
        # No notebook asks this now, but hand-ins from before release 1.2 are marked on it.
        "per-walk": Question(per_walk, 0.05),
        "start-and-walk": Question(at_start_and_per_walk, 0.05),
        "length-histogram": Question(lambda: histogram_key(tally()), compare=compare_histograms),
    }


def greedy_rules(name: str, strict: bool) -> Problem:
    board = Board(8 + 2 * (_number(name, "rows") % 3), 7 + _number(name, "cols") % 6)
    start, order = _start(name, board), _order(name)
    for attempt in count() if strict else ():  # until neither count can be the board's area
        start, order = _start(f"{name}/{attempt}", board), _order(f"{name}/{attempt}")
        if not walk(board, start, rule=fixed_table, order=order).is_tour and _misses(board, order):
            break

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
        "fixed-reach": Question(lambda: len(walk(board, start, rule=fixed_table, order=order))),
        "last-square": Question(
            lambda: walk(board, start, rule=warnsdorff, order=order).squares[-1]
        ),
        "ties-met": Question(ties_met),
        "tours-found": Question(cache(lambda: board.area - len(_misses(board, order)))),
        "rules-table": Question(rules_table, compare=compare_tables),
    }


def parity_and_symmetry(name: str, strict: bool) -> Problem:
    board = Board(7 + 2 * (_number(name, "rows") % 3), 7 + 2 * (_number(name, "cols") % 4))
    for attempt in count():  # until the order fails somewhere that symmetry can repair
        order = _order(f"{name}/{attempt}")
        failed = [square for square in _misses(board, order) if board.is_light(square)]
        starts = [s for s in failed if repair_by_symmetry(board, s, order=order).is_tour]
        if starts and (len(failed) > 1 or not strict):
            break
    start = starts[_number(name, "start") % len(starts)]
    return {"board": board, "start": start, "order": order}, {
        "ruled-out": Question(lambda: sum(not board.is_light(s) for s in board.squares)),
        "rule-failed": Question(lambda: set(failed)),
        "partners": Question(lambda: set(symmetric_squares(board, start))),
        "repaired-tour": Question(lambda: repair_by_symmetry(board, start, order=order)),
        "length-map": Question(
            lambda: map_key(start_map(board, order=order)), compare=compare_maps
        ),
    }


PROBLEMS: dict[str, Callable[[str, bool], Problem]] = {
    "homework-1-random-walks": random_walks,
    "homework-2-warnsdorff": greedy_rules,
    "homework-3-parity-and-symmetry": parity_and_symmetry,
}
