"""Many states at once, with each set of squares held in the bits of one number.

Square (row, col) is bit `row * cols + col`, so a board can have up to 64 squares. A state is
two such numbers: the `knight`'s square, and the squares still `free`.
"""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from knightlib.board import JUMPS, Board, Square

Bits: TypeAlias = NDArray[np.uint64]
Indices: TypeAlias = NDArray[np.intp]

MAX_AREA = 64


class States(NamedTuple):
    """State number i has the knight on `knight[i]`, and `free[i]` still to visit."""

    board: Board
    knight: Bits
    free: Bits

    @classmethod
    def starting_on(cls, board: Board, starts: Iterable[Square]) -> "States":
        knight = np.array([as_bits(board, [start]) for start in starts], dtype=np.uint64)
        return cls(board, knight, as_bits(board, board.squares) ^ knight)

    def select(self, which: Indices | NDArray[np.bool_]) -> "States":
        return States(self.board, self.knight[which], self.free[which])

    def after_each_move(self) -> tuple["States", Indices]:
        """Every state one move on, and the number of the one each came from, in order."""
        landings = np.stack([to & self.free for to in _jumped(self.board, self.knight)], axis=1)
        moves = np.flatnonzero(landings != 0)
        knight, parents = landings.ravel()[moves], moves // len(JUMPS)
        return States(self.board, knight, self.free[parents] ^ knight), parents

    def cramped(self, most: int) -> list[Bits]:
        """Item k, up to `most`, holds the free squares with k or fewer ways in and out."""
        more_than = [np.zeros_like(self.free) for _ in range(most + 1)]
        for reached in _jumped(self.board, self.free | self.knight):
            for k in range(most, 0, -1):
                more_than[k] |= more_than[k - 1] & reached
            more_than[0] |= reached
        return [self.free & ~squares for squares in more_than]

    def may_finish(self, cut_off: Bits, dead_ends: Bits) -> NDArray[np.bool_]:
        """False where no tour can follow, given the first two items of `cramped`.

        A dead end has to come last. So there can only be one, and its colour must be right.
        """
        light = _light_squares(self.board)
        on_light = self.knight & light != 0
        ends_on_light = on_light == (np.bitwise_count(self.free) % 2 == 0)
        wrong_colour = dead_ends & np.where(ends_on_light, ~light, light)
        hopeful: NDArray[np.bool_] = (cut_off | wrong_colour) == 0
        return hopeful & (np.bitwise_count(dead_ends) <= 1)


def as_bits(board: Board, squares: Iterable[Square]) -> np.uint64:
    """A set of squares as one number.

    >>> bin(as_bits(Board(3), [(0, 0), (1, 0)]))
    '0b1001'
    """
    return np.uint64(sum(1 << (row * board.cols + col) for row, col in squares))


def _jumped(board: Board, squares: Bits) -> Iterator[Bits]:
    """For each of the eight jumps, where it takes all of `squares`."""
    for can_jump, shift in _shifts(board):
        leaving = squares & can_jump
        yield leaving << np.uint64(shift) if shift > 0 else leaving >> np.uint64(-shift)


@cache
def _light_squares(board: Board) -> np.uint64:
    return as_bits(board, filter(board.is_light, board.squares))


@cache
def _shifts(board: Board) -> list[tuple[np.uint64, int]]:
    """For each jump, the squares from which it stays on the board, and how far a bit moves."""
    return [
        (
            as_bits(board, [(r, c) for r, c in board.squares if (r + down, c + right) in board]),
            down * board.cols + right,
        )
        for down, right in JUMPS
    ]
