"""Estimates of how many tours there are, and of the chance that a random walk is one.

Each batch of walks gives an answer that is right on average. The batches are independent of one
another, so the spread of their answers gives the error.
"""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from math import ceil, inf, sqrt
from statistics import mean, stdev
from typing import TypeAlias

import numpy as np

from knightlib.board import Board, BoardLike, Square, SquareLike, as_board
from knightlib.experiments.counting.bitboards import MAX_AREA, States
from knightlib.experiments.counting.weighted_walks import resampled_batch
from knightlib.experiments.fast_walks.batches import batches
from knightlib.experiments.obstacles import why_no_tour
from knightlib.experiments.symmetry import symmetric_squares
from knightlib.experiments.uncertainty import Estimate
from knightlib.support.arguments import Seed, seed_number, whole_number
from knightlib.support.progress import progress
from knightlib.support.translation import tr

Method: TypeAlias = Callable[[States, int, np.random.Generator], float]

METHODS = ("plain", "resampled", "steered")
FEWEST_BATCHES = 40
FEWEST_SAMPLES = 20_000  # smaller batches give lopsided answers, whose spread hides the error
FEWEST_PLAIN_SAMPLES = 200_000  # even on 5×5, few plain walks finish
LARGEST_BATCH = 10_000  # more samples make more batches, so memory stays small
LONGEST_FOUR_WIDE = 8  # on longer ones a walk can be doomed long before any check here sees it
ROUNDING = 1e-12  # a chance is never exact to more digits than a float holds


def estimate_tours(
    board: BoardLike = 8,
    start: SquareLike | None = None,
    *,
    samples: int = 200_000,
    method: str = "steered",
    seed: Seed = None,
) -> Estimate:
    """About how many tours there are from `start`, or from all starts, as `count_tours` counts.

    It works on boards of up to 64 squares, but on four-wide ones only up to 4×8. `samples` is
    how many walks to follow, at least 20,000 (200,000 for "plain"). Four times as many halve
    the error.

    - "plain" is Knuth's product of choices. It is sound on 5×5, but do not trust it or its error
      on 8×8, where only one walk in millions finishes.
    - "resampled" drops hopeless walks early and gives their places to others. That is enough
      on 6×6. On 8×8 it gets the size right, but its error is often too small.
    - "steered" also favours the walks that are likely to finish. Its error is honest on 8×8.

    An error of 0 means the answer is exact: there is no tour, or there was room to follow every
    walk. If tours exist but no walk found one, the answer is 0 ± inf.

    >>> tours = estimate_tours(6, samples=20_000, seed=1)
    >>> print(f"{tours.value:.1e}")
    6.6e+06
    """
    if not isinstance(method, str) or method not in METHODS:
        methods = ", ".join(map(repr, METHODS))
        raise ValueError(
            tr("method must be one of {methods}, not {value!r}.", methods=methods, value=method)
        )
    board = _small_enough(board)
    starts = board.squares if start is None else (board.square(start),)
    if method == "plain":
        return _plain(board, starts, _enough(samples, FEWEST_PLAIN_SAMPLES), seed_number(seed))
    resampled = partial(resampled_batch, steered=method == "steered")
    return _estimate(resampled, board, starts, _enough(samples, FEWEST_SAMPLES), seed)


def completion_chance(
    board: BoardLike = 8, start: SquareLike = (0, 0), *, samples: int = 250_000, seed: Seed = None
) -> Estimate:
    """The chance that a walk of random moves from `start` visits every square.

    It uses the "steered" method of `estimate_tours`, and has the same limits: 64 squares, 4×8
    for four-wide boards, and at least 20,000 `samples`.

    >>> chance = completion_chance(5, samples=20_000, seed=1)
    >>> print(f"{chance.value:.4f}")
    0.0022
    """
    board = _small_enough(board)
    method = partial(resampled_batch, steered=True, chances=True)
    samples = _enough(samples, FEWEST_SAMPLES)
    chance = _estimate(method, board, (board.square(start),), samples, seed)
    return replace(chance, error=max(chance.error, ROUNDING * chance.value))


def _plain(board: Board, starts: tuple[Square, ...], samples: int, seed: int) -> Estimate:
    """The mean of Knuth's scores from each start. Symmetric starts share their walks."""
    alike = Counter(symmetric_squares(board, s)[0] for s in starts if not why_no_tour(board, s))
    tours = variance = 0.0
    with progress(samples, tr("walks")) as advance:
        for number, (start, copies) in enumerate(alike.items()):
            walks, total, total_of_squares = samples * copies // alike.total(), 0.0, 0.0
            for batch in batches(board, start, walks, seed * MAX_AREA + number):
                scores = batch.scores()
                total, total_of_squares = total + scores.sum(), total_of_squares + (scores**2).sum()
                advance(batch.size)
            tours += copies * total / walks
            variance += copies**2 * (total_of_squares / walks - (total / walks) ** 2) / (walks - 1)
    return Estimate(float(tours), sqrt(max(variance, 0)) if tours or not alike else inf, seed)


def _estimate(
    method: Method, board: Board, starts: tuple[Square, ...], samples: int, seed: Seed
) -> Estimate:
    seed = seed_number(seed)
    possible = [start for start in starts if not why_no_tour(board, start)]
    if not possible:
        return Estimate(0.0, 0.0, seed)

    states, rng = States.starting_on(board, possible), np.random.default_rng(seed)
    count = max(FEWEST_BATCHES, ceil(samples / LARGEST_BATCH))
    size = samples // count
    answers = []
    with progress(count * size, tr("walks")) as advance:
        for _ in range(count):
            answers.append(method(states, size, rng))
            advance(size)
    # Finding none of the tours that exist says nothing about how many there are.
    error = stdev(answers) / sqrt(count) if any(answers) else inf
    return Estimate(mean(answers), error, seed)


def _enough(samples: int, fewest: int) -> int:
    samples = whole_number(samples, "samples")
    if samples < fewest:
        raise ValueError(
            tr(
                "samples must be at least {fewest:,}, but it is {samples:,}. "
                "With fewer, the error could look smaller than it really is.",
                fewest=fewest,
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
