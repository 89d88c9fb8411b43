"""A table with headings: cut a line into cells, and find the column that the user names."""

import re

from knightlib.classroom.printouts.layout import Column, Declined
from knightlib.files.tables import read_rows
from knightlib.support.arguments import whole_number
from knightlib.support.translation import tr

SEPARATOR = re.compile(r"[,;|\t]")
NOT_A_HEADING = re.compile(r"-?[0-9.]+|\W{2,}|[^\w#%]")
PAIR = re.compile(r"\([^()]*\)")


def checked_column(column: Column | None) -> Column | None:
    if column is None or isinstance(column, str):
        return column
    return whole_number(column, "column", least=1)


def cells_of(line: str) -> list[str]:
    """A pair in brackets stays in one cell, with a colon for its comma.

    >>> cells_of("1 (0, 7) 36"), cells_of("| Walk | Squares reached |")
    (['1', '(0:7)', '36'], ['Walk', 'Squares reached'])
    """
    line = PAIR.sub(lambda pair: re.sub("[,; ]+", ":", pair[0]), line).strip("| ")
    return read_rows(line)[0] if SEPARATOR.search(line) else line.split(" ")


def headings_over(row: str, line: str) -> list[str]:
    """The cells of `line`, if it could be the headings of `row`."""
    names, cells = cells_of(line), cells_of(row)
    if any(map(NOT_A_HEADING.fullmatch, names)):
        return []
    if cells[0] == "0" and len(names) == len(cells) - 1:
        names.insert(0, "")  # pandas numbers the rows, and gives that column no heading
    return names if len(names) == len(cells) else []


def find_column(lines: list[str], column: Column) -> tuple[int, list[str], int]:
    """Where the table's rows begin, its headings, and the column's place among them."""
    if isinstance(column, int):
        return _by_place(lines, column)
    for top in range(1, len(lines)):
        if column.casefold() in lines[top - 1].casefold():
            names = headings_over(lines[top], lines[top - 1])
            folded = [name.casefold() for name in names]
            if column.casefold() in folded:
                return top, names, folded.index(column.casefold())
    raise Declined(tr("No table here has a column headed {column!r}.", column=column))


def _by_place(lines: list[str], column: int) -> tuple[int, list[str], int]:
    for top, line in enumerate(lines):
        cells = cells_of(line)
        if len(cells) >= column and re.search("[0-9]", cells[column - 1]):
            names = headings_over(line, lines[top - 1]) if top else []
            return top, names or [""] * len(cells), column - 1
    raise Declined(
        tr("No table here has a column {column}. They are counted from 1.", column=column)
    )


def without_rules(lines: list[str]) -> list[str]:
    return [line for line in lines if re.search(r"\w", line)]


def only_column(lines: list[str], column: Column) -> str:
    """The text with nothing left of its table's rows but one cell of each."""
    lines = without_rules(lines)
    top, names, place = find_column(lines, column)
    rows = [(line, cells_of(line)) for line in lines[top:]]
    kept = [cells[place] if len(cells) == len(names) else line for line, cells in rows]
    return "\n".join(kept).replace(":", ", ")
