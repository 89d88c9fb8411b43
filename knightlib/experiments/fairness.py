"""Could these lengths have come from a fair random walk?"""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from knightlib.board import Board, Square
from knightlib.experiments.sampling import squares_reached
from knightlib.experiments.tally import Tally
from knightlib.support.arguments import Seed, seed_number
from knightlib.support.translation import tr

FALSE_ALARMS = 0.001  # so that a class of thirty fair programs is seldom accused
FEW_WALKS = 500
RESAMPLES = 10_000


@dataclass(frozen=True, repr=False)
class Comparison:
    """A `tally` beside our `reference`. Fair walks differ this much with `chance` at most.

    With `varied_starts`, only walks from all over the board fit, and those are the reference.
    """

    tally: Tally
    reference: Tally
    chance: float
    varied_starts: bool = False

    @property
    def differs(self) -> bool:
        return self.chance < FALSE_ALARMS

    def __repr__(self) -> str:
        means = {"mean": self.tally.mean, "our_mean": self.reference.mean}
        if self.differs:
            return tr(
                "Differs from a fair random walk (mean {mean:.1f} squares against our "
                "{our_mean:.1f}): luck does that less than once in {tries:,.0f} tries. "
                "Check the board and the start, that the start counts as a square, "
                "and that every open move is equally likely.",
                **means,
                tries=1 / FALSE_ALARMS,
            )
        if self.varied_starts:
            text = tr(
                "Fits fair random walks from random starts (mean {mean:.1f} squares against our "
                "{our_mean:.1f}), but not from {start}. If your program always starts there, check "
                "that the start counts as a square, and that every open move is equally likely.",
                **means,
                start=self.tally.start,
            )
        else:
            text = tr(
                "Fits a fair random walk (mean {mean:.1f} squares against our {our_mean:.1f}).",
                **means,
            )
        if self.tally.walks < FEW_WALKS:
            text += " " + tr(
                "With fewer than {walks} walks, only a large bias would show.", walks=FEW_WALKS
            )
        return text


class _FromRandomStarts(Tally):
    def _heading(self) -> str:
        return tr(
            "{walks:,} walks on {board} from random starts", walks=self.walks, board=self.board
        )


def compare_tally(tally: Tally, *, seed: Seed = 0) -> Comparison:
    """Compare a tally with our random walks for the same board, start and patience.

    Another program's lengths do not say where its walks began, so random starts are tried too.

    >>> compare_tally(Tally.from_lengths([20] * 50)).differs
    True
    """
    if not isinstance(tally, Tally):
        raise TypeError(tr("compare_tally needs a Tally. Make one with read_tally(text)."))
    seed = seed_number(seed)

    def against(start: Square | None) -> Comparison:
        ours = _reference(tally.board, start, tally.patience, seed)
        chance = _chance(tally, ours, np.random.default_rng(seed))
        return Comparison(tally, ours, chance, varied_starts=start is None)

    fixed = against(tally.start)
    if fixed.differs and tally.rule is None and not (varied := against(None)).differs:
        return varied
    return fixed


@lru_cache(maxsize=4)  # a whole class is compared with the same walks
def _reference(board: Board, start: Square | None, patience: int | None, seed: int) -> Tally:
    walks = max(200, min(100_000, 10_000_000 // board.area))
    if start is not None:
        return squares_reached(board, start, walks=walks, patience=patience, seed=seed)
    rng = np.random.default_rng(seed)
    places = rng.choice(board.area, min(board.area, walks // 200), replace=False).tolist()
    starts, each = [divmod(place, board.cols) for place in places], walks // len(places)
    runs = (squares_reached(board, s, walks=each, patience=patience, seed=rng) for s in starts)
    counts, gave_up = np.sum([(run.count_array, run.gave_up_array) for run in runs], axis=0)
    return _FromRandomStarts(counts, gave_up, board, starts[0], patience=patience)


def _chance(theirs: Tally, ours: Tally, rng: np.random.Generator) -> float:
    """How often two tallies drawn from the same heap of walks are as far apart as these two."""
    heap = (theirs.count_array + ours.count_array) / (theirs.walks + ours.walks)
    # Rare lengths are put in groups, or one stray walk would outweigh all the others.
    wanted = min(100, max(2, min(theirs.walks, ours.walks) // 10))
    groups = ((heap.cumsum() - heap / 2) * wanted).astype(int)
    used = np.bincount(groups, heap) > 0

    def grouped(values: object) -> NDArray[np.float64]:
        return np.bincount(groups, np.asarray(values))[used].astype(float)

    shares = grouped(heap)
    lengths = grouped(heap * np.arange(1, len(heap) + 1)) / shares
    seen = grouped(theirs.count_array) / theirs.walks - grouped(ours.count_array) / ours.walks
    one, other = (
        rng.multinomial(t.walks, shares / shares.sum(), RESAMPLES) / t.walks for t in (theirs, ours)
    )
    gaps = np.vstack([seen, one - other])
    # The mean shows a small shift best, and chi-squared shows a change of shape.
    distances = np.abs(gaps @ lengths), (gaps**2 / shares).sum(axis=1)
    rarest = min(float(np.mean(distance >= distance[0])) for distance in distances)
    return min(1.0, len(distances) * rarest)  # two looks give luck two chances
