"""CSV files on their way into a spreadsheet, and on their way back."""

import csv
import io
import re
from collections.abc import Iterable
from pathlib import Path

from knightlib.files.writing import write_file

DELIMITERS = "\t;|,"
# Where Excel expects semicolons it ignores our quotes, so a cell may also begin in mid-text.
FORMULA_START = re.compile(r'(?:^|(?<=[;\t\r\n]))(?=[ "]*[=+\-@])|^(?=[\t\r\n])')


def write_csv(
    path: str | Path,
    header: Iterable[object],
    rows: Iterable[Iterable[object]],
    *,
    replace: bool = False,
) -> None:
    """Write a table, or raise FileExistsError if the file is there and `replace` is not set."""
    text = io.StringIO()
    csv.writer(text).writerows([_harmless(cell) for cell in row] for row in (header, *rows))
    # Without the mark that "utf-8-sig" writes, Excel garbles accents.
    write_file(path, text.getvalue().encode("utf-8-sig", errors="replace"), replace=replace)


def read_rows(text: str) -> list[list[str]]:
    r"""The rows of a CSV, whichever of comma, semicolon, tab and bar separates its cells.

    >>> read_rows('squares;walks\n40; "1,250"')
    [['squares', 'walks'], ['40', '1,250']]
    """
    text = re.sub(r'\A"?sep=."?\n', "", text)  # a hint for Excel, not a row
    lines = re.sub(r'"[^"]*"', "", text).splitlines()
    # The one on most lines. In a tie the comma loses, as it also turns up inside numbers.
    delimiter = max(DELIMITERS, key=lambda mark: sum(mark in line for line in lines))
    try:
        rows = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
        return [[cell.strip() for cell in row] for row in rows]
    except csv.Error as error:
        raise ValueError(f"This is not a table that can be read: {error}.") from None


def _harmless(cell: object) -> object:
    """A spreadsheet runs text that starts like a formula, unless an apostrophe comes first."""
    if cell is None or isinstance(cell, int | float):
        return cell
    return FORMULA_START.sub("'", str(cell))
