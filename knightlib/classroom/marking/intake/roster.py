"""A class list or a platform's grade file."""

import io
import re
import unicodedata
from dataclasses import dataclass, replace
from pathlib import Path

from knightlib.classroom.marking.spreadsheets import Rows, workbook_sheets
from knightlib.course.homework.names import plain_name
from knightlib.files.numbers import whole_digits
from knightlib.files.tables import read_rows
from knightlib.files.text import as_text, quoted, read_bytes

MAX_BYTES = 10_000_000
HEADINGS = {  # compared without case, accents, punctuation or word order
    "name": "full name, student, students, student name, names, participant, nombre completo, "
    "alumno, alumna, alumno/a, alumnos, estudiante, estudiantes, nombre y apellidos, "
    "nombre y apellido, nombre apellidos, nombre del alumno, nombre del estudiante, "
    "first name last name, name surname, surname first name",
    "part": "name, first name, firstname, "
    "given name, forename, nombre, nombres, nombre(s), last name, lastname, surname, "
    "family name, apellido, apellidos, apellido(s), primer apellido, segundo apellido, "
    "apellido paterno, apellido materno, apellido 1, apellido 2",
    "number": "id, id number, student id, student number, student no, number, sis user id, "
    "sis login id, username, email, email address, e-mail, número de id, número, matrícula, "
    "número de matrícula, dni, nia, código, expediente, nombre de usuario, correo, "
    "correo electrónico, dirección de correo",
    "identifier": "identifier, identificador",
    "grade": "grade, mark, score, calificación, nota",
    "maximum": "maximum grade, calificación máxima",
    "status": "status, estado, estatus",
    "scale": "scale, escala",
    "comments": "feedback comments, comentarios de retroalimentación",
    "group": "group, grupo",
}
ROLES = {plain_name(word): role for role, words in HEADINGS.items() for word in words.split(", ")}
SUMMARIES = {"total", "totals", "average", "mean", "media", "promedio"}
LATE = re.compile(r"\blate\b|tarde|retras|después", re.IGNORECASE)
DRAFT = re.compile(r"draft|borrador", re.IGNORECASE)
OTHER_STATUSES = re.compile(
    r"submitted|no submission|reopened|enviado\s+para\s+calificar|sin\s+(?:entrega|envío)"
    r"|no\s+entregado|nueva\s+entrega|re-?abierto",
    re.IGNORECASE,
)
OTHER_LANGUAGE = "Set Moodle's language to English or Spanish, and download the worksheet again."
# Their grade files need more than a filled column, so they are refused.
UNSUPPORTED = {
    "[Total Pts:": "Blackboard",
    "MaxPoints:": "Brightspace",
    "End-of-Line": "Brightspace",
}


@dataclass(frozen=True)
class Student:
    """`id` is the platform's. `numbers` are whatever else a student may be known by."""

    name: str
    id: str = ""
    numbers: tuple[str, ...] = ()
    row: int | None = None  # in the roster, if they are on it
    late: bool = False
    doubt: str = ""  # why their status in Moodle holds the grade
    group: str = ""  # only where a group hands in together


