"""Cut a text into lines of cells, whatever separators and borders it uses."""

import re
from dataclasses import dataclass
from typing import TypeAlias

from knightlib.board import MAX_SIDE
from knightlib.printouts.numbering import TOO_BIG, UnreadableWalk

# A number, a mark for an unvisited square such as ".", or "" for a cell with nothing in it.
Cell: TypeAlias = int | str

PADDING = str.maketrans(dict.fromkeys("[](){}\"'`:=$/", " "))
NUMBER = re.compile(r"(-?[0-9]{1,9})\.?")  # NumPy prints 7.0 as 7.
FLOAT = re.compile(r"(?<![\w.])[0-9]{1,9}(?:\.0+|(?:\.[0-9]+)?[eE]\+0?[0-6])(?![\w.])")
MARK = re.compile(r"\.{1,2}|-+|_+|none|null|nil|nan?", re.IGNORECASE)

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
]
INNER_LIST = re.compile(r"([\[{(])([^\[\]{}()]*+)[\]})](\s*+[,;]?\s*+(?=[\[{(])| ?[,;])?")


@dataclass
class Line:
    """The longest run of cells on a line, with the words and how many other cells are around it."""

    text: str
    cells: list[Cell]
    words: list[str]
    other_cells: int
    place: int

    @property
    def filled(self) -> tuple[int, ...]:
        """The places of the cells that are not empty."""
        return tuple(i for i, cell in enumerate(self.cells) if cell != "")

    @property
    def numbers(self) -> list[int]:
        return [cell for cell in self.cells if isinstance(cell, int)]


def without_floats(text: str) -> str:
    """The text with whole numbers such as 7.0 and 1.2E+01 written as 7 and 12."""
    return FLOAT.sub(lambda match: repr(float(match[0])).removesuffix(".0"), text)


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
    return f"[{inside}]" + ("\n" if match[3] is not None else "")


def _line(text: str, place: int) -> Line:
    # A prompt that ended without a new line, or a label such as "Row 3:", is not part of a row.
    before, colon, after = text.rpartition(":")
    prompted = bool(colon and re.search(r"[^\W\d_]{2}", before))
    pieces = re.split(r"[,;|&\t]", (after if prompted else text).translate(PADDING))
    # A bar at either end is a border, where a comma would leave an empty cell.
    pieces = pieces[text.startswith("|") and not prompted : len(pieces) - text.endswith("|")]
    runs: list[list[Cell]] = [[]]
    words = [before] * prompted
    for piece in pieces:
        for token in piece.split() or [""]:
            if (cell := _cell(token)) is None:
                runs.append([])
                words.append(token)
            else:
                runs[-1].append(cell)
    sizes = [len(run) - run.count("") for run in runs]
    if max(sizes) > MAX_SIDE + 2:  # two more for labels
        raise UnreadableWalk(TOO_BIG)
    longest = max(runs, key=lambda run: (len(run) - run.count(""), len(run)))
    return Line(text, longest, words, sum(sizes) - max(sizes), place)


def _cell(token: str) -> Cell | None:
    """The cell that a token stands for, or None if it is a word."""
    if match := NUMBER.fullmatch(token):
        return int(match[1])
    return token if not token or MARK.fullmatch(token) else None
