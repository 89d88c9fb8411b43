"""What the last run wrote. It is kept in a hidden sheet, so it goes wherever the workbook goes.

Whatever differs from it was done by the teacher.
"""

import base64
import json
import zlib
from dataclasses import asdict, dataclass, field
from hashlib import sha256
from typing import Any

from knightlib.classroom.marking.workbook.layout import RECORD

FORMAT = 2
CELL_LENGTH = 30_000
ABOVE = (RECORD, "knightlib tells your changes from its own by this. Leave it as it is.", "Data")


def fingerprint(*values: object) -> str:
    """A short stand-in for cells' values. Spreadsheets differ in how they save spaces and 1.0."""
    texts = [f"{value:.10g}" if isinstance(value, float) else str(value) for value in values]
    return sha256("".join("|".join(texts).split()).encode(errors="replace")).hexdigest()[:10]


@dataclass
class WrittenRow:
    ours: dict[str, str] = field(default_factory=dict)  # each white cell's fingerprint, by heading
    typed: dict[str, Any] = field(default_factory=dict)  # each yellow cell that was filled in
    work: str = ""  # the fingerprint of the work that the row showed
    automatic: float | None = None


@dataclass
class Known:
    """A student as the last run left them."""

    label: str
    name: str
    id: str = ""
    numbers: list[str] = field(default_factory=list)
    file: str = ""
    content: str = ""  # the fingerprint of their notebook
    total: float | None = None
    held: bool = False
    ran: dict[str, str] | None = None  # what --run found
    rows: dict[str, WrittenRow] = field(default_factory=dict)  # by STUDENTS or a question's title


@dataclass
class Record:
    students: dict[str, Known] = field(default_factory=dict)  # by key
    texts: list[str] = field(
        default_factory=list
    )  # fingerprints of our cells outside the students' rows
    rubrics: dict[str, str] = field(default_factory=dict)  # fingerprints of the course's own
    was_run: bool = False
    completion: bool | None = None
    format: int = FORMAT


def write_record(book: Any, record: Record) -> None:
    # Packed, since a spreadsheet would change some of the characters in plain JSON.
    text = base64.b64encode(zlib.compress(json.dumps(asdict(record)).encode())).decode()
    sheet = book[RECORD] if RECORD in book else book.create_sheet(RECORD)
    sheet.delete_rows(1, sheet.max_row)
    sheet.sheet_state = "hidden"
    pieces = [text[start : start + CELL_LENGTH] for start in range(0, len(text), CELL_LENGTH)]
    for row, line in enumerate([*ABOVE, *pieces], start=1):
        sheet.cell(row, 1, line)


def read_record(book: Any) -> Record:
    text = "".join(str(row[0] or "") for row in list(book[RECORD].values)[len(ABOVE) :])
    try:
        saved = json.loads(zlib.decompress(base64.b64decode(text)))
    except (ValueError, zlib.error):
        raise ValueError(
            f"The hidden sheet {RECORD} of marks.xlsx was changed. Delete it, and mark again."
        ) from None
    if saved["format"] > FORMAT:
        raise ValueError("marks.xlsx was made by a newer knightlib. Upgrade, and mark again.")
    for key, known in saved["students"].items():
        rows = {title: WrittenRow(**row) for title, row in known["rows"].items()}
        saved["students"][key] = Known(**known | {"rows": rows})
    return Record(**saved)
