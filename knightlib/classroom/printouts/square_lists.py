"""Place a list of chess names or coordinate pairs on a board."""

import re
from dataclasses import replace
from itertools import dropwhile, pairwise
from math import isqrt

from knightlib.board import Board, Square, is_jump
from knightlib.classroom.printouts.labels import MISSING
from knightlib.classroom.printouts.layout import Printout, Reading
from knightlib.classroom.printouts.mentions import SquareList
from knightlib.classroom.printouts.notations import NAMES, count_jumps
from knightlib.classroom.printouts.numbering import Walks, board_of, judged
from knightlib.classroom.printouts.stated_start import doubt_about_start
from knightlib.files.text import quoted
from knightlib.support.translation import later, tr

ROW = re.compile(r"(?i)(?<![a-z])(?:row|fila)s?(?![a-z])")
COLUMN = re.compile(r"(?i)(?<![a-z])col(?:umna?)?s?(?![a-z])")


def read_list(found: SquareList, printout: Printout) -> Reading[Walks]:
    """The walk in a list that names each square once."""
    if squares_of_moves(found.squares) and not printout.is_named:
        raise found.declined(tr("Most squares come twice, as they do in a table of moves."))
    return placed(found, printout)


def placed(found: SquareList, printout: Printout) -> Reading[Walks]:
    """For pairs, the printout's `first` is the number of the first row and column."""
    if found.doubt:
        raise found.declined(found.doubt)
    if broken := [line for line in found.skipped if _lacks_a_number(line)]:
        why = tr(
            "The line {line} lacks a number. Complete it, or delete it.", line=quoted(broken[0])
        )
        raise found.declined(why)
    place = _place_names if found.notation is NAMES else _place_pairs
    board, squares, how = place(found, printout)
    if why := doubt_about_start(found.above, found.skipped, board, squares):
        raise found.declined(why)
    if printout.board:
        size = tr("The board is {board}, as given.", board=board)
    else:
        size = tr(
            "The board is {board}, judging by the squares (if not, give its size).", board=board
        )
    assumed = [size, how, *found.notes]
    numbers = found.numbers if len(found.numbers) == len(squares) else range(1, len(squares) + 1)
    if len(squares) == board.area + 1 and squares[0] == squares[-1] and is_jump(*squares[-2:]):
        squares = squares[:-1]
        assumed.append(tr("The start is repeated at the end to close the tour."))
    reading = judged(board, list(zip(numbers, squares, strict=False)), min(1, *numbers), *assumed)
    return replace(reading, skipped=found.skipped, line=found.lines[0])


def _lacks_a_number(line: str) -> bool:
    """Whether a line is a pair with a gap, or with a spreadsheet's error in place of a number."""
    cells = re.split("[,;\t]", line)
    gaps = [cell for cell in cells if not cell.strip() or MISSING.fullmatch(cell)]
    numbers = [cell for cell in cells if cell.strip().isdecimal()]
    return len(gaps) == 1 and len(numbers) == 1 and len(cells) == 2


def _place_names(found: SquareList, printout: Printout) -> tuple[Board, list[Square], str]:
    board = printout.board or _likely_board([(rank - 1, file) for rank, file in found.squares])
    squares = [(board.rows - rank, file) for rank, file in found.squares]
    return board, squares, tr("Squares are chess names, with a1 at the bottom left.")


def _place_pairs(found: SquareList, printout: Printout) -> tuple[Board, list[Square], str]:
    pairs, how = found.squares, later("Pairs are (row, column), counted from {first}.")
    if _column_comes_first(found.before):
        pairs = [(row, col) for col, row in pairs]
        how = later("Pairs are (column, row), as the text says, counted from {first}.")
    first = _first_coordinate(pairs, printout.board) if printout.first is None else printout.first
    if first is None:
        why = tr(
            "These pairs could count rows and columns from 0 or from 1. Say which they count from."
        )
        raise found.declined(why, in_python=tr("Add first=0 or first=1."))
    squares = [(row - first, col - first) for row, col in pairs]
    board = printout.board or _likely_board(squares)
    return board, squares, tr(how, first=first)


def _column_comes_first(before: str) -> bool:
    """What the first pair's own line says, or else the heading above it."""
    for line in reversed(before.split("\n")):
        row, column = ROW.search(line), COLUMN.search(line)
        if row and column:
            return column.start() < row.start()
    return False


def squares_of_moves(squares: list[Square]) -> list[Square]:
    """Turn moves, such as a1-b3 b3-c5, into squares. There are none if these are not moves."""
    # A first move from the start to itself only puts the knight down.
    squares = squares[:1] + list(dropwhile(lambda square: square == squares[0], squares))
    if len(squares) < 4:
        return []
    for width in 4, 3, 2:  # a table may name more squares after each move
        moves = [squares[i : i + 2] for i in range(0, len(squares), width)]
        joins = [one[-1] == other[0] for one, other in pairwise(moves)]
        if sum(joins) >= max(2 * width - 3, len(joins) / 2):
            path = moves[0]
            for move, is_joined in zip(moves[1:], joins, strict=True):
                path += move[1:] if is_joined else move
            return path
    return []


def are_grid_rows(pairs: list[Square]) -> bool:
    """Whether these hold each step number once and make no jump, like a grid of two columns."""
    steps = sorted(number for pair in pairs for number in pair if number > 0)
    return len(pairs) > 2 and steps == list(range(1, len(steps) + 1)) and not count_jumps(pairs)


def _toured_board(squares: list[Square]) -> Board | None:
    """The board that these squares would be a tour of, forgiving a mistake or two."""
    side = isqrt(len(squares))
    reach = [max(axis) + 1 for axis in zip(*squares, strict=True)]
    for rows, cols in (side, side), reach:
        can_be_toured = min(rows, cols) >= 3 and rows * cols >= 12
        extra = len(squares) - rows * cols  # a closed tour may list its start again
        if can_be_toured and extra in (0, 1):
            board = board_of(rows, cols)
            if sum(square not in board for square in squares) <= min(2, board.area // 25):
                return board
    return None


def _likely_board(squares: list[Square]) -> Board:
    """The board toured; else a chessboard, unless the walk outgrows it or crowds a smaller one."""
    side = max(map(max, squares)) + 1
    is_crowded = side >= 4 and len(squares) > side**2 / 2
    if not is_crowded:
        side = max(side, 8)
    return _toured_board(squares) or board_of(side, side)


def _first_coordinate(squares: list[Square], board: Board | None) -> int | None:
    """Whether rows and columns count from 0 or from 1: whichever keeps the walk on the board."""
    shifted = [(row - 1, col - 1) for row, col in squares]
    board = board or _toured_board(squares) or _toured_board(shifted)
    if board is None and min(map(min, squares)) <= 0:
        return 0
    board = board or _likely_board(shifted)
    from_zero, from_one = (sum(s not in board for s in each) for each in (squares, shifted))
    if from_zero == from_one:
        return None
    return 0 if from_zero < from_one else 1
