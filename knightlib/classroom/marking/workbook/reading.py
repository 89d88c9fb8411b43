"""Find our sheets in a workbook, and read our columns as the teacher left them."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any

from knightlib.classroom.marking.workbook import layout
from knightlib.classroom.marking.workbook.layout import HARD, KEY, STUDENT, STUDENTS, TITLE, TYPED
from knightlib.files.numbers import decimal_number

MOST_PROBLEMS = 8
FEWEST_HEADINGS = 4  # of ours, for a row to be the headings

Lines = list[list[Any]]  # the cells that are not empty, for each row that has any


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


@dataclass(eq=False)
class Row:
    sheet: str  # its name on its tab
    number: int
    cells: dict[str, Any]  # those in our columns that are not empty, by heading

    def text(self, heading: str) -> str:
        return text_in(self.cells[heading]) if heading in self.cells else ""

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

    @property
    def is_a_students(self) -> bool:
        """Any other row, such as one of averages, is the teacher's own."""
        entries = {heading for heading, cell in self.cells.items() if _is_an_entry(heading, cell)}
        return bool(entries & {KEY, *TYPED}) or (STUDENT in entries and len(entries) > 1)


@dataclass
class Sheet:
    source: Any
    corner: Any  # the cell that says what it is for, if one does
    top: int  # the row of the headings
    columns: dict[str, int] = field(default_factory=dict)  # ours, by heading
    above: list[Any] = field(default_factory=list)  # the filled cells above the headings
    rows: list[Row] = field(default_factory=list)  # the students'
    other_rows: list[Row] = field(default_factory=list)
    last_column: int = 0

    @property
    def rubric_cell(self) -> Any:
        """The first filled cell under its label, or else the one just under it."""
        for label in (cell for cell in self.above if text_in(cell) == layout.RUBRIC):
            under = [c for c in self.above if c.column == label.column and c.row > label.row]
            if label.row + 1 < self.top:
                return under[0] if under else label.offset(row=1)
        return None


def text_in(cell: Any) -> str:
    return "" if cell is None or cell.value is None else str(cell.value).strip()


def our_sheets(book: Any, lesson: str, titles: Collection[str]) -> dict[str, Sheet]:
    """By STUDENTS, HARD or a question's title, which stands somewhere above the headings."""
    sheets: dict[str, Sheet] = {}
    headless, untitled, problems = {}, [], Problems()
    by_name = {layout.sheet_name(title): title for title in titles}
    for source in book.worksheets:
        above, headings, below = _split(source)
        corner = next((cell for cell in above if _title_in(cell, lesson)), None)
        title = _title_in(corner, lesson) or by_name.get(source.title, "")
        if not title:
            untitled += [source.title] if KEY in map(text_in, headings) else []
        elif not headings:
            headless[title] = source
        elif title in sheets:
            problems.append(
                f"The sheets {sheets[title].source.title} and {source.title} are for the same "
                "thing. Empty the title of the one that should not count, and give it a new name."
            )
        else:
            sheets[title] = Sheet(source, corner, headings[0].row, above=above)
            _read_table(sheets[title], title, headings, below, titles, problems)
    if STUDENTS not in sheets | headless:
        raise ValueError(
            f"This marks.xlsx is not the marks for {lesson}, since no sheet has that title. "
            "If you deleted the title, type it back above the headings of the students' sheet. "
            "If this is another assignment, choose another folder."
        )
    for title in {STUDENTS, *titles} - sheets.keys():
        if title in headless and headless[title].max_row > 3:
            problems.append(_lost_headings(headless[title], title))
        elif untitled:
            problems.append(
                f"No sheet is for {title}, and the sheet {untitled[0]} has lost its title. Name "
                f"that sheet after its question. If it is your own, delete its heading {KEY}."
            )
    problems.stop_if_any()
    return sheets


def _split(source: Any) -> tuple[list[Any], list[Any], Lines]:
    """The filled cells above the headings, the headings, and the lines below them."""
    lines = list(filter(None, ([cell for cell in row if text_in(cell)] for row in source.rows)))
    for place, line in enumerate(lines):
        if len(layout.ALL_HEADINGS.intersection(map(text_in, line))) >= FEWEST_HEADINGS:
            return [cell for above in lines[:place] for cell in above], line, lines[place + 1 :]
    return [cell for line in lines for cell in line], [], []


def _title_in(cell: Any, lesson: str) -> str:
    stated = TITLE.fullmatch(text_in(cell))
    return stated["question"] if stated else {lesson: STUDENTS, HARD: HARD}.get(text_in(cell), "")


def _read_table(
    sheet: Sheet,
    title: str,
    headings: list[Any],
    lines: Lines,
    titles: Collection[str],
    problems: Problems,
) -> None:
    name = sheet.source.title
    ours = {*layout.headings_of(title), *(titles if title == STUDENTS else ())}
    by_column = {
        c.column: text_in(c) for c in headings if layout.question_under(text_in(c)) in ours
    }
    sheet.columns = {heading: column for column, heading in by_column.items()}
    sheet.last_column = max(line[-1].column for line in [headings, *lines])
    if len(sheet.columns) < len(by_column):
        problems.append(f"Two columns of {name} have the same heading. Change or delete one.")
    if not set(layout.needed_on(title)) <= sheet.columns.keys():
        problems.append(_lost_headings(sheet.source, title))
    for line in lines:
        row = Row(
            name, line[0].row, {by_column[c.column]: c for c in line if c.column in by_column}
        )
        (sheet.rows if row.is_a_students else sheet.other_rows).append(row)


def _lost_headings(source: Any, title: str) -> str:
    needed = ", ".join(layout.needed_on(title))
    return f"The sheet {source.title} has lost its headings. It needs {needed}."


def _is_an_entry(heading: str, cell: Any) -> bool:
    """A formula is not, except in a yellow cell, unless it works on that same column."""
    if cell.data_type != "f":
        return True
    own_column = rf"\b{cell.column_letter}\$?\d*:\$?{cell.column_letter}"
    return heading in TYPED and not re.search(own_column, text_in(cell))