class Roster:
    def __init__(self, path: Path) -> None:
        self.path, self.data = path, read_bytes(path, MAX_BYTES)
        self.is_workbook = self.data.startswith(b"PK\x03\x04")
        if self.is_workbook:
            self.rows = self._sheet_with_students(workbook_sheets(io.BytesIO(self.data)))
        else:
            self.rows = read_rows(as_text(self.data, MAX_BYTES))
        self._refuse_other_platforms()
        known = _known_headings(self.rows)
        self.top = known.index(max(known)) if any(known) else -1
        self.headings = self.rows[self.top] if self.top >= 0 else []
        self._roles = [ROLES.get(plain_name(heading)) for heading in self.headings]
        self.plain_headings = [heading.casefold() for heading in self.headings]
        self.platform = self._platform()
        is_moodle = self.platform == "Moodle"
        self._has_names = bool(self.columns("name") or self.columns("part"))
        self.is_blind = is_moodle and not self._has_names
        self.comment_column = next(iter(self.columns("comments")), None) if is_moodle else None
        found = (self._student(place) for place in range(self.top + 1, len(self.rows)))
        self.students = [student for student in found if student]
        if not self.students:
            raise ValueError(f"{path} has no students. It needs a column of names or numbers.")

    def _platform(self) -> str:
        if self.columns("identifier") and self.columns("status"):
            return "Moodle"
        if {"id", "section", "sis login id"} <= set(self.plain_headings):
            return "Canvas"
        if _is_like_a_worksheet(self.rows, bool(self.columns("identifier"))):
            raise ValueError(
                f"{self.path} seems to be a Moodle worksheet, but its statuses cannot be read, "
                f"so drafts would be graded. {OTHER_LANGUAGE}"
            )
        return ""

    def _sheet_with_students(self, sheets: list[list[list[str]]]) -> list[list[str]]:
        headed = [rows for rows in sheets if _heads_students(rows)]
        if not headed and len(sheets) > 1:
            raise ValueError(
                f"{self.path} has several sheets, and none has a heading such as Name. "
                "Put that heading over the students' names."
            )
        return max(headed or sheets, key=lambda rows: max(_known_headings(rows)), default=[])

    def _refuse_other_platforms(self) -> None:
        top = " ".join(cell for row in self.rows[:20] for cell in row)
        for sign, platform in UNSUPPORTED.items():
            if sign in top:
                raise ValueError(
                    f"{self.path} is a grade file of {platform}, which knightlib cannot fill in. "
                    "Give it a list with just the names and usernames, and copy the grades across."
                )

    def columns(self, role: str) -> list[int]:
        return [place for place, own in enumerate(self._roles) if own == role]

    def cell(self, row: int, column: int) -> str:
        return self.rows[row][column] if column < len(self.rows[row]) else ""

    def cells(self, place: int, role: str) -> list[str]:
        row = self.rows[place]
        return [row[i] for i in self.columns(role) if row[i:] and row[i]]

    def _student(self, place: int) -> Student | None:
        if not self.headings:
            return self._listed(place)
        if not (self._has_names or self.is_blind) and any(map(_is_wordy, self.rows[place])):
            raise ValueError(
                f"None of the headings in {self.path}, {quoted(', '.join(self.headings))}, is "
                "known as that of the names. Call that column Name, or use First name and Surname."
            )
        whole, parts = self.cells(place, "name"), self.cells(place, "part")
        if parts[1:] or not any(map(_is_wordy, whole)):
            whole = parts or whole
        numbers, id = [_plain_number(cell) for cell in self.cells(place, "number")], ""
        if self.platform == "Moodle":
            id = re.sub(r"\D", "", "".join(self.cells(place, "identifier")))
        elif self.platform == "Canvas":
            id = _plain_number(self.cell(place, self.plain_headings.index("id")))
        name = " ".join(whole or (numbers + self.cells(place, "identifier"))[:1])
        if (self.platform and not id) or plain_name(name) in SUMMARIES:
            return None  # such as Points Possible, or Total
        if not plain_name(name):
            return None
        student = Student(name, id, tuple(numbers), place)
        if self.platform != "Moodle":
            return student
        status, group = (" ".join(self.cells(place, role)) for role in ("status", "group"))
        status = unicodedata.normalize("NFC", status)
        return replace(student, late=bool(LATE.search(status)), doubt=_doubt(status), group=group)

    def _listed(self, place: int) -> Student | None:
        """With no heading, a line can only be one name or one number."""
        cells = [cell for cell in self.rows[place] if cell]
        line = re.sub(r"^[0-9]+[.)]\s+(?=\S)", "", ", ".join(cells))
        if "@" in line or len(cells) > 2 or (cells[1:] and re.search(r"[0-9]", line)):
            raise ValueError(
                f"Line {place + 1} of {self.path}, {quoted(line)}, holds more than a name. Put a "
                "heading over each column, such as Name and Student number."
            )
        return Student(_plain_number(line), row=place) if plain_name(line) else None


def _doubt(status: str) -> str:
    if DRAFT.search(status):
        return "Moodle has this as a draft, and not as submitted."
    if OTHER_STATUSES.match(status):
        return ""
    return f"its status, {status!r}, cannot be read, so it may be a draft. {OTHER_LANGUAGE}"


def _is_like_a_worksheet(rows: Rows, has_identifier: bool) -> bool:
    """In every language, its rows begin with one word and a number, and it gives times of day."""
    starts = [re.fullmatch(r"(\D{4,})\d+", row[0]) for row in rows[1:] if any(row)]
    words = {start[1] if start else "" for start in starts}
    if len(words) != 1 or words == {""}:
        return False
    if has_identifier and words.pop().startswith("Particip"):
        return True
    return any(re.search(r"\d:\d\d", cell) for row in rows for cell in row)


def _known_headings(rows: list[list[str]]) -> list[int]:
    """For each of the first rows, how many of its cells are headings that we know."""
    return [sum(plain_name(cell) in ROLES for cell in row) for row in rows[:20]]


def _heads_students(rows: list[list[str]]) -> bool:
    roles = {ROLES.get(plain_name(cell)) for row in rows[:20] for cell in row}
    return bool(roles & {"name", "part", "number", "identifier"})


def _is_wordy(cell: str) -> bool:
    return bool(re.fullmatch(r"[^\d@]*[^\W\d][^\d@]*", cell))


def _plain_number(cell: str) -> str:
    """A student number without what a spreadsheet adds to it: 1001.0 and 1,001 are 1001."""
    return whole_digits(cell) or cell
