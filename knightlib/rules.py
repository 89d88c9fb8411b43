"""Rules: plain functions from a position to one of its moves.

`min` returns the first of equals, so any tie that a rule leaves follows the move order.
"""

from knightlib.board import Square, landings
from knightlib.position import Position

__all__ = ["as_printed", "at_random", "fixed_table", "pohl", "random_ties", "roth", "warnsdorff"]


def at_random(position: Position) -> Square:
    """Any legal move, each as likely as the others."""
    return position.rng.choice(position.moves)


def warnsdorff(position: Position) -> Square:
    """The move with the fewest onward moves."""
    return min(position.moves, key=position.onward)


def random_ties(position: Position) -> Square:
    """Warnsdorff's rule, with ties settled by chance."""
    return position.rng.choice(_ties(position))


def pohl(position: Position) -> Square:
    """Warnsdorff's rule, with ties settled by the fewest onward moves one jump further.

    It is a variant of Pohl's tie-break, which adds those counts up.
    """

    def fewest_after(move: Square) -> int:
        return min(map(position.onward, position.moves_from(move)), default=0)

    ties = _ties(position)
    return ties[0] if len(ties) == 1 else min(ties, key=fewest_after)


def roth(position: Position) -> Square:
    """Warnsdorff's rule, with ties settled by the greatest distance from the centre."""
    middle_row, middle_col = (position.board.rows - 1) / 2, (position.board.cols - 1) / 2
    return max(_ties(position), key=lambda s: (s[0] - middle_row) ** 2 + (s[1] - middle_col) ** 2)


def fixed_table(position: Position) -> Square:
    """The move with the fewest neighbours on the empty board."""
    return min(position.moves, key=lambda move: len(landings(position.board, move)))


def as_printed(position: Position) -> Square:
    """The greedy article's listing with its mistake left in, but stopping at a dead end.

    Its table starts at 0, except on the middle row and column of an odd board.
    """
    board = position.board

    def table_entry(move: Square) -> int:
        neighbours = len(landings(board, move))
        on_middle_line = 2 * move[0] + 1 == board.rows or 2 * move[1] + 1 == board.cols
        visited_neighbours = neighbours - position.onward(move)
        return (neighbours if on_middle_line else 0) - visited_neighbours

    return min(position.moves, key=table_entry)


def _ties(position: Position) -> list[Square]:
    """The moves that share the fewest onward moves."""
    fewest = min(map(position.onward, position.moves))
    return [move for move in position.moves if position.onward(move) == fewest]
