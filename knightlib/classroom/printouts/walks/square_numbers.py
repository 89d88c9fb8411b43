"""One number for each square, counted along the rows, as a graph numbers its nodes.

    0 6 8 1 7 9 2 11 5 3 10 4

A grid on one line looks the same. So unless the layout is named, only a whole tour is read.
"""

import re
from dataclasses import replace
from itertools import pairwise
from math import isqrt

from knightlib.board import MAX_SIDE, Board, is_jump
from knightlib.classroom.printouts.cells import after_prompt
from knightlib.classroom.printouts.layout import Declined, Printout, Reading, with_numbers
from knightlib.classroom.printouts.numbering import PrintedWalk, Walks, judged
from knightlib.classroom.printouts.stated_start import doubt_about_start
from knightlib.support.translation import later, tr

NUMBERS = re.compile(r"[\[({ ]*+(?:[0-9]{1,9}+[-\s,;>→\])}.]*+)++")
SINGLE_NUMBERS = later(
    "This is a list of single numbers, which may be steps or numbered squares. Give a grid with "
    'one row on each line, or name the layout, as in layout="square_numbers".'
)
UNCLEAR = later(
    "These numbers fit more than one board or numbering. Give the size and the first number."
)


def read(printout: Printout) -> Reading[Walks]:
    rows = {line: _without_title(line) for line in printout.lines}
    used = [line for line in printout.lines if NUMBERS.fullmatch(rows[line])]
    numbers = [int(number) for line in used for number in re.findall("[0-9]+", rows[line])]
    if len(set(numbers)) < (1 if printout.is_named else 8):
        raise Declined()
    ways = [(board, first) for board in _boards(numbers, printout) for first in _firsts(printout)]
    if not printout.is_named:
        ways = [way for way in ways if _begins_like_a_tour(numbers, *way)]
    readings = [_read(numbers, board, first) for board, first in ways]
    legal = [reading for reading in readings if isinstance(reading.value[0], PrintedWalk)]
    if not legal and not printout.is_named:
        raise Declined(tr(SINGLE_NUMBERS), size=1)
    most = max(reading.evidence for reading in legal or readings)
    best, *rivals = [reading for reading in legal or readings if reading.evidence == most]
    if rivals:
        raise Declined(tr(UNCLEAR), used[0], 2, tr("Add them like this: board=8, first=0."))
    skipped = with_numbers(line for line in rows if not NUMBERS.fullmatch(rows[line]))
    walk = best.value[0]
    if walk.squares and (why := doubt_about_start("", skipped, walk.board, list(walk.squares))):
        raise Declined(why, used[0], len(numbers))
    return replace(best, skipped=skipped, line=used[0])


def _without_title(line: str) -> str:
    """A title comes before several numbers. With only one, the line is a setting: "Seed: 7"."""
    rest = after_prompt(line)
    return rest if re.search("[0-9][^0-9]+[0-9]", rest) else line


def _firsts(printout: Printout) -> list[int]:
    return [0, 1] if printout.first is None else [printout.first]


def _boards(numbers: list[int], printout: Printout) -> list[Board]:
    """Those that the numbers would fill, or else a square board that holds them."""
    if printout.board:
        return [printout.board]
    area, side = len(numbers), max(8, isqrt(max(*numbers, 1) - 1) + 1)
    shapes = [(rows, area // rows) for rows in range(3, area // 3 + 1) if area % rows == 0]
    boards = [Board(*shape) for shape in shapes if max(shape) <= MAX_SIDE and max(numbers) <= area]
    return boards or [Board(min(side, MAX_SIDE))]


def _begins_like_a_tour(numbers: list[int], board: Board, first: int) -> bool:
    squares = [divmod(number - first, board.cols) for number in numbers[:20]]
    return len(numbers) == board.area and all(is_jump(a, b) for a, b in pairwise(squares))


def _read(numbers: list[int], board: Board, first: int) -> Reading[Walks]:
    squares = [divmod(number - first, board.cols) for number in numbers]
    size = tr("The board is {board}.", board=board)
    numbering = tr("Squares are numbered along the rows, from {first}.", first=first)
    return judged(board, list(enumerate(squares, start=1)), 1, size, numbering)
