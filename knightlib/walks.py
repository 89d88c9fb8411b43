"""A finished walk, and the function that makes one from a rule."""

import random
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from knightlib.board import (
    Board,
    BoardLike,
    OrderLike,
    Square,
    SquareLike,
    as_board,
    as_order,
    as_square,
    is_jump,
    landings,
)
from knightlib.position import Rule, as_rule, endless_proof, follow
from knightlib.rules import at_random
from knightlib.scenes import FAULT, MISSED, UNREACHED, Line, Mark, Scene
from knightlib.support.arguments import Seed, seed_number
from knightlib.support.progress import progress
from knightlib.support.translation import tr, tr_plural

if TYPE_CHECKING:
    import pandas as pd


class IllegalWalk(ValueError):
    """Squares that no knight could have walked, with what is needed to draw the fault.

    `fault` is "illegal jump", "repeated square", "off the board", "repeated number" or
    "missing number". `squares` is the legal part before it, `culprits` the squares to mark,
    and `assumed` says how a text was read.
    """

    def __init__(
        self,
        message: str,
        fault: str,
        board: Board,
        squares: Sequence[Square],
        culprits: Sequence[Square],
    ) -> None:
        super().__init__(message)
        self.fault, self.board = fault, board
        self.squares, self.culprits = tuple(squares), tuple(culprits)
        self.assumed: tuple[str, ...] = ()

    def scene(self) -> Scene:
        """What to draw: the walk as far as it was legal, with the fault marked."""
        on_board = [square for square in self.culprits if square in self.board]
        marks = {square: FAULT for square in on_board if square not in self.squares}
        jumps = []
        is_in_numbering = self.fault in ("repeated number", "missing number")
        if self.squares and self.culprits and not is_in_numbering:
            jumps.append(Line(self.squares[-1], self.culprits[-1], "false"))
        return Scene(self.board, self.squares, str(self), marks, outlined=on_board, jumps=jumps)


class Walk:
    """The squares a knight visits, in order. Making one checks that it is legal.

    >>> print(Walk((3, 4), [(0, 0), (1, 2), (2, 0)]))
    1  .  .  .
    .  .  2  .
    3  .  .  .
    """

    def __init__(
        self, board: BoardLike, squares: Iterable[SquareLike], *, seed: int | None = None
    ) -> None:
        self.board = as_board(board)
        self.squares = _checked(self.board, squares)
        self.seed = seed

    def __len__(self) -> int:
        return len(self.squares)

    def __iter__(self) -> Iterator[Square]:
        return iter(self.squares)

    def __getitem__(self, index: Any) -> Any:
        return self.squares[index]

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Walk):
            return NotImplemented
        return (self.board, self.squares) == (other.board, other.squares)

    def __hash__(self) -> int:
        return hash((self.board, self.squares))

    @property
    def is_tour(self) -> bool:
        """Whether it visits every square."""
        return len(self) == self.board.area

    @property
    def is_closed(self) -> bool:
        """Whether it is a tour that ends a knight's move from its start."""
        return self.is_tour and is_jump(self.squares[-1], self.squares[0])

    @property
    def open_moves(self) -> tuple[Square, ...]:
        """The moves the knight could still make from its last square."""
        return tuple(s for s in landings(self.board, self.squares[-1]) if s not in self.squares)

    @property
    def outcome(self) -> str:
        """How it ended, in a few words of the notebook's language."""
        if self.is_tour:
            return tr("closed tour") if self.is_closed else tr("tour")
        if self.open_moves:
            return tr("stopped after {length} with a move still open", length=len(self))
        return tr("stuck after {length}", length=len(self))

    def grid(self) -> NDArray[np.int64]:
        """The step number on each square, from 1. Unvisited squares hold 0."""
        numbers = np.zeros((self.board.rows, self.board.cols), dtype=np.int64)
        rows, cols = np.array(self.squares).T
        numbers[rows, cols] = np.arange(1, len(self) + 1)
        return numbers

    def to_frame(self) -> "pd.DataFrame":
        """A row for each square of the walk: its `step` from 1, `row`, `col` and chess `name`."""
        import pandas as pd  # slow to load

        rows = [(step, *square, self.board.name(square)) for step, square in enumerate(self, 1)]
        return pd.DataFrame(rows, columns=["step", "row", "col", "name"])

    def scene(self) -> Scene:
        """What to draw: the walk, how it ended, and the squares it left."""
        marks: dict[Square, Mark] = {}
        if not self.is_tour and self.board.area <= 2500:
            marks = dict.fromkeys(sorted(set(self.board.squares) - set(self.squares)), UNREACHED)
        marks |= dict.fromkeys(self.open_moves, MISSED)
        return Scene(self.board, self.squares, self._caption(), marks)

    def _caption(self) -> str:
        length, area = len(self), self.board.area
        if self.is_closed:
            return tr("Closed tour: all {area:,} squares.", area=area)
        if self.is_tour:
            return tr_plural("Tour: {count:,} square.", "Tour: all {count:,} squares.", area)
        if self.open_moves:
            return tr("Stopped after {length} with a move still open, marked !", length=length)
        return tr(
            "Stuck after {length} of {area:,} squares; × marks the unreached.",
            length=length,
            area=area,
        )

    def __str__(self) -> str:
        width = len(str(len(self)))
        rows = self.grid().tolist()
        return "\n".join("  ".join(f"{step or '.':>{width}}" for step in row) for row in rows)

    def __repr__(self) -> str:
        return tr(
            "<Walk on {board} from {start}: {outcome}>",
            board=self.board,
            start=self.squares[0],
            outcome=self.outcome,
        )

    def _repr_mimebundle_(self, **_: object) -> Any:
        from knightlib.plots.pictures import picture  # matplotlib loads only for a picture

        return picture(self.scene()) | {"text/plain": repr(self)}


