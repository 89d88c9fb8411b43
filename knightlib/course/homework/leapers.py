"""Random walks of any leaper on a board with holes, for the homework's key. It is not exported."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from knightlib.board import Square

# Which of eight jumps are open is one byte. For each byte: how many, and the jumps in that order.
IS_OPEN = np.unpackbits(np.arange(256, dtype=np.uint8)[:, None], axis=1)
OPEN_COUNT = IS_OPEN.sum(axis=1, dtype=np.uint64)
OPEN_FIRST = np.argsort(1 - IS_OPEN, axis=1, kind="stable")


@dataclass(frozen=True)
class Leaper:
    """A piece that goes `jump[0]` squares one way and `jump[1]` sideways, on its own board."""

    jump: tuple[int, int]
    rows: int
    cols: int
    holes: tuple[Square, ...] = ()

    def neighbours(self, square: Square) -> list[Square]:
        found = []
        for long, short in self.jump, self.jump[::-1]:
            for down in -long, long:
                for right in -short, short:
                    found.append((square[0] + down, square[1] + right))
        on_board = [(r, c) for r, c in found if 0 <= r < self.rows and 0 <= c < self.cols]
        return [landing for landing in on_board if landing not in self.holes]

    def lengths(self, start: Square, walks: int) -> NDArray[np.int64]:
        """Always the same ones: NumPy promises never to change PCG64's raw numbers."""
        nowhere = self.rows * self.cols  # a square that counts as visited, to fill up short rows
        table = np.full((nowhere, 8), nowhere)
        for place in range(nowhere):
            landings = [r * self.cols + c for r, c in self.neighbours(divmod(place, self.cols))]
            table[place, : len(landings)] = landings

        bits = np.random.PCG64(0)
        visited = np.zeros((walks, nowhere + 1), dtype=bool)
        visited[:, nowhere] = True
        cells = visited.ravel()  # one index is quicker than two
        offsets = np.arange(walks) * (nowhere + 1)  # of the walks that are still going
        places = np.full(walks, start[0] * self.cols + start[1])
        while len(places):
            cells[offsets + places] = True
            is_open = ~cells.take(offsets[:, None] + table.take(places, axis=0))
            patterns = np.packbits(is_open)
            counts = OPEN_COUNT[patterns]
            turns = bits.random_raw(len(places)) % np.maximum(counts, 1)
            picks = OPEN_FIRST[patterns, turns]
            offsets, places = offsets[counts > 0], table[places, picks][counts > 0]
        lengths: NDArray[np.int64] = visited.sum(axis=1) - 1
        return lengths
