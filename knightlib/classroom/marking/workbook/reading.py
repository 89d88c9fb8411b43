"""Find our sheets in a workbook, and read their rows as the teacher left them."""

from dataclasses import dataclass, field
from typing import Any

from knightlib.classroom.marking.judging.questions import Question
from knightlib.classroom.marking.workbook.layout import (
    COMMENT,
    HARD,
    KEY,
    MARK,
    OWN_TOTAL,
    RUBRIC,
    STUDENT,
    STUDENTS,
    TITLE,
    sheet_name,
)
from knightlib.files.numbers import decimal_number

MOST_PROBLEMS = 8
FEWEST_ROWS = 4  # a title, advice, headings and one student


class Problems(list[str]):
    """What stops a run. They are gathered first, so that one visit can correct them all."""

    def stop_if_any(self) -> None:
        if not self:
            return
        lines = [f"- {problem}" for problem in self[:MOST_PROBLEMS]]
        if len(self) > MOST_PROBLEMS:
            lines.append(f"There are {len(self) - MOST_PROBLEMS} more.")
        first = "Some of what is in marks.xlsx would not count, so nothing was changed."
        # A student's name may hold characters that would control the terminal.
        shown = ["".join(filter(str.isprintable, line)) for line in [first, *lines]]
        raise ValueError("\n".join(shown))


@dataclass
class Row:
    sheet: str  # its name on its tab
    number: int
    cells: dict[str, Any]  # those that are not empty, by heading

    def text(self, heading: str) -> str:
        return str(self.cells[heading].value).strip() if heading in self.cells else ""

    def place(self, heading: str = "") -> str:
        if heading:
            return f"Cell {self.cells[heading].coordinate} of {self.sheet}"
        return f"Row {self.number} of {self.sheet}"

    def amount(self, heading: str) -> float | None:
        """The number in a cell, if it is plainly one. A spreadsheet stores 10% as 0.1."""
        text = self.text(heading).replace("−", "-")
        number = decimal_number(text.removeprefix("-").removeprefix("+"))
        if number is None or "%" in self.cells[heading].number_format:
            return None
        return -number if text.startswith("-") else number


@dataclass
class Sheet:
    title: str  # STUDENTS, HARD or a question's title
    source: Any
    marks: float | None = None  # what its question was out of
    rubric: str = ""
    rows: list[Row] = field(default_factory=list)
    outside: list[Any] = field(default_factory=list)  # the cells that are in no student's row


def our_sheets(book: Any, lesson: str, questions: list[Question]) -> dict[str, Sheet]:
    """By title. Any other sheet is the teacher's own."""
    by_name = {sheet_name(question): question.title for question in questions}
    by_name |= {STUDENTS: STUDENTS, HARD: HARD}
    by_corner = {lesson: STUDENTS, HARD: HARD}
    sheets: dict[str, Sheet] = {}
    problems = Problems()
    for source in book.worksheets:
        corner = str(source["A1"].value)
        stated = TITLE.fullmatch(corner)
        title = stated["question"] if stated else by_corner.get(corner, by_name.get(source.title))
        if title in sheets:
            problems.append(
                f"The sheets {sheets[title].source.title} and {source.title} are for the same "
                "thing. Empty cell A1 of the one that should not count, and give it a new name."
            )
        elif title:
            sheets[title] = Sheet(title, source, float(stated["marks"]) if stated else None)
            _read_sheet(sheets[title], problems)
    problems.stop_if_any()
    return sheets


def _read_sheet(sheet: Sheet, problems: Problems) -> None:
    name = sheet.source.title
    every_row = list(sheet.source.iter_rows())
    for cell in (cell for row in every_row for cell in row if cell.comment):
        problems.append(f"Cell {cell.coordinate} of {name} has a note. Move it to {COMMENT}.")
    lines = [[cell for cell in row if _is_filled(cell)] for row in every_row]
    if sheet.title == HARD:
        sheet.outside = [cell for line in lines for cell in line]
        return
    needed = [STUDENT, OWN_TOTAL if sheet.title == STUDENTS else MARK, COMMENT, KEY]
    tops = [n for n, line in enumerate(lines) if set(needed) <= {cell.value for cell in line}]
    if not tops and len(list(filter(None, lines))) < FEWEST_ROWS:
        return  # nobody had work for it
    if not tops:
        problems.append(f"The sheet {name} has lost its headings. It needs {', '.join(needed)}.")
        return
    top = tops[0]
    headings = {cell.column: str(cell.value) for cell in lines[top]}
    if len(set(headings.values())) < len(headings):
        problems.append(f"Two columns of {name} have the same heading. Change or delete one.")
    _read_above(sheet, [cell for line in lines[:top] for cell in line])
    for line in filter(None, lines[top + 1 :]):
        cells = {headings.get(cell.column, f"Column {cell.column_letter}"): cell for cell in line}
        sheet.rows.append(Row(name, line[0].row, cells))


def _read_above(sheet: Sheet, cells: list[Any]) -> None:
    under_the_label = [(cell.row + 1, cell.column) for cell in cells if cell.value == RUBRIC]
    for cell in cells:
        if (cell.row, cell.column) in under_the_label:
            sheet.rubric = str(cell.value)
        else:
            sheet.outside.append(cell)


def _is_filled(cell: Any) -> bool:
    return cell.value is not None and bool(str(cell.value).strip())
