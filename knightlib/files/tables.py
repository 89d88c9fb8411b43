"""Tables on their way into a spreadsheet, and on their way back."""

import csv
import io
import re
import zipfile
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from knightlib.files.text import decode
from knightlib.files.writing import write_file
from knightlib.support.translation import tr

DELIMITERS = "\t;|,"
HINT = re.compile(r'\A"?sep=."?\r?\n')  # for Excel, and not a row
MAX_WORKBOOK_BYTES = 200_000_000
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
        rows = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
        return [[cell.strip() for cell in row] for row in rows]
    except csv.Error as error:
        message = tr("This is not a table that can be read: {error}.", error=error)
        raise ValueError(message) from None


def delimiter_of(text: str) -> str:
    lines = re.sub(r'"[^"]*"', "", HINT.sub("", text)).splitlines()
    # The one on most lines. In a tie the comma loses, as it also turns up inside numbers.
    best = max(DELIMITERS, key=lambda mark: sum(mark in line for line in lines))
    return best if any(best in line for line in lines) else ","


def with_cells(
    data: bytes, column: int, cells: Mapping[int, str], keep: Sequence[int] = ()
) -> bytes:
    """A CSV with new `cells`, by row, in one column. Every other byte stays as it was.

    If there are columns to `keep`, the others are left out.
    """
    text, encoding = decode(data)
    mark, body = delimiter_of(text), HINT.sub("", text)
    field = re.compile(rf'( *"(?:[^"]|"")*"[^{mark}\r\n]*|[^{mark}\r\n]*)([{mark}]|\r\n?|\n|$)')
    done, fields, row = [text.removesuffix(body)], [], 0
    for cell, end in field.findall(body):
        fields.append(cell)
        if end != mark:
            if row in cells:
                fields += [""] * (column + 1 - len(fields))
                fields[column] = f'"{cells[row]}"' if mark in cells[row] else cells[row]
            if keep:
                fields = [fields[place] for place in keep if place < len(fields)]
            done.append(mark.join(fields) + end)
            fields, row = [], row + 1
    return "".join(done).encode(encoding)


def open_workbook(source: Path | io.BytesIO, *, values: bool = True) -> Any:
    import openpyxl  # slow to load, and only a teacher needs it

    try:
        with zipfile.ZipFile(source) as archive:
            if sum(entry.file_size for entry in archive.infolist()) <= MAX_WORKBOOK_BYTES:
                return openpyxl.load_workbook(source, data_only=values)
    except (zipfile.BadZipFile, KeyError, SyntaxError) as error:
        raise ValueError(f"This cannot be read as an .xlsx workbook ({error}).") from None
    raise ValueError(
        f"This workbook is too big: it unpacks to over {MAX_WORKBOOK_BYTES / 1e6:g} MB."
    )


def workbook_sheets(source: io.BytesIO) -> list[list[list[str]]]:
    """The rows of each sheet that is not empty, as text."""
    sheets = []
    for sheet in open_workbook(source):
        rows = [["" if cell is None else str(cell).strip() for cell in row] for row in sheet.values]
        if any(map(any, rows)):
            sheets.append(rows)
    return sheets


def _harmless(cell: object) -> object:
    """A spreadsheet runs text that starts like a formula, unless an apostrophe comes first."""
    if cell is None or isinstance(cell, int | float):
        return cell
    return FORMULA_START.sub("'", str(cell).lstrip("\t\r\n"))