def scene_of(walk: Walk | IllegalWalk) -> Scene:
    if not isinstance(walk, Walk | IllegalWalk):
        message = tr(
            "This needs a Walk, not a {kind}. "
            "To make one from a list of squares, write kl.Walk(8, squares).",
            kind=type(walk).__name__,
        )
        raise TypeError(message)
    return walk.scene()


def _checked(board: Board, squares: Iterable[SquareLike]) -> tuple[Square, ...]:
    """The squares as (row, col) pairs, or IllegalWalk at the first one that is wrong."""
    path: list[Square] = []
    rows, cols = board.rows, board.cols
    seen = bytearray(board.area)
    for given in squares:
        square = row, col = as_square(given, rows)
        if not (0 <= row < rows and 0 <= col < cols):
            fault = "off the board"
        elif path and not is_jump(path[-1], square):
            fault = "illegal jump"
        elif seen[row * cols + col]:
            fault = "repeated square"
        else:
            seen[row * cols + col] = True
            path.append(square)
            continue
        raise IllegalWalk(_describe(fault, board, path, square), fault, board, path, [square])
    if not path:
        raise ValueError(tr("A walk needs at least one square: its start."))
    return tuple(path)


def _describe(fault: str, board: Board, path: list[Square], square: Square) -> str:
    where = {"step": len(path) + 1, "square": square}
    if fault == "off the board":
        return tr(
            "Off the board: step {step}, {square}, is off the {board} board.", **where, board=board
        )
    if fault == "illegal jump":
        return tr(
            "Illegal jump: step {step}, {square}, is not a knight's move from {last}.",
            **where,
            last=path[-1],
        )
    return tr(
        "Repeated square: step {step}, {square}, was visited at step {first}.",
        **where,
        first=path.index(square) + 1,
    )


def walk(
    board: BoardLike = 8,
    start: SquareLike = (0, 0),
    *,
    rule: Rule = at_random,
    order: OrderLike = "clockwise",
    seed: Seed = None,
) -> Walk:
    """Move the knight by `rule` until it has no move left.

    >>> from knightlib.rules import warnsdorff
    >>> walk(5, (0, 0), rule=warnsdorff)
    <Walk on 5×5 from (0, 0): tour>
    """
    board, seed = as_board(board), seed_number(seed)
    rule = endless_proof(as_rule(rule))
    steps = follow(rule, board, board.square(start), as_order(order), random.Random(seed))
    squares: list[Square] = []
    with progress(board.area, tr("squares")) as advance:
        while stretch := list(islice(steps, 16)):
            squares += stretch
            advance(len(stretch))
    return Walk(board, squares, seed=seed)
