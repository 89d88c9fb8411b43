"""The column of a roster that takes the grades, and the roster with that column filled in."""

import re
from collections.abc import Mapping

from knightlib.classroom.marking.intake.roster import MAX_BYTES, Roster
from knightlib.classroom.marking.spreadsheets import Rows, with_cells
from knightlib.course.homework.names import plain_name
from knightlib.files.numbers import decimal_number
from knightlib.files.tables import csv_bytes, delimiter_of
from knightlib.files.text import as_text

ASSIGNMENT_ID = re.compile(r" \([0-9]+\)$")  # in a heading of Canvas's


class GradeColumn:
    """Making one checks its heading and its `maxima`, which are by row."""

    def __init__(self, roster: Roster, wanted: str | None) -> None:
        self.roster, self.place = roster, _place(roster, wanted)
        self.is_moodle = roster.platform == "Moodle"
        if self.is_moodle and roster.columns("scale"):
            raise ValueError(
                f"{roster.path} grades with a scale, and knightlib gives points. Set the "
                "assignment's grade type to Point, and download the worksheet again. "
                "Or mark without --roster, and choose each grade in Moodle yourself."
            )
        self.maxima = {s.row: self._maximum(s.row or 0, s.name) for s in roster.students}

    def _maximum(self, row: int, name: str) -> float | None:
        roster = self.roster
        cells = roster.cells(row, "maximum")
        if roster.platform == "Canvas":
            above = range(roster.top + 1, roster.students[0].row or 0)
            cells = [roster.cell(each, self.place) for each in above]
        for cell in cells:
            # Moodle sets no thousands apart, so its 10,000 is ten.
            if not self.is_moodle and re.fullmatch(r"[1-9][0-9]?[.,][0-9]{3}", cell):
                raise ValueError(
                    f"The maximum grade {cell!r} in {roster.path} could be read in two ways. "
                    "Write it with no separator for thousands, and at most two decimals."
                )
        numbers = [number for number in map(decimal_number, cells) if number is not None]
        if roster.platform and not any(numbers):
            raise ValueError(f"{roster.path} gives no maximum grade in points for {name}.")
        return numbers[-1] if numbers else None

    def text(self, row: int) -> str:
        return self.roster.cell(row, self.place)

    def shows(self, row: int, grade: float) -> bool:
        """Whether a row has this grade. Moodle rounds it to as many places as the maximum."""
        number = decimal_number(self.text(row))
        if number is None or not self.is_moodle:
            return number == grade
        places = max(map(_decimal_places, [self.text(row), *self.roster.cells(row, "maximum")]))
        return abs(round((number - grade) * int(10**places), 6)) <= 0.5

    def filled(self, grades: Mapping[int, float], others: Mapping[tuple[int, int], str]) -> bytes:
        """The file as it came, but for the grades by row, and `others` by row and column."""
        roster, cells, point = self.roster, dict(others), self._decimal_point()
        if self.place >= len(roster.headings):
            cells |= {(student.row or 0, self.place): "" for student in roster.students}
            cells |= {(roster.top, self.place): "Grade"} if roster.headings else {}
        for row, grade in grades.items():
            cells[row, self.place] = f"{round(grade, 2):.10g}".replace(".", point)

        def edit(rows: Rows) -> Rows:
            for (row, place), cell in cells.items():
                rows[row] += [""] * (place + 1 - len(rows[row]))
                rows[row][place] = cell
            return self._for_canvas(rows, grades) if roster.platform == "Canvas" else rows

        if roster.headings and not roster.is_workbook:
            return with_cells(roster.data, edit)
        return csv_bytes(edit([list(row) for row in roster.rows]))

    def _decimal_point(self) -> str:
        roster = self.roster
        with_comma = r"\d+,\d{1,5}" if self.is_moodle else r"[\d.]+,\d\d"
        if any(re.fullmatch(with_comma, cell) for row in roster.rows for cell in row):
            return ","
        is_own_csv = not roster.platform and not roster.is_workbook
        return "," if is_own_csv and delimiter_of(as_text(roster.data, MAX_BYTES)) == ";" else "."

    def _for_canvas(self, rows: Rows, grades: Mapping[int, float]) -> Rows:
        """Canvas applies every cell. An old one would undo a newer grade, and a blank remove it."""
        columns = [*range(self.roster.plain_headings.index("section") + 1), self.place]
        first = self.roster.students[0].row or 0
        kept = [row for place, row in enumerate(rows) if place < first or place in grades]
        return [[row[place] for place in columns if place < len(row)] for row in kept]


def _place(roster: Roster, wanted: str | None) -> int:
    """Past the last column means a new one."""
    columns = roster.columns("grade")
    if roster.platform == "Canvas":
        columns = [i for i, heading in enumerate(roster.headings) if ASSIGNMENT_ID.search(heading)]
    choices = ", ".join(repr(roster.headings[i]) for i in columns) or "none"
    if wanted is not None:
        titles = [(heading, ASSIGNMENT_ID.sub("", heading)) for heading in roster.headings]
        columns = [
            i for i, both in enumerate(titles) if plain_name(wanted) in map(plain_name, both)
        ]
    if len(columns) == 1:
        return columns[0]
    if not columns and not roster.platform and wanted is None:
        return max(map(len, roster.rows))
    raise ValueError(
        f"Say which column of {roster.path} takes the grades, with --column and its heading. "
        f"The likely ones are: {choices}."
    )


def _decimal_places(cell: str) -> int:
    fraction = re.search(r"[.,](\d+)$", cell)
    return len(fraction[1]) if fraction else 0
