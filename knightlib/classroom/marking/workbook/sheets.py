"""How a sheet looks. Row 1 has its title, row 2 what to do, and row 3 the headings."""

from typing import Any

from openpyxl.drawing.image import Image
from openpyxl.drawing.spreadsheet_drawing import AnchorMarker, TwoCellAnchor
from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
from openpyxl.styles.named_styles import NamedStyle
from openpyxl.utils import get_column_letter

from knightlib.classroom.marking.reports.pictures import SIZE, Picture
from knightlib.classroom.marking.workbook import layout
from knightlib.classroom.marking.workbook.rows import Values, shown
from knightlib.support.progress import progress

FIRST_ROW = 4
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
    "Question": (28, 28),
}
ONLY_IF_USED = (layout.SETTINGS, layout.EXPECTED, layout.RESULT, layout.CHECK_AGAIN, layout.NOTES)
TOO_LONG = "The work is longer than a row can be. Their page in feedback.zip has all of it."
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


class Table:
    """`rows` may gain a note here, so they are recorded only afterwards."""

    def __init__(self, sheet: Any, title: str, rows: list[Values], is_code: bool = False) -> None:
        self.sheet, self.rows, self.is_code = sheet, rows, is_code
        self.headings = list(dict.fromkeys(heading for row in rows for heading in row))
        self.widths = {heading: self._width(heading) for heading in self.headings}
        put(sheet["A1"], title, "Normal")
        sheet["A1"].font = Font("Calibri", 12, bold=True)

    def _width(self, heading: str) -> int:
        texts = [str(row.get(heading) or "") for row in self.rows]
        longest = max((len(line) for text in texts for line in text.splitlines()), default=0)
        if not longest and heading in ONLY_IF_USED:
            return 0
        narrowest, widest = WIDTHS.get(heading, (12, 12))
        if heading == layout.NOTES and layout.TOTAL in self.headings:
            widest = 60  # all of a student's notes are in this one
        return min(max(longest + 2, narrowest), widest)

    def write(self, pictures: list[Picture | None] | None = None) -> None:
        pictures = pictures or [None] * len(self.rows)
        if any(pictures):
            self.widths[layout.RESULT] = round(SIZE[0] / PIXELS_A_LETTER) + 2
        for row in (row for row in self.rows if layout.WORK in row):
            if self._height(row) > TALLEST:
                row[layout.NOTES] = f"{row[layout.NOTES]} {TOO_LONG}".strip()
                self.widths[layout.NOTES] = WIDTHS[layout.NOTES][0]
        for column, heading in enumerate(self.headings, start=1):
            put(self.sheet.cell(FIRST_ROW - 1, column), heading, "Marks heading")
            dimensions = self.sheet.column_dimensions[get_column_letter(column)]
            dimensions.width = (self.widths[heading] or 24) * NARROWER
            dimensions.hidden = not self.widths[heading]
        heights = self.sheet.row_dimensions
        heights[FIRST_ROW - 1].height = self._height({name: f"{name}\n" for name in self.headings})
        with progress(len(self.rows), f"rows of {self.sheet.title}") as advance:
            for number, (row, picture) in enumerate(
                zip(self.rows, pictures, strict=True), FIRST_ROW
            ):
                self._write_row(number, row, picture)
                advance(1)
        self.sheet.freeze_panes = f"B{FIRST_ROW}"
        if self.rows:  # its buttons sort whole rows
            corner = self.sheet.cell(FIRST_ROW + len(self.rows) - 1, len(self.headings))
            self.sheet.auto_filter.ref = f"A{FIRST_ROW - 1}:{corner.coordinate}"

    def write_above(self, text: str, first: int, last: int, style: str = "Marks text") -> None:
        """Some text in row 2, across the columns from `first` to `last`."""
        put(self.sheet.cell(2, first), text, style)
        self.sheet.merge_cells(start_row=2, end_row=2, start_column=first, end_column=last)
        width = sum(list(self.widths.values())[first - 1 : last]) or 60
        row = self.sheet.row_dimensions[2]
        row.height = max(row.height or 0, min(LINE_HEIGHT * _lines(text, width) + 4, 130))

    def _write_row(self, number: int, row: Values, picture: Picture | None) -> None:
        self.sheet.row_dimensions[number].height = min(self._height(row), TALLEST)
        for column, heading in enumerate(self.headings, start=1):
            style = "Marks entry" if heading in layout.TYPED else "Marks text"
            if self.is_code and heading == layout.WORK:
                style = "Marks code"
            put(self.sheet.cell(number, column), row.get(heading), style)
        if picture:
            self._add_picture(number, row, picture)

    def _height(self, row: Values) -> float:
        """Not every spreadsheet fits a row to its text."""
        lines = [_lines(row.get(heading), width) for heading, width in self.widths.items() if width]
        return LINE_HEIGHT * max(lines, default=1) + 4

    def _add_picture(self, number: int, row: Values, picture: Picture) -> None:
        """It lies inside its cell, under the text, so that it moves when the rows are sorted."""
        lines = _lines(row[layout.RESULT], self.widths[layout.RESULT])
        top = 6 + 18 * min(lines, 4)  # pixels, of which four make three points
        dimensions = self.sheet.row_dimensions[number]
        dimensions.height = max(dimensions.height, (top + picture.height + 8) * 3 / 4)
        column = self.headings.index(layout.RESULT)
        corners = [(4, top), (4 + picture.width, top + picture.height)]
        markers = [AnchorMarker(column, x * PIXEL, number - 1, y * PIXEL) for x, y in corners]
        image = Image(picture.file())
        image.anchor = TwoCellAnchor("twoCell", *markers)
        self.sheet.add_image(image)


def put(cell: Any, value: object, style: str) -> None:
    cell.style = style
    cell.value = (shown(value) or None) if isinstance(value, str) else value
    if isinstance(cell.value, str):
        cell.data_type, cell.quotePrefix = "s", True  # never a formula


def _lines(value: object, width: int) -> int:
    return sum(1 + len(line) // (width + 1) for line in str(value or "").split("\n"))
