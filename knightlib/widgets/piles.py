"""Walks that pile up into a histogram, a few at a time."""

from collections.abc import Iterator

import numpy as np

from knightlib.board import Board, Square, order_name
from knightlib.experiments.fast_walks.batches import Batch, batches
from knightlib.experiments.sampling import count_in
from knightlib.experiments.tally import Tally
from knightlib.position import rule_name
from knightlib.rules import at_random
from knightlib.walks import Walk
from knightlib.widgets.walkers import Walker


class Pile:
    """A growing `tally`, and a recent walk of each length to replay."""

    def __init__(self, board: Board, start: Square, walker: Walker, patience: int | None) -> None:
        self.walker, self._counts = walker, np.zeros((2, board.area), dtype=np.int64)
        self.board, self.start, self.patience = board, start, patience
        self.to_do: Iterator[bool] = iter(())
        self.latest: list[int] = []  # the lengths of the last few walks
        self._examples: dict[int, tuple[Batch, int] | list[Square]] = {}

    @property
    def tally(self) -> Tally:
        counts, gave_up = self._counts.copy()
        rule = rule_name(self.walker.solver or self.walker.rule)  # type: ignore[arg-type]
        order = order_name(self.walker.order)
        return Tally(counts, gave_up, self.board, self.start, rule, order, self.patience)

    def add(self, walks: int, seed: int) -> Iterator[bool]:
        """Make the walks, and yield after each small piece of the work."""
        board, start = self.board, self.start
        if self.walker.rule is at_random and not self.walker.solver:
            for batch in batches(board, start, walks, seed, self.patience):
                lengths, gave_up = batch.lengths()
                count_in(self._counts, lengths, gave_up)
                for length, place in zip(*np.unique(lengths, return_index=True), strict=True):
                    self._examples[int(length)] = batch, int(place)
                self.latest = lengths[-10:].tolist()
                yield True
        else:
            for number in range(walks):
                squares = self.walker.squares(board, start, (seed << 32) + number)
                self._counts[0, len(squares) - 1] += 1
                self._examples[len(squares)] = squares
                self.latest = [*self.latest[-9:], len(squares)]
                yield True

    def example(self, length: int) -> Walk | None:
        kept = self._examples.get(length)
        squares = kept[0].squares(kept[1]) if isinstance(kept, tuple) else kept
        return Walk(self.board, squares) if squares else None
