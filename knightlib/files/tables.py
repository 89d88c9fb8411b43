"""Tables on their way into a spreadsheet, and on their way back."""

import csv
import io
import re
from collections.abc import Iterable
from pathlib import Path

from knightlib.files.writing import write_file
from knightlib.support.translation import tr

DELIMITERS = "\t;|,"
HINT = re.compile(r'\A"?sep=."?\r?\n')  # for Excel, and not a row
# Where Excel expects semicolons it ignores our quotes, so a cell may also begin in mid-text.
# There only a call is guarded, as in ";=HYPERLINK(", and a sentence is left as it is.
FORMULA_START = re.compile(
    r'^(?=[ "]*[=+\-@])|(?<=[;\t\r\n])(?="*(?:=[^;\t\r\n]*?|[+\-@][^\s;]*?)\w[(|])'
)


def write_csv(
    path: str | Path,
    header: Iterable[object],
    rows: Iterable[Iterable[object]],
    *,
    replace: bool = False,
) -> None:
    """Write a table, or raise FileExistsError if the file is there and `replace` is not set."""
    write_file(path, csv_bytes([header, *rows]), replace=replace)


def csv_bytes(rows: Iterable[Iterable[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows([_harmless(cell) for cell in row] for row in rows)
    # Without the mark that "utf-8-sig" writes, Excel garbles accents.
    return text.getvalue().encode("utf-8-sig", errors="replace")


def read_rows(text: str) -> list[list[str]]:
    r"""The rows of a CSV, whichever of comma, semicolon, tab and bar separates its cells.

    >>> read_rows('squares;walks\n40; "1,250"')
    [['squares', 'walks'], ['40', '1,250']]
    """
    text, delimiter = HINT.sub("", text), delimiter_of(text)
    try:
        rows = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
        return [[cell.strip() for cell in row] for row in rows]
    except csv.Error as error:
        message = tr("This is not a table that can be read: {error}.", error=error)
        raise ValueError(message) from None


def delimiter_of(text: str) -> str:
    lines = re.sub(r'"[^"]*"', "", HINT.sub("", text)).splitlines()
    # The one on most lines. In a tie the comma loses, as it also turns up inside numbers.
    best = max(DELIMITERS, key=lambda mark: sum(mark in line for line in lines))
    return best if any(best in line for line in lines) else ","


def _harmless(cell: object) -> object:
    """A spreadsheet runs text that starts like a formula, unless an apostrophe comes first."""
    if cell is None or isinstance(cell, int | float):
        return cell
    return FORMULA_START.sub("'", str(cell).lstrip("\t\r\n"))
