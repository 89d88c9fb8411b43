"""Write our cells into a sheet, and leave everything else as it is.

A new sheet has its title in row 1, what to do in row 2, and the headings in row 3.
"""

from collections.abc import Iterator
from copy import copy
from itertools import count
from typing import Any, NamedTuple

from openpyxl.cell.cell import MergedCell
from openpyxl.drawing.image import Image
from openpyxl.drawing.spreadsheet_drawing import AnchorMarker, TwoCellAnchor
from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
from openpyxl.styles.named_styles import NamedStyle
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.cell_range import CellRange

from knightlib.classroom.marking.reports.pictures import SIZE, Picture
from knightlib.classroom.marking.workbook import layout
from knightlib.classroom.marking.workbook.reading import Row, Sheet, text_in
from knightlib.classroom.marking.workbook.record import fingerprint
from knightlib.classroom.marking.workbook.rows import Values, shown
from knightlib.support.progress import progress

LINE_HEIGHT, TALLEST = 13.5, 409  # points. Excel allows no taller row
NARROWER = 0.92  # a column is measured in digits of 11 points, and our letters are smaller
PIXELS_A_LETTER = 6.4
PIXEL = 9525  # in the units that a workbook uses for pictures
WIDTHS = {  # the narrowest and the widest, in letters
    layout.STUDENT: (16, 22),
    layout.MARK: (8, 8),
    layout.AUTOMATIC: (9, 9),
    layout.COMMENT: (24, 24),
    layout.CHECK_AGAIN: (18, 18),
    layout.NOTES: (22, 22),
    layout.WORK: (44, 62),
    layout.RESULT: (10, 30),
    layout.EXPECTED: (11, 30),
    layout.SETTINGS: (12, 28),
    layout.FILE: (20, 70),
    layout.QUESTION: (28, 28),
}
ONLY_IF_USED = (layout.SETTINGS, layout.EXPECTED, layout.RESULT, layout.CHECK_AGAIN, layout.NOTES)
TOO_LONG = "The work is longer than a row can be. Their page in feedback.zip has all of it."
YELLOW_TAB = "FFD633"
STYLES = {  # the font, whether it is bold, and the fill
    "Marks text": ("Calibri", False, None),
    "Marks code": ("Consolas", False, None),
    "Marks heading": ("Calibri", True, "E8EEF4"),
    "Marks entry": ("Calibri", False, "FFF6CC"),
}


def add_styles(book: Any) -> None:
    line = Side("thin", "D0D0D0")
    for name, (font, is_bold, colour) in STYLES.items():
        if name not in book.named_styles:
            style = NamedStyle(name, Font(font, 9 if "code" in name else 10, bold=is_bold))
            style.fill = PatternFill("solid", fgColor=colour) if colour else PatternFill()
            style.alignment = Alignment(wrap_text=True, vertical="top")
            style.border = Border(line, line, line, line)
            book.add_named_style(style)


def new_sheet(book: Any, name: str) -> Sheet:
    source = book.create_sheet(name)
    source["A1"].font = Font("Calibri", 12, bold=True)
    source.freeze_panes = "B4"
    return Sheet(source, source["A1"], top=3)


class Line(NamedTuple):
    """What one row should hold. Its first value is its name."""

    values: Values
    row: Row | None = None  # if it has one already
    picture: Picture | None = None


