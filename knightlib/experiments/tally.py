"""How many walks reached each number of squares."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from knightlib.arguments import whole_number
from knightlib.board import Board, BoardLike, Order, Square, SquareLike, as_board


def by_length(counts: NDArray[np.int64], name: str = "walks") -> "pd.Series[int]":
    """Label counts with the lengths 1, 2, 3 and so on."""
    return pd.Series(counts, index=pd.RangeIndex(1, len(counts) + 1, name="squares"), name=name)


@dataclass(frozen=True, eq=False, repr=False)
class Tally:
    """The result of many walks, with the settings that made it.

    `counts[n]` walks reached exactly n squares, and `gave_up_early[n]` of those stopped with a
    move still open. `rule` is the rule's name; it is None for lengths from another program.
    """

    counts: "pd.Series[int]"
    gave_up_early: "pd.Series[int]"
    board: Board
    start: Square
    rule: str | None = None
    order: str | Order | None = None
    patience: int | None = None
    seed: int | None = None

    @classmethod
    def from_lengths(
        cls, lengths: Iterable[int], board: BoardLike = 8, start: SquareLike = (0, 0)
    ) -> "Tally":
        """Tally a list of walk lengths.

        >>> Tally.from_lengths([30, 40, 41]).mean
        37.0
        """
        board = as_board(board)
        counts = np.zeros(board.area, dtype=np.int64)
        for length in lengths:
            counts[whole_number(length, f"A walk's length on {board}", most=board.area) - 1] += 1
        if not counts.any():
            raise ValueError("There are no lengths to tally: the list is empty.")
        return cls(by_length(counts), by_length(counts * 0), board, board.square(start))

    @property
    def walks(self) -> int:
        return int(self.counts.sum())

    @property
    def mean(self) -> float:
        """The mean number of squares reached."""
        return float(np.average(self.counts.index, weights=self.counts))

    @property
    def best(self) -> int:
        """The most squares that any walk reached."""
        return int(np.flatnonzero(self.counts)[-1]) + 1

    @property
    def tours(self) -> int:
        """How many walks reached every square."""
        return int(self.counts.iloc[-1])

    def __repr__(self) -> str:
        text = (
            f"{self.walks:,} walks on {self.board} from {self.start}: "
            f"mean {self.mean:.1f} squares, best {self.best}, full tours {self.tours:,}"
        )
        if self.patience is not None:
            text += f", gave up early {self.gave_up_early.sum():,}"
        return text
