"""The dice post's method, one roll at a time."""

import random
from collections.abc import Sequence
from dataclasses import replace

from knightlib.board import Board, BoardLike, Square, SquareLike, as_board, landings
from knightlib.scenes import Scene
from knightlib.support.arguments import Seed, seed_number, whole_number
from knightlib.support.progress import progress
from knightlib.support.translation import tr
from knightlib.walks import Walk

MAX_PATIENCE = 10**15


class DiceWalk(Walk):
    """A walk that remembers its dice. `rolls_per_step[i]` rolls led to `squares[i]`."""

    def __init__(
        self,
        board: Board,
        squares: Sequence[Square],
        rolls_per_step: Sequence[int],
        patience: int,
        seed: int,
    ) -> None:
        super().__init__(board, squares, seed=seed)
        self.rolls_per_step = tuple(rolls_per_step)
        self.patience = patience

    @property
    def rolls(self) -> int:
        """Every roll made, including the run of misses that ended the walk."""
        return sum(self.rolls_per_step) + self.patience

    @property
    def gave_up_early(self) -> bool:
        """Whether the dice stopped with a move still open."""
        return bool(self.open_moves)

    def scene(self) -> Scene:
        scene = replace(super().scene(), rolls=(*self.rolls_per_step[1:], self.patience))
        if self.gave_up_early:
            status = tr(
                "Gave up after {length} squares; ! marks a move the dice missed.", length=len(self)
            )
            return replace(scene, status=status)
        return scene


def as_patience(patience: object) -> int:
    name = tr("patience, the number of misses in a row that ends a walk,")
    return whole_number(patience, name, most=MAX_PATIENCE)


def dice_walk(
    board: BoardLike = 8, start: SquareLike = (0, 0), *, patience: int = 1000, seed: Seed = None
) -> DiceWalk:
    """Roll for a row and a column, move there if that is legal, and stop after `patience` misses.

    >>> dice_walk((1, 1), patience=10).rolls
    10
    """
    board, patience, seed = as_board(board), as_patience(patience), seed_number(seed)
    die = random.Random(seed).randrange
    squares, rolls_per_step = [board.square(start)], [0]
    visited = set(squares)
    with progress(None, tr("rolls")) as advance:
        # A stuck knight's rolls must all miss, so they are counted without being thrown.
        while moves := set(landings(board, squares[-1])) - visited:
            rolls, square = 0, squares[-1]
            while square not in moves and rolls < patience:
                rolls, square = rolls + 1, (die(board.rows), die(board.cols))
            advance(rolls)
            if square not in moves:
                break
            squares.append(square)
            visited.add(square)
            rolls_per_step.append(rolls)
    return DiceWalk(board, squares, rolls_per_step, patience, seed)
