"""A message may give a walk's start in its own way, and the list may then leave it out.

Row: 0
Column: 0
(1, 2) (2, 4) (3, 6)
"""

import re
from itertools import product

from knightlib.board import Board, Square, file_number, is_jump
from knightlib.classroom.printouts.labels import START
from knightlib.files.text import quoted
from knightlib.support.translation import tr

# Between a label and its value: the rest of a prompt, or a small word.
IS = r"(?:[^:=?\n]{0,40}[:=?]\s*| (?:at|on|from|en|desde) | )"
N = r"([0-9]{1,9})\b"
ROW = re.compile(rf"(?i)(?<![a-z])(?:row|fila|x)\b{IS}{N}")
COLUMN = re.compile(rf"(?i)(?<![a-z])(?:col|columna?|y)\b{IS}{N}")
PAIR = re.compile(rf"(?i){START}{IS}[(\[]?{N}[ ,;]+{N}")
NAME = re.compile(rf"(?i){START}{IS}([a-z]){N}")
NUMBER = re.compile(rf"(?im){START}(?: square)?:? {N}$")
PLACE = re.compile(rf"(?i){START}[^\n]{{0,40}}?\b(?:(corner|esquina)|cent[er]{{2}}|centro|middle)")


def doubt_about_start(above: str, skipped: list[str], board: Board, squares: list[Square]) -> str:
    """Why the list may lack its start, if the messages `above` it or the `skipped` ones say so."""
    if len(set(squares)) >= board.area:
        return ""
    text = "\n".join([above, *(line for line in skipped if re.search(START, line.lower()))])
    stated, starts = _stated_start(text, board)
    left_out = [start for start in starts - set(squares) if start in board]
    could_lead_in = any(is_jump(start, squares[0]) for start in left_out)
    if not stated or (squares[0] in starts and not could_lead_in):
        return ""
    line = text[: stated.end()].rpartition("\n")[2] + text[stated.end() :].partition("\n")[0]
    return tr(
        "The line {line} gives a start that may be missing from the list. "
        "Make the start the list's first square, and delete that line.",
        line=quoted(line.strip()),
    )


def _stated_start(text: str, board: Board) -> tuple[re.Match[str] | None, set[Square]]:
    """The words that give the start, and every square that they could mean."""
    if pair := PAIR.search(text):
        return pair, _meanings(int(pair[1]), int(pair[2]), board)
    row, column = ROW.search(text), COLUMN.search(text)
    if row and column:
        return row, _meanings(int(row[1]), int(column[1]), board)
    if name := NAME.search(text):
        return name, {(board.rows - int(name[2]), file_number(name[1]))}
    if number := NUMBER.search(text):
        return number, {divmod(int(number[1]) - first, board.cols) for first in (0, 1)}
    place = PLACE.search(text)
    corners = set(product((0, board.rows - 1), (0, board.cols - 1)))
    return place, corners if place and place[1] else set()


def _meanings(one: int, other: int, board: Board) -> set[Square]:
    """They may count from 0 or 1, come in either order, and count rows from the bottom."""
    from_top = {(one, other), (one - 1, other - 1), (other, one), (other - 1, one - 1)}
    return from_top | {(board.rows - 1 - row, col) for row, col in from_top}
