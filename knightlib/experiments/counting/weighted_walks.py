"""One estimate from a batch of weighted walks, all moved a step at a time.

A walk's weight is how many walks, or how much chance, it stands for. Whenever a walk is kept
only by luck, its weight is divided by the chance of that luck. So the weight that is left after
the last move is right on average, however the walks to keep are chosen.
"""

import numpy as np
from numpy.typing import NDArray

from knightlib.experiments.counting.bitboards import Indices, States

# How much less promising each free square with at most 1, 2 and 3 ways in and out makes a
# state: first on an empty board, then on a full one. They were fitted to trial runs on 8×8.
# Other values would change the error, but not the average.
COUNT_STEERING = np.array([(3.1, 1.05, 0.65), (1.4, 0.2, -0.1)])
CHANCE_STEERING = np.array([(2.7, 0.5, 0.15), (1.3, -0.15, -0.55)])


def resampled_batch(starts: States, size: int, rng: np.random.Generator, *, chances: bool) -> float:
    """Make every move, drop the hopeless walks, and thin the rest to at most `size`.

    Heavy walks are likelier to be kept, and so are those that leave few cramped
    squares. It estimates the number of tours, or with `chances` the chance of walking one.
    """
    batch, weights = starts, np.ones(len(starts.knight))
    early, late = CHANCE_STEERING if chances else COUNT_STEERING
    for penalties in np.linspace(early, late, starts.board.area - 1):
        batch, parents = batch.after_each_move()
        weights = weights[parents]
        if chances:
            weights /= np.bincount(parents)[parents]
        cut_off, *cramped = batch.cramped(penalties.size)
        promise = weights * batch.may_finish(cut_off, cramped[0])
        promise *= np.exp(-penalties @ np.bitwise_count(cramped))
        kept, luck = _thin(promise, size, rng)
        batch, weights = batch.select(kept), weights[kept] / luck
    return float(weights.sum())


def _thin(
    promise: NDArray[np.float64], size: int, rng: np.random.Generator
) -> tuple[Indices, NDArray[np.float64]]:
    """Which walks to keep, and the chance that each of those had of being kept."""
    if np.count_nonzero(promise) <= size:
        chances = np.sign(promise)  # there is room for all that have any promise
    else:
        chances = np.minimum(promise * (size / promise.sum()), 1)
    # Keep a walk whenever the running total passes a whole number: steadier than a coin for each.
    passed = np.floor(np.cumsum(chances) + rng.random())
    kept = np.flatnonzero(np.diff(passed, prepend=0) > 0)
    return kept, chances[kept]
