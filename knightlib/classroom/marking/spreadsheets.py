"""A teacher's own spreadsheet files: opening a workbook, and editing a CSV."""

import csv
import io
import zipfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

from knightlib.files.tables import HINT, delimiter_of
from knightlib.files.text import decode

MAX_WORKBOOK_BYTES = 200_000_000

Rows = list[list[str]]


def with_cells(data: bytes, edit: Callable[[Rows], Rows]) -> bytes:
    """A CSV after an `edit` of its rows. Its encoding and its delimiter stay."""
    saved, encoding = decode(data)
    text = saved.removeprefix("\ufeff")
    table = HINT.sub("", text)
    line_end = next((end for end in ("\r\n", "\n", "\r") if end in table), "\r\n")
    output = io.StringIO(newline="")
    output.write(saved.removesuffix(table))
    delimiter = delimiter_of(text)
    writer = csv.writer(output, delimiter=delimiter, lineterminator=line_end)
    # Spaces stay, unless they would hide the quotes round a cell.
    rows = csv.reader(
        io.StringIO(table, newline=""), delimiter=delimiter, skipinitialspace=' "' in table
    )
    writer.writerows(edit(list(rows)))
    return output.getvalue().encode(encoding, "xmlcharrefreplace")  # only comments can need that


def open_workbook(source: Path | io.BytesIO, *, values: bool = True) -> Any:
    import openpyxl  # slow to load, and only a teacher needs it

    try:
        with zipfile.ZipFile(source) as archive:
            if sum(entry.file_size for entry in archive.infolist()) <= MAX_WORKBOOK_BYTES:
                return openpyxl.load_workbook(source, data_only=values, rich_text=not values)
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
