"""Estimates of how many tours there are, and of the chance that a random walk is one.

Each batch of walks gives an answer that is right on average. The batches are independent of one
another, so the spread of their answers gives the error.
"""

from dataclasses import replace
from math import ceil, inf, sqrt
from statistics import mean, stdev

import numpy as np

from knightlib.board import Board, BoardLike, Square, SquareLike, as_board
from knightlib.experiments.counting.bitboards import MAX_AREA, States
from knightlib.experiments.counting.weighted_walks import resampled_batch
from knightlib.experiments.obstacles import why_no_tour
from knightlib.experiments.uncertainty import Estimate
from knightlib.support.arguments import Seed, seed_number, whole_number
from knightlib.support.progress import progress
from knightlib.support.translation import tr

FEWEST_BATCHES = 40
FEWEST_SAMPLES = 20_000  # smaller batches give lopsided answers, whose spread hides the error
LARGEST_BATCH = 10_000  # more samples make more batches, so memory stays small
LONGEST_FOUR_WIDE = 8  # on longer ones a walk can be doomed long before any check here sees it
ROUNDING = 1e-12  # a chance is never exact to more digits than a float holds


def estimate_tours(
    board: BoardLike = 8,
    start: SquareLike | None = None,
    *,
    samples: int = 200_000,
    seed: Seed = None,
) -> Estimate:
    """About how many tours there are from `start`, or from all starts, as `count_tours` counts.

    It works on boards of up to 64 squares, but on four-wide ones only up to 4×8. `samples` is
    how many walks to follow, at least 20,000. Four times as many halve the error. Hopeless walks
    are dropped early, and those that are likely to finish take their places.

    An error of 0 means the answer is exact: there is no tour, or there was room to follow every
    walk. If tours exist but no walk found one, the answer is 0 ± inf.

    >>> tours = estimate_tours(6, samples=20_000, seed=1)
    >>> print(f"{tours.value:.1e}")
    6.6e+06
    """
    board = _small_enough(board)
    starts = board.squares if start is None else (board.square(start),)
    return _estimate(board, starts, samples, seed, chances=False)


def completion_chance(
    board: BoardLike = 8, start: SquareLike = (0, 0), *, samples: int = 250_000, seed: Seed = None
) -> Estimate:
    """The chance that a walk of random moves from `start` visits every square.

    It uses the method of `estimate_tours`, and has the same limits: 64 squares, 4×8
    for four-wide boards, and at least 20,000 `samples`.

    >>> chance = completion_chance(5, samples=20_000, seed=1)
    >>> print(f"{chance.value:.4f}")
    0.0022
    """
    board = _small_enough(board)
    chance = _estimate(board, (board.square(start),), samples, seed, chances=True)
    return replace(chance, error=max(chance.error, ROUNDING * chance.value))


def _estimate(
    board: Board, starts: tuple[Square, ...], samples: int, seed: Seed, *, chances: bool
) -> Estimate:
    samples, seed = _enough(samples), seed_number(seed)
    possible = [start for start in starts if not why_no_tour(board, start)]
    if not possible:
        return Estimate(0.0, 0.0, seed)

    states, rng = States.starting_on(board, possible), np.random.default_rng(seed)
    count = max(FEWEST_BATCHES, ceil(samples / LARGEST_BATCH))
    size = samples // count
    answers = []
    with progress(count * size, tr("walks")) as advance:
        for _ in range(count):
            answers.append(resampled_batch(states, size, rng, chances=chances))
            advance(size)
    # Finding none of the tours that exist says nothing about how many there are.
    error = stdev(answers) / sqrt(count) if any(answers) else inf
    return Estimate(mean(answers), error, seed)


def _enough(samples: int) -> int:
    samples = whole_number(samples, "samples")
    if samples < FEWEST_SAMPLES:
        raise ValueError(
            tr(
                "samples must be at least {fewest:,}, but it is {samples:,}. "
                "With fewer, the error could look smaller than it really is.",
                fewest=FEWEST_SAMPLES,
                samples=samples,
            )
        )
    return samples


def _small_enough(board: BoardLike) -> Board:
    board = as_board(board)
    short, long = sorted((board.rows, board.cols))
    if board.area > MAX_AREA or (short == 4 and long > LONGEST_FOUR_WIDE):
        raise ValueError(
            tr(
                "{board} is too large to estimate. Use a board of up to {most} squares, such as "
                "8×8, or if it is four squares wide, up to 4×{longest}.",
                board=board,
                most=MAX_AREA,
                longest=LONGEST_FOUR_WIDE,
            )
        )
    return board
