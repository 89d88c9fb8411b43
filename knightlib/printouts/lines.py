"""Cut a text into lines of cells, whatever separators and borders it uses."""

import re
from typing import NamedTuple, TypeAlias

from knightlib.board import MAX_SIDE
from knightlib.printouts.numbering import TOO_BIG, UnreadableWalk

# A number, a mark for an unvisited square such as ".", or "" for a cell with nothing in it.
Cell: TypeAlias = int | str

PADDING = str.maketrans(dict.fromkeys("[](){}\"'`:=$/", " "))
CELL = re.compile(r"(?i)(-?[0-9]{1,9})\.?|\.{0,2}|-+|_+|none|null|nil|nan?")  # 7. is NumPy's 7.0
ROW_START = re.compile(r"[|\[ ]*+(?:(?:-?[0-9]++|[._])[][ ,;|\t]++){2}-?[0-9._]")

# Each pattern and its replacement, to bring tables in other languages to one row per line.
TABLE_MARKUP = [
    (r"</t[dh]>\s*", "|"),  # HTML
    (r"<tr\b[^<>]*>\s*", "\n|"),
    (r"</?[a-z]+\b[^<>\n]*>|&nbsp;", " "),
    (r"\\\\", "\n"),  # LaTeX
    (r"\\[a-z]+", " "),
    (r"\*\*(?=[0-9])|(?<=[0-9])\*\*", ""),  # Markdown's bold, empty headings and rules
    (r"(?:\A|(?<=[^-+| ]\n)|(?<=\A\n))\|[ |]+\n(?=\| ?:?-[-:| ]*\n)", ""),
    (r"(?m)^(?=.*:)[-:| ]+$", ""),
    (r"(?m)^ ?- (?=\[)", ""),  # a bullet before a row
    (r"= ?(?=[\[{])", ":"),  # a variable's name
]
INNER_LIST = re.compile(r"([\[{(])([^\[\]{}()]*+)[\]})](\s*+[,;]?\s*+(?=[\[{(])| ?[,;])?")


class Line(NamedTuple):
    text: str
    place: int
    cells: list[Cell]  # the longest run of them between words
    filled: tuple[int, ...]  # which of those are not empty
    size: int  # how many cells are filled, on the whole line
    numbers: list[int]
    words: list[str]


def lines_of(text: str) -> list[Line]:
    """Every line that is not blank. A nested list gives a line for each inner list."""
    for pattern, replacement in TABLE_MARKUP:
        text = re.sub(pattern, replacement, text)
    nested = re.search(r"[\[{(]\s*[\[{(]", text) is not None
    text = INNER_LIST.sub(lambda match: _as_row(match, nested), text)
    lines = [line.strip(" ") for line in text.split("\n")]
    return [_line(line, place) for place, line in enumerate(lines) if line]


def _as_row(match: re.Match[str], nested: bool) -> str:
    inside = match[2]
    if len(inside.replace(",", " ").split()) < 2 or re.match(r"\s*[a-zA-Z]{5}", inside):
        return match[0]  # brackets round one cell, a label or a remark
    if ";" in inside and len(inside.partition(";")[0].replace(",", " ").split()) > 1:
        return re.sub(r";\s*", "\n", inside)  # MATLAB ends each row with a semicolon
    if nested:
        inside = " ".join(inside.split())  # a long row may have been wrapped
    return f"[{inside}]" + ("" if match[3] is None else "\n" * max(1, match[3].count("\n")))


def _line(text: str, place: int) -> Line:
    # A prompt that ended without a new line, or a label such as "Row 3:", is not part of a row.
    before, colon, after = text.rpartition(":")
    is_summary = ROW_START.match(before) and not ROW_START.match(after)  # as in "9 2 5 Moves: 12"
    prompted = bool(colon and re.search(r"[^\W\d_]{2}", before) and not is_summary)
    pieces = re.split(r"[,;|&\t]", (after if prompted else text).translate(PADDING))
    # A bar at either end is a border, where a comma would leave an empty cell.
    pieces = pieces[text.startswith("|") and not prompted : len(pieces) - text.endswith("|")]
    runs: list[list[Cell]] = [[]]
    words = [""] * prompted  # a word, though not one to weigh or to quote
    for token in (token for piece in pieces for token in piece.split() or [""]):
        if match := CELL.fullmatch(token):
            runs[-1].append(int(match[1]) if match[1] else token)
        else:
            runs.append([])
            words.append(token)
    cells = max(runs, key=lambda run: (len(run) - run.count(""), len(run)))
    filled = tuple(i for i, cell in enumerate(cells) if cell != "")
    if len(filled) > MAX_SIDE + 2:  # two more for labels
        raise UnreadableWalk(TOO_BIG)
    every = [cell for run in runs for cell in run if cell != ""]
    numbers = [cell for cell in every if isinstance(cell, int)]
    return Line(text, place, cells, filled, len(every), numbers, words)
