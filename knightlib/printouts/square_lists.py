"""Place a list of chess names or coordinate pairs on a board."""

from itertools import pairwise
from math import isqrt

from knightlib.board import Board, Square, is_jump
from knightlib.printouts.mentions import SquareList
from knightlib.printouts.numbering import Reading, UnreadableWalk, board_of, judged


def read_list(found: SquareList, board: Board | None, first: int | None) -> Reading:
    """The walk in a list. For pairs, `first` is the number of the first row and column."""
    if found.doubt:
        raise UnreadableWalk(found.doubt)
    squares = _without_overlaps(found.squares)
    numbers = found.numbers if len(found.numbers) == len(squares) else range(1, len(squares) + 1)
    reason = "as given" if board else "judging by the squares (if not, give its size)"
    if found.are_names:
        board = board or _likely_board([(rank - 1, file) for rank, file in squares])
        squares = [(board.rows - rank, file) for rank, file in squares]
        reading = "Squares are chess names, with a1 at the bottom left."
    else:
        first = _first_coordinate(squares, board) if first is None else first
        squares = [(row - first, col - first) for row, col in squares]
        board = board or _likely_board(squares)
        reading = f"Pairs are (row, column), counted from {first}."
    assumed = [f"The board is {board}, {reason}.", reading, *found.notes]
    if len(squares) == board.area + 1 and squares[0] == squares[-1] and is_jump(*squares[-2:]):
        squares = squares[:-1]
        assumed.append("The start is repeated at the end to close the tour.")
    return judged(board, list(zip(numbers, squares, strict=False)), min(1, *numbers), *assumed)


def _without_overlaps(squares: list[Square]) -> list[Square]:
    """Turn moves, such as a1-b3 b3-c5, into squares. A table may name more after each move."""
    for width in 4, 3, 2:
        moves = [squares[i : i + 2] for i in range(0, len(squares), width)]
        joins = [a[-1] == b[0] for a, b in pairwise(moves)]
        if len(squares) > 3 and sum(joins) >= max(2 * width - 3, len(joins) / 2):
            return [s for move, join in zip(moves, [0, *joins], strict=True) for s in move[join:]]
    return squares


def _toured_board(squares: list[Square]) -> Board | None:
    """The board that these squares would be a tour of, forgiving a slip or two."""
    side = isqrt(len(squares))
    reach = [max(axis) + 1 for axis in zip(*squares, strict=True)]
    for rows, cols in (side, side), reach:
        # A closed tour may list one square more than the board has.
        if min(rows, cols) >= 3 and rows * cols >= 12 and len(squares) - rows * cols in (0, 1):
            board = board_of(rows, cols)
            if sum(square not in board for square in squares) <= min(2, board.area // 25):
                return board
    return None


def _likely_board(squares: list[Square]) -> Board:
    """The board toured; else a chessboard, unless the walk outgrows it or crowds a smaller one."""
    side = max(map(max, squares)) + 1
    side = side if side >= 4 and len(squares) > side**2 / 2 else max(side, 8)
    return _toured_board(squares) or board_of(side, side)


def _first_coordinate(squares: list[Square], board: Board | None) -> int:
    """Whether rows and columns count from 0 or from 1: whichever keeps the walk on the board."""
    shifted = [(row - 1, col - 1) for row, col in squares]
    board = board or _toured_board(squares) or _toured_board(shifted)
    if board is None and min(map(min, squares)) <= 0:
        return 0
    board = board or _likely_board(shifted)
    from_zero, from_one = (sum(s not in board for s in each) for each in (squares, shifted))
    if from_zero == from_one:
        raise UnreadableWalk(
            "These pairs could count rows and columns from 0 or from 1. Say which they count from.",
            in_python="Add first=0 or first=1.",
        )
    return 0 if from_zero < from_one else 1
