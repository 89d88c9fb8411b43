"""marks.xlsx: written for a teacher to fill in, and read back so that nothing entered is lost."""

import io
import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import openpyxl
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.utils import get_column_letter

from knightlib.files.numbers import decimal_number
from knightlib.files.tables import open_workbook
from knightlib.files.writing import write_file
from knightlib.support.progress import progress
from knightlib.teacher.marking.marksheet import Paper
from knightlib.teacher.marking.questions import Question
from knightlib.teacher.reports.summary_table import cut_short

STUDENTS, HARD = "Students", "What was hard"
KEY, STUDENT, WORK, MARK, TOTAL, COMMENT = "Key", "Student", "Work", "Mark", "Your total", "Comment"
WIDTHS = {STUDENT: 26, WORK: 80, COMMENT: 40, "Notes": 50, "File": 75, "Question": 28}
TO_FILL_IN = PatternFill("solid", fgColor="FFF6CC")
GONE = "(not in this download)"


class Workbook:
    def __init__(self, folder: Path, lesson: str, questions: list[Question]) -> None:
        self.path, self.lesson, self.questions = folder / "marks.xlsx", lesson, questions
        self.out_of = sum(question.marks for question in questions)
        # For each sheet, by student, the rows in which the teacher has entered something.
        self.entered: dict[str, dict[str, dict[str, Any]]] = {}
        if self.path.exists():
            self._read()
        elif taken := [n for n in ("grades.csv", "feedback.zip") if (folder / n).exists()]:
            raise ValueError(f"{folder} has a {taken[0]} of its own. Choose another folder.")

    def _read(self) -> None:
        book = open_workbook(self.path, values=False)
        if STUDENTS not in book or book[STUDENTS]["A1"].value != self.lesson:
            raise ValueError(
                f"{self.path} is not the marks for {self.lesson}. Choose another folder."
            )
        most = {_sheet_name(question): question.marks for question in self.questions}
        for sheet in (sheet for sheet in book if sheet.title != HARD):
            rows = list(sheet.values)
            top = next((n for n, row in enumerate(rows) if KEY in row and COMMENT in row), None)
            if top is None and sheet.title in [STUDENTS, *most]:
                raise ValueError(f"The sheet {sheet.title} of {self.path} has lost its headings.")
            for number, cells in (
                list(enumerate(rows, start=1))[top + 1 :] if top is not None else ()
            ):
                row = dict(zip(rows[top or 0], cells, strict=True))
                for name, limit in (MARK, most.get(sheet.title, 1e9)), (TOTAL, self.out_of):
                    row[name] = _number(row.get(name), limit, f"Row {number} of {sheet.title}")
                if {row[MARK], row[TOTAL], row[COMMENT]} != {None}:
                    self.entered.setdefault(sheet.title, {})[str(row[KEY])] = row

    def restore(self, papers: list[Paper]) -> None:
        for paper in papers:
            row = self.entered.get(STUDENTS, {}).get(paper.key, {})
            paper.own_total, paper.comment = row.get(TOTAL), str(row.get(COMMENT) or "")
            for question, part in paper.parts.items():
                if row := self.entered.get(_sheet_name(question), {}).get(paper.key, {}):
                    part.mark, part.comment = row[MARK], str(row[COMMENT] or "")
                    if str(row.get(WORK) or "").split() != _cell_text(part.text).split():
                        paper.notes.append(f"{question.title} has changed since you marked it.")

    def save(self, papers: list[Paper], *, was_run: bool) -> None:
        book = openpyxl.Workbook()
        book.remove(book.worksheets[0])
        label = {"exercise": " (run again)" if was_run else " (self-reported)"}
        rows: list[dict[str, Any]] = []
        for paper in papers:
            row = {STUDENT: paper.label, "Total": paper.total, TOTAL: paper.own_total}
            row |= {COMMENT: paper.comment, "Notes": " ".join(paper.notes)}
            for question in (question for question in self.questions if question.marks):
                earned = paper.parts[question].earned if paper.parts else None
                row[question.title + label.get(question.kind, "")] = earned
            rows.append(row | {"File": paper.chosen.shown if paper.chosen else "", KEY: paper.key})
        advice = f"Out of {self.out_of}. Fill in the yellow cells, save, and mark again to add up."
        self._add_sheet(book, STUDENTS, [self.lesson, advice], rows)
        readers = {_sheet_name(q): q for q in self.questions if q.needs_reader}
        for name, question in readers.items():
            rows = [
                {STUDENT: paper.label, WORK: part.text, MARK: part.mark}
                | {"If left blank": part.automatic, COMMENT: part.comment, KEY: paper.key}
                for paper in papers
                if (part := paper.parts.get(question))
            ]
            title = f"{question.title}, out of {question.marks}"
            self._add_sheet(book, name, [title, question.rubric], rows)
        for name in sorted(self.entered.keys() - {STUDENTS, *readers}):
            self._add_sheet(book, name, [name, "This question is no longer in the hand-out."], [])
        self._add_sheet(book, HARD, [HARD, "Hardest first."], _hardest(papers, self.questions))

        book.save(content := io.BytesIO())
        self.path.parent.mkdir(parents=True, exist_ok=True)
        if self.path.exists():  # for anything added outside the yellow cells
            write_file(self.path.with_stem("marks-before"), self.path.read_bytes(), replace=True)
        write_file(self.path, content.getvalue(), replace=True)

    def _add_sheet(
        self, book: openpyxl.Workbook, name: str, heading: list[str], rows: Sequence[dict[str, Any]]
    ) -> None:
        keys = {row.get(KEY) for row in rows}
        left_over = [row for key, row in self.entered.get(name, {}).items() if key not in keys]
        rows = [*rows, *(row | {"Notes": GONE, "Total": None} for row in left_over)]
        columns = list(rows[0]) if rows else [STUDENT, COMMENT, KEY]
        sheet = book.create_sheet(name)
        table: list[list[Any]] = [heading[:1], heading[1:], columns]
        table += [[row.get(column) for column in columns] for row in rows]
        with progress(len(table), f"rows of {name}") as advance:
            for number, values in enumerate(table, start=1):
                _write_row(sheet, number, values, columns)
                advance(1)
        widths = [WIDTHS.get(column, 14) for column in columns]
        for place, width in enumerate(widths, start=1):
            sheet.column_dimensions[get_column_letter(place)].width = width
        for number, values in enumerate(table[1:], start=2):  # not every spreadsheet fits them
            lines = max(map(_lines, values, widths if number > 2 else [sum(widths[:5])]))
            sheet.row_dimensions[number].height = min(400, 15 * lines)
        sheet.merge_cells("A2:E2")
        sheet.freeze_panes = "B4"


