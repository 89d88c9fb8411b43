"""The chance that the dice give up while a move is still open."""

from collections.abc import Sequence
from math import ceil, log, log1p

import numpy as np

from knightlib.board import Board, BoardLike, SquareLike, as_board
from knightlib.dice import as_patience
from knightlib.experiments.fast_walks.batches import all_miss_chances, batches
from knightlib.experiments.sampling import MAX_WALKS
from knightlib.experiments.uncertainty import Estimate, as_chance
from knightlib.support.arguments import Seed, seed_number, whole_number
from knightlib.support.progress import progress
from knightlib.support.translation import tr

SAMPLES = 50_000


def miss_chance(moves: int = 1, *, board: BoardLike = 8, patience: int = 1000) -> float:
    """The exact chance that `patience` rolls in a row all miss `moves` open moves.

    >>> f"{miss_chance(1, patience=100):.3f}"
    '0.207'
    """
    board = as_board(board)
    return float(all_miss_chances(board, as_patience(patience))[_as_moves(moves, board)])


def abort_chance(
    board: BoardLike = 8,
    start: SquareLike = (0, 0),
    *,
    patience: int = 1000,
    samples: int = SAMPLES,
    seed: Seed = None,
) -> Estimate:
    """The chance that a whole dice walk gives up early.

    It does not wait for walks to give up. It makes `samples` walks that never do, works out for
    each the exact chance that the dice would have failed somewhere on it, and averages those.
    """
    return abort_chances(board, start, [as_patience(patience)], samples, seed)[0]


def abort_chances(
    board: BoardLike, start: SquareLike, patiences: Sequence[int], samples: int, seed: Seed
) -> list[Estimate]:
    """`abort_chance` for several patiences, all from the same walks."""
    board, seed = as_board(board), seed_number(seed)
    start, samples = (
        board.square(start),
        whole_number(samples, "samples", least=100, most=MAX_WALKS),
    )
    all_miss = np.array([all_miss_chances(board, patience)[1:] for patience in patiences]).T
    # Chances are summed in units of the largest one, or the squares of tiny ones would be 0.
    unit = np.where(all_miss[0] > 0, all_miss[0], 1)
    total, total_of_squares = np.zeros((2, len(patiences)))
    with progress(samples, tr("walks")) as advance:
        for batch in batches(board, start, samples, seed):
            # 1 - product(1 - q), through logarithms so that a tiny q is not rounded away
            chances = -np.expm1(batch.choices() @ np.log1p(-all_miss)) / unit
            total += chances.sum(axis=0)
            total_of_squares += (chances**2).sum(axis=0)
            advance(batch.size)
    mean = total / samples
    error = np.sqrt(np.maximum(total_of_squares / samples - mean**2, 0) / (samples - 1))
    return [
        Estimate(float(value), float(spread), seed)
        for value, spread in zip(mean * unit, error * unit, strict=True)
    ]


def patience_for(
    risk: float,
    *,
    board: BoardLike = 8,
    moves: int = 1,
    per: str = "position",
    start: SquareLike = (0, 0),
    seed: Seed = 0,
) -> int:
    """The least patience that keeps the chance of giving up early at `risk` or below.

    `per="position"` is exact, for one position with `moves` open moves. `per="walk"` is
    estimated, for a whole walk from `start`.

    >>> patience_for(0.015)
    267
    """
    board, risk = as_board(board), as_chance(risk, "risk")
    if per == "position":
        return max(1, ceil(log(risk) / log1p(-_as_moves(moves, board) / board.area) - 1e-9))
    if per != "walk":
        raise ValueError(tr("per must be 'position' or 'walk', but it is {value!r}.", value=per))

    # A walk meets fewer than `area` positions, none riskier than one with a single move.
    too_low, enough = 0, ceil((log(board.area) - log(risk)) * board.area)
    seed = seed_number(seed)
    while enough - too_low > 1:
        tries = sorted({ceil(p) for p in np.linspace(too_low + 1, enough, 64)})
        found = abort_chances(board, start, tries, SAMPLES, seed)
        too_low = max([too_low] + [p for p, e in zip(tries, found, strict=True) if e.value > risk])
        enough = min(p for p in tries if p > too_low)
    return enough


def _as_moves(moves: int, board: Board) -> int:
    # Translators: this begins "… must be at least 1". `moves` is an argument's name.
    name = tr("moves, on {board},", board=board)
    return whole_number(moves, name, most=min(8, board.area - 1))
