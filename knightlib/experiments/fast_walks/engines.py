"""Thousands of knights, each on a board of its own, moved together with NumPy.

Both engines offer the same few methods. A knight with no move stays where it is.
"""

from functools import lru_cache
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from knightlib.board import JUMPS, Board, Square, landings

Array: TypeAlias = NDArray[Any]


@lru_cache(maxsize=16)
def _bit_tables(board: Board) -> tuple[list[list[Square]], Array]:
    """The squares of each colour, and for each square its neighbours as bits."""
    by_colour = [[s for s in board.squares if sum(s) % 2 == colour] for colour in (0, 1)]
    neighbours = np.zeros((2, BitEngine.PARKED + 1), dtype=np.uint32)
    for colour, squares in enumerate(by_colour):
        for place, square in enumerate(squares):
            for other in landings(board, square):
                neighbours[colour, place] |= 1 << by_colour[1 - colour].index(other)
    return by_colour, neighbours


class BitEngine:
    """For up to 64 squares. The free squares of each colour are the bits of one 32-bit number.

    The knights move in step, so they all stand on one colour and look only at the other.
    """

    PARKED = 32  # a place with no neighbours

    def __init__(self, board: Board, start: Square, size: int) -> None:
        self.by_colour, self.neighbours = _bit_tables(board)
        self.colour = sum(start) % 2
        place = self.by_colour[self.colour].index(start)
        self.places: Array = np.full(size, place, dtype=np.uint8)
        self.free = [np.full(size, 0xFFFFFFFF, dtype=np.uint32) for _ in range(2)]
        self.free[self.colour] ^= np.uint32(1 << place)

    def count_moves(self) -> Array:
        """Look around. Returns how many moves each knight has."""
        self.moves: Array = self.neighbours[self.colour].take(self.places, mode="wrap")
        self.moves &= self.free[1 - self.colour]
        return np.asarray(np.bitwise_count(self.moves))

    def move(self, picks: Array) -> None:
        """Each knight takes the move with its number in `picks`, counting from 0."""
        moves = self.moves
        for skipped in range(picks.max()):
            moves &= moves - (picks > skipped)  # x & (x - 1) clears the lowest bit of x
        chosen = moves & -moves  # and x & -x keeps nothing else
        self.colour = 1 - self.colour
        self.free[self.colour] ^= chosen
        self.places = np.bitwise_count(chosen - 1)  # no bit chosen gives PARKED

    def stop(self, which: Array) -> None:
        self.moves[which] = 0

    def keep(self, which: Array) -> None:
        self.places = self.places.take(which)
        self.free = [free.take(which) for free in self.free]

    def square_of(self, knight: int) -> Square:
        return self.by_colour[self.colour][int(self.places[knight])]


class GridEngine:
    """For any board. Each knight's board is a grid of bytes, in a border too wide to jump."""

    def __init__(self, board: Board, start: Square, size: int) -> None:
        self.width = board.cols + 2  # one row's right border is the next row's left border
        self.cells = (board.rows + 2) * self.width
        self.margin = 2 * self.width + 1  # the longest jump, in cells
        self.jumps = [down * self.width + right for down, right in JUMPS]

        self.grid = np.zeros(self.margin + (size + 2) * self.cells + self.margin, dtype=np.uint8)
        self.free = self.grid[self.margin :]
        boards = self.free[: size * self.cells].reshape(size, -1, self.width)
        boards[:, : board.rows, : board.cols] = 1
        self.places: Array = np.arange(size) * self.cells + start[0] * self.width + start[1]
        self.free[self.places] = 0
        self.parked = (size + 1) * self.cells  # in the middle of two spare, blocked boards

        # A set of moves is a byte, one bit per jump; row `moves` lists the jumps in that set.
        self.jump_table = np.zeros((256, 8), dtype=np.intp)
        for bit, jump in enumerate(self.jumps):
            sets = np.flatnonzero(np.arange(256) >> bit & 1)
            self.jump_table[sets, np.bitwise_count(sets % (1 << bit))] = jump

    def count_moves(self) -> Array:
        self.moves: Array = np.zeros(len(self.places), dtype=np.uint8)
        for jump in reversed(self.jumps):
            self.moves += self.moves
            self.moves += self.grid[self.margin + jump :].take(self.places)
        return np.asarray(np.bitwise_count(self.moves))

    def move(self, picks: Array) -> None:
        self.places += self.jump_table.take(self.moves * np.uint16(8) + picks)
        self.free[self.places] = 0

    def stop(self, which: Array) -> None:
        self.moves[which] = 0
        self.places[which] = self.parked

    def keep(self, which: Array) -> None:
        self.places = self.places.take(which)

    def square_of(self, knight: int) -> Square:
        return divmod(int(self.places[knight]) % self.cells, self.width)
