"""Random walks of any leaper on a board with holes, for the homework's key. It is not exported."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from knightlib.board import Square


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
        going, places = np.arange(walks), np.full(walks, start[0] * self.cols + start[1])
        while len(going):
            visited[going, places] = True
            moves = table[places]
            is_open = ~visited[going[:, None], moves]
            counts = is_open.sum(axis=1)
            turns = bits.random_raw(len(going)) % np.maximum(counts, 1).astype(np.uint64)
            picks = (is_open.cumsum(axis=1, dtype=np.int8) > turns.astype(np.int8)[:, None]).argmax(
                axis=1
            )
            going, places = going[counts > 0], moves[np.arange(len(going)), picks][counts > 0]
        lengths: NDArray[np.int64] = visited.sum(axis=1) - 1
        return lengths
