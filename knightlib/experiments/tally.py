"""How many walks reached each number of squares."""

from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from knightlib.board import Board, BoardLike, Order, Square, SquareLike, as_board
from knightlib.support.arguments import whole_number
from knightlib.support.translation import tr, tr_plural

if TYPE_CHECKING:
    import pandas as pd

MOST_LENGTHS = 10**7  # 80 MB as an array


def by_length(values: ArrayLike, name: str = "walks") -> "pd.Series[Any]":
    """Label values with the lengths 1, 2, 3 and so on."""
    import pandas as pd  # slow to load, and most tallies are only drawn or printed

    series = pd.Series(np.asarray(values), name=name)
    return series.set_axis(pd.RangeIndex(1, len(series) + 1, name="squares"))


class Tally:
    """The result of many walks, with the settings that made it.

    `counts[n]` walks reached exactly n squares, and `gave_up_early[n]` of those stopped with a
    move still open. `rule` is the rule's name; it is None for lengths from another program.
    """

    assumed: tuple[str, ...] = ()  # how the text was understood, if it was read from one

    def __init__(
        self,
        counts: ArrayLike,
        gave_up_early: ArrayLike,
        board: Board,
        start: Square,
        rule: str | None = None,
        order: str | Order | None = None,
        patience: int | None = None,
        seed: int | None = None,
    ) -> None:
        # The same numbers as plain arrays, in which length n has place n - 1.
        self.count_array, self.gave_up_array = np.asarray(counts), np.asarray(gave_up_early)
        self.board, self.start, self.rule, self.order = board, start, rule, order
        self.patience, self.seed = patience, seed

    @cached_property
    def counts(self) -> "pd.Series[int]":
        return by_length(self.count_array)

    @cached_property
    def gave_up_early(self) -> "pd.Series[int]":
        return by_length(self.gave_up_array)

    @cached_property
    def lengths(self) -> NDArray[np.int64]:
        """The length of each walk, for up to ten million walks.

        A tally keeps only counts, so these come in a random order, the same one every time.
        Any slice is then a fair sample. A tally made by `from_lengths` keeps the order given.
        """
        if self.walks > MOST_LENGTHS:
            raise ValueError(
                tr(
                    "This tally has {walks:,} walks, and a list of lengths can hold at most "
                    "{most:,}. Use .counts or .to_frame(), or make fewer walks.",
                    walks=self.walks,
                    most=MOST_LENGTHS,
                )
            )
        lengths = np.arange(1, self.board.area + 1, dtype=np.int64)
        in_order = np.repeat(lengths, self.count_array.astype(np.intp))
        return np.random.default_rng(self.seed or 0).permutation(in_order)

    def to_numpy(self) -> NDArray[np.int64]:
        """A copy of `lengths`. matplotlib looks for this method."""
        return self.lengths.copy()

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        return np.array(self.lengths, dtype=dtype)

    def to_frame(self) -> "pd.DataFrame":
        """A row for each length: its `squares`, its `walks`, and how many `gave_up_early`."""
        table = self.counts.reset_index()
        table["gave_up_early"] = self.gave_up_array
        return table

    @classmethod
    def from_lengths(
        cls, lengths: Iterable[int], board: BoardLike = 8, start: SquareLike = (0, 0)
    ) -> "Tally":
        """Tally a list of walk lengths.

        >>> Tally.from_lengths([30, 40, 41]).mean
        37.0
        """
        board = as_board(board)
        # Translators: this begins "… must be at least 1".
        name = tr("A walk's length on {board}", board=board)
        given = [whole_number(length, name, most=board.area) for length in lengths]
        if not given:
            raise ValueError(tr("There are no lengths to tally: the list is empty."))
        counts = np.bincount(given, minlength=board.area + 1)[1:].astype(np.int64)
        tally = cls(counts, counts * 0, board, board.square(start))
        tally.lengths = np.array(given, dtype=np.int64)
        return tally

    @property
    def walks(self) -> int:
        return int(self.count_array.sum())

    @property
    def mean(self) -> float:
        """The mean number of squares reached."""
        return float(np.average(np.arange(1, self.board.area + 1), weights=self.count_array))

    @property
    def best(self) -> int:
        """The most squares that any walk reached."""
        return int(np.flatnonzero(self.count_array)[-1]) + 1

    @property
    def tours(self) -> int:
        """How many walks reached every square."""
        return int(self.count_array[-1])

    def __repr__(self) -> str:
        figures = tr(
            "mean {mean:.1f} squares, best {best}, full tours {tours:,}",
            mean=self.mean,
            best=self.best,
            tours=self.tours,
        )
        if self.patience is not None:
            figures += ", " + tr("gave up early {walks:,}", walks=self.gave_up_array.sum())
        return f"{self._heading()}: {figures}"

    def _heading(self) -> str:
        return tr_plural(
            "{count:,} walk on {board} from {start}",
            "{count:,} walks on {board} from {start}",
            self.walks,
            board=self.board,
            start=self.start,
        )