def _write_row(sheet: Any, number: int, values: list[Any], columns: list[str]) -> None:
    for place, value in enumerate(values, start=1):
        value = (_cell_text(value) or None) if isinstance(value, str) else value
        cell = sheet.cell(number, place, value)
        if isinstance(cell.value, str):
            cell.data_type, cell.quotePrefix = "s", True  # never a formula
        cell.alignment = Alignment(wrap_text=number > 1, vertical="top")
        cell.font = Font("Calibri", 11, bold=number in (1, 3))
        if number > 3 and columns[place - 1] in (MARK, TOTAL, COMMENT):
            cell.fill = TO_FILL_IN


def _lines(value: object, width: int) -> int:
    return sum(1 + len(line) * 11 // (10 * width) for line in str(value or "").split("\n"))


def _hardest(papers: list[Paper], questions: list[Question]) -> list[dict[str, Any]]:
    rows = []
    for question in (question for question in questions if question.marks):
        parts = [paper.parts[question] for paper in papers if paper.parts]
        earned = [part.earned for part in parts if part.earned is not None]
        blank = Counter(part.text in ("", "not attempted") for part in parts)[True]
        share = round(100 * sum(earned) / len(earned) / question.marks) if earned else None
        share = share if len(earned) == len(parts) else None  # so far only the blanks have marks
        rows.append(
            {"Question": question.title, "Per cent of marks": share, "Not attempted": blank}
            | {"Still to mark": len(parts) - len(earned)}
        )
    return sorted(rows, key=lambda row: (bool(row["Still to mark"]), row["Per cent of marks"] or 0))


def _sheet_name(question: Question) -> str:
    return re.sub(r"[^\w -]", "-", question.title)[:31] if question.needs_reader else ""


def _cell_text(text: str) -> str:
    return cut_short(ILLEGAL_CHARACTERS_RE.sub("", text).encode(errors="replace").decode())


def _number(value: object, most: float, where: str) -> float | None:
    text = str("" if value is None else value).strip()
    number = decimal_number(text)
    if text and (number is None or number > most):
        raise ValueError(
            f"{where} in marks.xlsx has {str(value)!r}, where a number from 0 to {most:g} "
            "should be. Nothing was changed."
        )
    return number
