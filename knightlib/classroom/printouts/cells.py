"""Cut a line of a grid into cells, whatever separators it uses."""

import re
from typing import NamedTuple, TypeAlias

# A number, a mark for an unvisited square such as ".", or "" for a cell with nothing in it.
Cell: TypeAlias = int | str

PADDING = str.maketrans(dict.fromkeys("[](){}\"'`:=$/", " "))
CELL = re.compile(r"(?i)(-?[0-9]{1,9})\.?|\.{0,2}|-+|_+|none|null|nil|nan?")  # 7. is NumPy's 7.0
THREE_CELLS = re.compile(r"[|\[ ]*+(?:(?:-?[0-9]++|[._])[][ ,;|\t]++){2}-?[0-9._]")
A_WORD = re.compile(r"[^\W\d_]{2}")
VARIABLE = re.compile(r"= ?(?=[\[{])")


class Line(NamedTuple):
    text: str
    place: int
    cells: list[Cell]  # the longest run of them between words
    filled: tuple[int, ...]  # which of those are not empty
    size: int  # how many cells are filled, on the whole line
    numbers: list[int]
    words: list[str]  # an empty one stands for a prompt


def lines_of(text: str) -> list[Line]:
    """Every line that is not blank."""
    lines = [line.strip(" ") for line in text.split("\n")]
    return [_line(line, place) for place, line in enumerate(lines) if line]


def after_prompt(text: str) -> str:
    """The line without a prompt that ended with no new line, or a label such as "Row 3:"."""
    before, colon, after = VARIABLE.sub(":", text).rpartition(":")
    is_summary = THREE_CELLS.match(before) and not THREE_CELLS.match(after)  # "9 2 5 Moves: 12"
    return after if colon and A_WORD.search(before) and not is_summary else text


def _line(text: str, place: int) -> Line:
    row = after_prompt(text)
    words = [] if row == text else [""]
    # A bar at either end is a border, where a comma would leave an empty cell.
    pieces = re.split(r"[,;|&\t]", row.removeprefix("|").removesuffix("|").translate(PADDING))
    runs: list[list[Cell]] = [[]]
    for token in (token for piece in pieces for token in piece.split() or [""]):
        if match := CELL.fullmatch(token):
            runs[-1].append(int(match[1]) if match[1] else token)
        else:
            runs.append([])
            words.append(token)
    cells = max(runs, key=lambda run: (len(run) - run.count(""), len(run)))
    filled = tuple(i for i, cell in enumerate(cells) if cell != "")
    every = [cell for run in runs for cell in run if cell != ""]
    numbers = [cell for cell in every if isinstance(cell, int)]
    return Line(text, place, cells, filled, len(every), numbers, words)
