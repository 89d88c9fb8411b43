"""The ways to turn or flip a board onto itself."""

from dataclasses import dataclass, field

from knightlib.board import (
    Board,
    BoardLike,
    Order,
    OrderLike,
    Square,
    SquareLike,
    as_board,
    as_order,
)
from knightlib.position import Rule
from knightlib.rules import warnsdorff
from knightlib.support.arguments import Seed, seed_number
from knightlib.support.translation import tr
from knightlib.walks import Walk, walk

# Swap row and column, or don't; then reverse the rows, the columns, both or neither.
_RECIPES = {
    "identity": (False, False, False),
    "quarter turn right": (True, False, True),
    "half turn": (False, True, True),
    "quarter turn left": (True, True, False),
    "flip top-bottom": (False, True, False),
    "flip left-right": (False, False, True),
    "flip on main diagonal": (True, False, False),
    "flip on other diagonal": (True, True, True),
}


@dataclass(frozen=True)
class Symmetry:
    """One way to turn or flip a board. It maps squares, walks and move orders."""

    name: str
    board: Board = field(repr=False)

    def square(self, square: SquareLike) -> Square:
        """Where a square ends up."""
        return self._map(self.board.square(square), self.board.rows - 1, self.board.cols - 1)

    def walk(self, original: Walk) -> Walk:
        """The walk with every square mapped."""
        if not isinstance(original, Walk) or original.board != self.board:
            raise ValueError(
                tr(
                    "This symmetry maps walks on {board}, not {value!r}.",
                    board=self.board,
                    value=original,
                )
            )
        return Walk(self.board, map(self.square, original.squares))

    def order(self, order: OrderLike) -> Order:
        """The move order with every jump mapped."""
        return tuple(self._map(jump, 0, 0) for jump in as_order(order))

    def _map(self, pair: tuple[int, int], last_row: int, last_col: int) -> tuple[int, int]:
        swap, reverse_rows, reverse_cols = _RECIPES[self.name]
        row, col = pair[::-1] if swap else pair
        return (last_row - row if reverse_rows else row), (last_col - col if reverse_cols else col)


def symmetries(board: BoardLike = 8) -> dict[str, Symmetry]:
    """A board's symmetries by name: eight for a square, four for a rectangle.

    >>> symmetries(5)["flip top-bottom"].square((4, 2))
    (0, 2)
    """
    board = as_board(board)
    return {
        name: Symmetry(name, board)
        for name, (swap, _, _) in _RECIPES.items()
        if board.rows == board.cols or not swap
    }


def symmetric_squares(board: Board, square: Square) -> list[Square]:
    """Everywhere the symmetries can take a square, itself included."""
    return sorted({symmetry.square(square) for symmetry in symmetries(board).values()})


def start_classes(board: BoardLike = 8) -> list[list[Square]]:
    """The squares, in groups that are the same start but for a turn or a flip.

    >>> len(start_classes(8))
    10
    """
    board = as_board(board)
    quarter = [s for s in board.squares if 2 * s[0] < board.rows and 2 * s[1] < board.cols]
    groups = [symmetric_squares(board, square) for square in quarter]
    return [group for square, group in zip(quarter, groups, strict=True) if group[0] == square]


def repair_by_symmetry(
    board: BoardLike = 8,
    start: SquareLike = (0, 0),
    *,
    rule: Rule = warnsdorff,
    order: OrderLike = "clockwise",
    seed: Seed = None,
) -> Walk:
    """A tour from `start`, made by running the rule from a symmetric start and mapping it back.

    If the rule fails from them all, this is the longest of those walks: ask `.is_tour`.

    >>> repair_by_symmetry(5, (4, 2)).is_tour
    True
    """
    board, order, seed = as_board(board), as_order(order), seed_number(seed)
    start = board.square(start)
    candidates = []
    for other in sorted(symmetric_squares(board, start), key=lambda square: square != start):
        back = next(s for s in symmetries(board).values() if s.square(other) == start)
        candidates.append(back.walk(walk(board, other, rule=rule, order=order, seed=seed)))
        if candidates[-1].is_tour:
            break
    return max(candidates, key=len)
