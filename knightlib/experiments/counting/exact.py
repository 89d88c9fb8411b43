"""Exact counts and chances, from a table of every state that a walk can reach.

Walks that have visited the same squares and stand on the same one have the same future. So the
table keeps each state once, with the total weight of the walks that lead to it.
"""

from collections import Counter
from typing import TYPE_CHECKING, TypeVar

import numpy as np
from numpy.typing import NDArray

from knightlib.board import Board, BoardLike, Square, SquareLike, as_board, landings
from knightlib.experiments.counting.bitboards import States, as_bits
from knightlib.experiments.obstacles import why_no_tour
from knightlib.experiments.symmetry import symmetric_squares
from knightlib.experiments.tally import by_length
from knightlib.support.arguments import check_flags
from knightlib.support.progress import progress
from knightlib.support.translation import tr

if TYPE_CHECKING:
    import pandas as pd

COUNTED_AREA = 36
DISTRIBUTION_AREA = 30  # smaller, since the walks that get stuck have to be followed too

Weight = TypeVar("Weight", np.int64, np.float64)


def count_tours(
    board: BoardLike = 5, start: SquareLike | None = None, *, closed: bool = False
) -> int:
    """The exact number of tours from `start`, or from all starts. Boards of up to 36 squares.

    A tour and its reverse count as two, and tours that could be closed are included. With
    `closed` it counts loops instead, each once: a loop has no start and no direction.

    >>> count_tours(5), count_tours(5, (0, 0)), count_tours((5, 6), closed=True)
    (1728, 304, 8)
    """
    check_flags(closed=closed)
    board = as_board(board)
    if closed and start is not None:
        raise ValueError(
            tr("A closed tour passes through every square, so it has no start. Leave `start` out.")
        )
    if board.area > COUNTED_AREA:
        raise ValueError(
            tr(
                "count_tours works on boards of up to {most} squares, such as 6×6, and "
                "{board} has {area:,}. estimate_tours estimates open tours up to 8×8.",
                most=COUNTED_AREA,
                board=board,
                area=board.area,
            )
        )
    if closed:
        # Every loop passes through the corner, and can be walked from there in two directions.
        last, ways = _finished_tours(board, Counter([(0, 0)]))
        return int(ways[last.knight & as_bits(board, landings(board, (0, 0))) != 0].sum()) // 2
    starts = board.squares if start is None else [board.square(start)]
    alike = Counter(symmetric_squares(board, s)[0] for s in starts if not why_no_tour(board, s))
    _, ways = _finished_tours(board, alike)
    return int(ways.sum())


def exact_distribution(board: BoardLike = 5, start: SquareLike = (0, 0)) -> "pd.Series[float]":
    """The chance that a random walk reaches exactly 1, 2, 3… squares. Boards of up to 30 squares.

    >>> chances = exact_distribution(5)
    >>> print(f"{chances[25]:.6f}")
    0.002214
    """
    board = as_board(board)
    if board.area > DISTRIBUTION_AREA:
        raise ValueError(
            tr(
                "exact_distribution works on boards of up to {most} squares, such as "
                "5×6, and {board} has {area:,}. squares_reached simulates larger ones.",
                most=DISTRIBUTION_AREA,
                board=board,
                area=board.area,
            )
        )
    states = States.starting_on(board, [board.square(start)])
    chances = np.ones(1)
    stuck = []
    with progress(board.area, tr("squares")) as advance:
        for _ in range(board.area):
            states, parents = states.after_each_move()
            choices = np.bincount(parents, minlength=len(chances))
            stuck.append(chances[choices == 0].sum())
            states, chances = _merged(states, chances[parents] / choices[parents])
            advance(1)
    return by_length(stuck, "chance")


def _finished_tours(board: Board, starts: Counter[Square]) -> tuple[States, NDArray[np.int64]]:
    """The states in which tours end, and how many end in each."""
    states = States.starting_on(board, starts)
    ways = np.array(list(starts.values()), dtype=np.int64)
    with progress(board.area - 1, tr("moves")) as advance:
        for _ in range(board.area - 1):
            states, parents = states.after_each_move()
            hopeful = states.may_finish(*states.cramped(1))
            states, ways = _merged(states.select(hopeful), ways[parents[hopeful]])
            advance(1)
    return states, ways


def _merged(states: States, weights: NDArray[Weight]) -> tuple[States, NDArray[Weight]]:
    """Each different state once, with the weights of its copies added up."""
    square_number = np.bitwise_count(states.knight - np.uint64(1))
    keys = states.free * np.uint64(states.board.area) + square_number
    order = np.argsort(keys, kind="stable")
    keys = keys[order]
    is_first = np.ones(len(keys), dtype=bool)
    is_first[1:] = keys[1:] != keys[:-1]
    firsts = np.flatnonzero(is_first)
    return states.select(order[firsts]), np.add.reduceat(weights[order], firsts)
