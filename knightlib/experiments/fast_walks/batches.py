"""One batch of random walks, from the first step until the last knight stops."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np

from knightlib.board import Board, Square
from knightlib.experiments.fast_walks.engines import Array, BitEngine, GridEngine


def all_miss_chances(board: Board, patience: int) -> Array:
    """(1 - k/area)^patience for k = 0 to 8 open moves. It is 0 for k = 0: nothing is missed."""
    moves = np.arange(1, min(9, board.area))
    chances = np.zeros(9)
    chances[moves] = np.exp(patience * np.log1p(-moves / board.area))
    return chances


@dataclass(frozen=True)
class Batch:
    """`size` random walks. The seed fixes them all, so nothing is stored: ask again and rerun."""

    board: Board
    start: Square
    size: int
    seed: int
    patience: int | None = None

    def lengths(self) -> tuple[Array, Array]:
        """Each walk's length, and whether it gave up with a move still open."""
        lengths = np.ones(self.size, dtype=np.min_scalar_type(self.board.area))
        gave_up = np.zeros(self.size, dtype=bool)
        walking, moved = np.arange(0), lengths[:0]
        for walks, moves, quitters, _ in self._steps():
            # Scattering into `lengths` is slow, so it waits until the batch has been thinned.
            if walks is not walking:
                lengths[walking] += moved
                walking, moved = walks, np.zeros(len(walks), dtype=lengths.dtype)
            moved += moves > 0
            gave_up[walks[quitters]] = True
        lengths[walking] += moved
        return lengths, gave_up

    def choices(self) -> Array:
        """Entry [walk, k - 1] says how often that walk had k moves to choose from."""
        met = np.zeros((self.size, 9), dtype=np.int32)
        for walks, moves, _, _ in self._steps():
            met.ravel()[walks * 9 + moves] += 1
        return met[:, 1:]

    def scores(self) -> Array:
        """Knuth's score for each walk: the product of its numbers of choices, or 0 if no tour."""
        scores, walking, product = np.ones(self.size), np.arange(0), np.ones(0)
        for walks, moves, _, _ in islice(self._steps(), self.board.area - 1):
            if walks is not walking:
                scores[walking] = product
                walking, product = walks, scores.take(walks)
            product *= moves  # a stuck knight has 0
        scores[walking] = product
        return scores

    def squares(self, walk: int) -> list[Square]:
        """The squares of one of the walks."""
        squares = [self.start]
        for walks, moves, _, engine in self._steps():
            knight = int(np.searchsorted(walks, walk))
            if not moves[knight]:
                break
            squares.append(engine.square_of(knight))
        return squares

    def _steps(self) -> Iterator[tuple[Array, Array, Array, BitEngine | GridEngine]]:
        """Move every knight once, then yield the walks' numbers, their counts of moves (0 once
        stopped), the knights that have just given up, and the engine."""
        rng = np.random.Generator(np.random.SFC64(self.seed))
        engine = (BitEngine if self.board.area <= 64 else GridEngine)(
            self.board, self.start, self.size
        )
        all_miss = all_miss_chances(self.board, self.patience) if self.patience else None
        walks, quitters = np.arange(self.size), np.arange(0)
        while len(walks):
            moves = engine.count_moves()
            if all_miss is not None:
                quitters = _quitters(moves, all_miss, rng)
                moves[quitters] = 0
                engine.stop(quitters)
            engine.move(_picks(moves, rng))
            yield walks, moves, quitters, engine
            if np.count_nonzero(moves) < 0.7 * len(walks):  # thinning costs more than it saves
                moving = np.flatnonzero(moves > 0)  # until many knights have stopped
                engine.keep(moving)
                walks = walks.take(moving)


def _picks(moves: Array, rng: np.random.Generator) -> Array:
    """For each count, a random number below it."""
    bits = _random_bits(rng, len(moves), np.uint32)
    bits >>= 3  # a 29-bit fraction: times 8 it still fits, and it is even to 1 part in 10^8
    bits *= moves
    bits >>= 29
    return bits.astype(np.uint8)


def _quitters(moves: Array, all_miss: Array, rng: np.random.Generator) -> Array:
    """The knights whose dice miss `patience` times running. One draw stands for all the rolls."""
    # A draw's first 16 bits nearly always clear even the riskiest case, one open move.
    # The rest of it is drawn only where they do not.
    leading = _random_bits(rng, len(moves), np.uint16)
    unlucky = np.flatnonzero(leading <= int(all_miss[1] * 2**16))
    draws = (leading.take(unlucky) + rng.random(len(unlucky))) / 2**16
    return unlucky[draws < all_miss.take(moves.take(unlucky))]


def _random_bits(rng: np.random.Generator, count: int, kind: type[np.generic]) -> Array:
    """Raw random bits, which come far quicker than `rng.integers`."""
    words = count * np.dtype(kind).itemsize // 8 + 1
    return rng.bit_generator.random_raw(words).view(kind)[:count]


def batches(
    board: Board, start: Square, walks: int, seed: int, patience: int | None = None
) -> Iterator[Batch]:
    """Split `walks` walks into batches that fit the processor's cache, small ones first."""
    largest = 50_000 if board.area <= 64 else int(np.clip(2**23 // board.area, 64, 8192))
    rng, size = np.random.default_rng(seed), 1024
    while walks:
        size = min(size, largest, walks)
        yield Batch(board, start, size, int(rng.integers(2**63)), patience)
        walks -= size
        size *= 4