class Table:
    """`last_texts` are the fingerprints of what the last run wrote above the headings."""

    def __init__(self, sheet: Sheet, last_texts: list[str], is_code: bool) -> None:
        self.sheet, self.source, self.last_texts = sheet, sheet.source, last_texts
        self.is_code, self.is_new = is_code, not sheet.columns
        self.columns = {layout.question_under(h): place for h, place in sheet.columns.items()}

    def write(self, lines: list[Line]) -> None:
        """A line may gain a note here, so record it only afterwards."""
        for values in (line.values for line in lines if layout.WORK in line.values):
            if LINE_HEIGHT * _lines(values[layout.WORK], WIDTHS[layout.WORK][1]) > TALLEST:
                values[layout.NOTES] = f"{values[layout.NOTES]} {TOO_LONG}".strip()
        for heading in lines[0].values if lines else ():
            self._set_up_column(heading, lines)
        self._remove_pictures()
        for row in set(self.sheet.rows) - {line.row for line in lines}:
            for heading in row.cells.keys() - {layout.STUDENT}:  # deleting it would move others
                row.cells[heading].value = None
        rows = list(self._rows_for(lines))
        with progress(len(lines), f"rows of {self.source.title}") as advance:
            for line, row in zip(lines, rows, strict=True):
                self._write_row(line, row)
                advance(1)
        self._extend_filter({row.number for row in rows})

    def write_above(self, title: str, text: str, columns: int) -> None:
        if self.sheet.corner is None:
            return
        _put(self.sheet.corner, title)
        under = [cell for cell in self.sheet.above if cell.column == self.sheet.corner.column]
        ours = [cell for cell in under if fingerprint(cell.value) in self.last_texts]
        if self.is_new:
            self._merge_for(self.source["A2"], text, columns, "Marks text")
        elif ours := [cell for cell in ours if cell.row > self.sheet.corner.row]:
            _put(ours[0], text)

    def write_rubric(self, rubric: str) -> None:
        if self.sheet.rubric_cell is not None:
            _put(self.sheet.rubric_cell, rubric)
        elif self.sheet.top > 2 and layout.WORK in self.columns:
            cells = (
                self.source.cell(self.sheet.top - 1, c) for c in count(self.columns[layout.WORK])
            )
            cell = next(cell for cell in cells if _is_free(cell) and _is_free(cell.offset(row=-1)))
            _put(cell.offset(row=-1), layout.RUBRIC)
            self._merge_for(cell, rubric, 2 if self.is_new else 1, "Marks entry")

    def colour_tab(self, is_yellow: bool) -> None:
        properties = self.source.sheet_properties
        if properties.tabColor is None or str(properties.tabColor.rgb).endswith(YELLOW_TAB):
            properties.tabColor = YELLOW_TAB if is_yellow else None

    def _merge_for(self, cell: Any, text: str, columns: int, style: str) -> None:
        _put(cell, text, style)
        self.source.merge_cells(f"{cell.coordinate}:{cell.offset(column=columns - 1).coordinate}")
        width = sum(self._width(cell.column + step) for step in range(columns))
        self._grow(cell.row, min(LINE_HEIGHT * _lines(text, width) + 4, 130))

    def _set_up_column(self, heading: str, lines: list[Line]) -> None:
        """A missing column goes on the right. One that was hidden shows when it is first used."""
        name = layout.question_under(heading)
        is_new = name not in self.columns
        if is_new:
            self.sheet.last_column = self.columns[name] = self.sheet.last_column + 1
            self._grow(self.sheet.top, LINE_HEIGHT * (_lines(heading, 12) + 1) + 4)
        _put(self.source.cell(self.sheet.top, self.columns[name]), heading, "Marks heading")
        dimensions = self._dimensions(self.columns[name])
        texts = [str(line.values[heading] or "") for line in lines]
        was_used = any(heading in row.cells for row in self.sheet.rows)
        if is_new or (heading in ONLY_IF_USED and dimensions.hidden and not was_used):
            longest = max((len(part) for text in texts for part in text.splitlines()), default=0)
            narrowest, widest = WIDTHS.get(heading, (12, 12))
            if heading == layout.NOTES and layout.TOTAL in self.columns:
                widest = 60  # all of a student's notes are in this one
            dimensions.width = min(max(longest + 2, narrowest), widest) * NARROWER
            dimensions.hidden = heading in ONLY_IF_USED and not longest
        if heading == layout.RESULT and any(line.picture for line in lines):
            dimensions.width = max(dimensions.width, (SIZE[0] / PIXELS_A_LETTER + 2) * NARROWER)
            dimensions.hidden = False

    def _dimensions(self, column: int) -> Any:
        """A spreadsheet saves like columns as one run, and a second entry for one would clash."""
        dimensions = self.source.column_dimensions
        for run in list(dimensions.values()):
            while run.min and run.max and run.min <= column <= run.max and run.min < run.max:
                rest = copy(run)
                run.max, rest.min = run.min, run.min + 1
                rest.index = get_column_letter(rest.min)
                run = dimensions[rest.index] = rest
        return dimensions[get_column_letter(column)]

    def _width(self, column: int) -> int:
        dimensions = self._dimensions(column)
        return 0 if dimensions.hidden else round(dimensions.width / NARROWER)

    def _rows_for(self, lines: list[Line]) -> Iterator[Row]:
        """Each line's own row, or one with just its name, or an empty one below the students'."""
        sheet = self.sheet
        named = {r.text(layout.STUDENT) or r.text(layout.QUESTION): r for r in sheet.other_rows}
        last = max([sheet.top, *(row.number for row in sheet.rows)])
        taken = {row.number for row in sheet.other_rows}
        free = (number for number in count(last + 1) if number not in taken)
        for line in lines:
            name = next(iter(line.values.values()))
            yield line.row or named.pop(name, None) or Row(self.source.title, next(free), {})

    def _write_row(self, line: Line, row: Row) -> None:
        heights = []
        for heading, value in line.values.items():
            column = self.columns[layout.question_under(heading)]
            style = "Marks code" if self.is_code and heading == layout.WORK else "Marks text"
            if heading in layout.TYPED:
                style = "Marks entry"
                if heading in row.cells and value in (row.text(heading), row.amount(heading)):
                    continue
            if _put(self.source.cell(row.number, column), value, style):
                heights.append(LINE_HEIGHT * _lines(value, self._width(column)) + 4)
        if heights:  # not every spreadsheet fits a row to its text
            self._grow(row.number, min(max(heights), TALLEST))
        if line.picture:
            self._add_picture(row.number, line.values[layout.RESULT], line.picture)

    def _grow(self, row: int, height: float) -> None:
        dimensions = self.source.row_dimensions[row]
        dimensions.height = max(dimensions.height or 0, height)

    def _extend_filter(self, rows: set[int]) -> None:
        """Its buttons sort whole rows. It must not take in a row of the teacher's own."""
        top, filter = self.sheet.top, self.source.auto_filter
        if self.is_new or filter.ref:
            area = CellRange(filter.ref or f"A{top}")
            below = next(number for number in count(area.max_row + 1) if number not in rows)
            area.max_row, area.max_col = below - 1, max(area.max_col, self.sheet.last_column)
            filter.ref = area.coord

    def _remove_pictures(self) -> None:
        """Ours are those in the students' cells under Result."""
        ours = {(row.number - 1, self.columns.get(layout.RESULT, 0) - 1) for row in self.sheet.rows}
        for image in list(self.source._images):
            corner = getattr(image.anchor, "_from", None)
            if corner and (corner.row, corner.col) in ours:
                self.source._images.remove(image)

    def _add_picture(self, row: int, text: str, picture: Picture) -> None:
        """It lies inside its cell, under the text, so that it moves when the rows are sorted."""
        column = self.columns[layout.RESULT]
        top = 6 + 18 * min(_lines(text, self._width(column)), 4)  # pixels: four make three points
        self._grow(row, (top + picture.height + 8) * 3 / 4)
        corners = [(4, top), (4 + picture.width, top + picture.height)]
        markers = [AnchorMarker(column - 1, x * PIXEL, row - 1, y * PIXEL) for x, y in corners]
        image = Image(picture.file())
        image.anchor = TwoCellAnchor("twoCell", *markers)
        self.source.add_image(image)


def _is_free(cell: Any) -> bool:
    return not text_in(cell) and not isinstance(cell, MergedCell)


def _put(cell: Any, value: object, style: str = "") -> bool:
    """Whether this changed the cell. One that has a style already keeps it."""
    value = (shown(value) or None) if isinstance(value, str) else value
    if style and not cell.has_style:
        cell.style = style
    if str(cell.value) == str(value) or cell.value == value:
        return False
    if isinstance(cell, MergedCell):
        raise ValueError(
            f"Cell {cell.coordinate} of {cell.parent.title} is merged with another, so nothing "
            "was changed. Split them, and mark again."
        )
    cell.value = value
    if isinstance(value, str):
        cell.data_type, cell.quotePrefix = "s", True  # never a formula
    return True


def _lines(value: object, width: int) -> int:
    return sum(1 + len(line) // (max(width, 8) + 1) for line in str(value or "").split("\n"))
