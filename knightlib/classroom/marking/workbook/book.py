"""The file itself: read before the marking, and replaced after it unless it was saved meanwhile."""

import io
import re
from pathlib import Path

import openpyxl

from knightlib.classroom.marking.judging.marksheet import Paper
from knightlib.classroom.marking.judging.questions import Question
from knightlib.classroom.marking.reports.pictures import picture_of
from knightlib.classroom.marking.spreadsheets import open_workbook
from knightlib.classroom.marking.workbook import layout
from knightlib.classroom.marking.workbook.claiming import Claims
from knightlib.classroom.marking.workbook.entries import Entering
from knightlib.classroom.marking.workbook.first_format import record_from
from knightlib.classroom.marking.workbook.following import known_as
from knightlib.classroom.marking.workbook.reading import Problems, Sheet, our_sheets
from knightlib.classroom.marking.workbook.record import (
    Known,
    Record,
    WrittenRow,
    fingerprint,
    read_record,
    write_record,
)
from knightlib.classroom.marking.workbook.rows import (
    Values,
    hardest_first,
    question_row,
    shown,
    student_row,
    work_in,
)
from knightlib.classroom.marking.workbook.sheets import FIRST_ROW, Table, add_styles, put
from knightlib.files.writing import write_file

ADVICE = (
    "Out of {:g}. Fill in the yellow cells, here and on the yellow tabs. Then save, and mark again "
    "to add up. An Adjustment, such as -2, is added to the total. For work on paper, add a row."
)
IS_OPEN = "{} seems to be open. Nothing was changed. Save it, close it, and mark again."
SAVED_MEANWHILE = "{} was saved while the marking ran, so nothing was changed. Mark again."


def _refuse_unsaved_work(path: Path) -> None:
    """Marks may be in a spreadsheet that is still open, or in LibreOffice's own format."""
    for name in f"~${path.name}", f".~lock.{path.name}#":
        if path.with_name(name).exists():
            raise ValueError(f"{IS_OPEN.format(path)} If it is not open, delete the file {name}.")
    if path.with_suffix(".ods").exists():
        raise ValueError(
            f"Marks in {path.with_suffix('.ods')} would not count. "
            f"Save it as {path.name}, move it out of the folder, and mark again."
        )


class Workbook:
    """`last` is the record of the run before. A teacher's own sheets stay in the `book`."""

    def __init__(self, folder: Path, lesson: str, questions: list[Question]) -> None:
        self.path, self.lesson, self.questions = folder / "marks.xlsx", lesson, questions
        _refuse_unsaved_work(self.path)
        self.content = self._on_disk()
        self.last, self.book = Record(), openpyxl.Workbook()
        self.book.remove(self.book.worksheets[0])
        self.sheets: dict[str, Sheet] = {}
        self.known: dict[Paper, Known] = {}
        self._rubrics = {q.title: fingerprint(q.rubric) for q in questions}
        if self.content is not None:
            self._read(self.content)
        elif taken := [n for n in ("grades.csv", "feedback.zip") if (folder / n).exists()]:
            raise ValueError(f"{folder} has a {taken[0]} of its own. Choose another folder.")

    def _on_disk(self) -> bytes | None:
        return self.path.read_bytes() if self.path.exists() else None

    def _read(self, content: bytes) -> None:
        self.book = open_workbook(io.BytesIO(content), values=False)
        if self.lesson not in [sheet["A1"].value for sheet in self.book.worksheets]:
            raise ValueError(
                f"{self.path} is not the marks for {self.lesson}, since no sheet has that in "
                "cell A1. Choose another folder."
            )
        self.sheets = our_sheets(self.book, self.lesson, self.questions)
        if layout.RECORD in self.book:
            self.last = read_record(self.book)
            self.book.remove(self.book[layout.RECORD])
        else:
            self.last = record_from(self.sheets, [q.title for q in self.questions if q.marks])
        problems, texts = Problems(), set(self.last.texts)
        for sheet in self.sheets.values():
            for cell in (cell for cell in sheet.outside if fingerprint(cell.value) not in texts):
                problems.append(
                    f"Cell {cell.coordinate} of {sheet.source.title} is in no student's row, and "
                    "would be lost. Move what you typed to a sheet of your own, and empty the cell."
                )
        problems.stop_if_any()
        for question in self.questions:
            rubric = self.sheets[question.title].rubric if question.title in self.sheets else ""
            if rubric and fingerprint(rubric) != self.last.rubrics.get(question.title):
                question.rubric = rubric

    def claim(self, papers: list[Paper]) -> None:
        """Find every row's student. Those who are only in the workbook are added to `papers`."""
        self._claims = Claims(self.sheets, self.last, papers)
        self.known = self._claims.known

    def enter(self, papers: list[Paper]) -> None:
        """Put what the teacher typed into the papers, once they have their automatic marks."""
        problems = Problems()
        for paper in papers:
            known, rows = self.known.get(paper, Known("", "")), self._claims.rows[paper]
            Entering(paper, known, rows, self.questions, problems).enter()
        problems.stop_if_any()

    def save(self, papers: list[Paper], *, was_run: bool, completion: bool) -> None:
        record = Record(rubrics=self._rubrics, was_run=was_run, completion=completion)
        for paper in papers:
            known = record.students[paper.key] = known_as(paper)
            known.total, known.held, known.ran = paper.total, paper.held, paper.ran
        for sheet in self.sheets.values():
            self.book.remove(sheet.source)
        own_sheets = self.book.worksheets
        add_styles(self.book)
        self._add_students(papers, record)
        for question in self.questions:
            self._add_question(question, [paper for paper in papers if paper.parts], record)
        table = self._table(layout.HARD, layout.HARD, hardest_first(papers, self.questions))
        table.write()
        table.write_above("Hardest first.", 1, 4)
        for ours in self.book.worksheets[len(own_sheets) :]:
            last_row = None if ours is table.sheet else FIRST_ROW - 2
            values = ours.iter_rows(max_row=last_row, values_only=True)
            record.texts += [fingerprint(value) for row in values for value in row]
        for own in own_sheets:
            own.sheet_view.tabSelected = False  # or typing would go into two sheets at once
            self.book.move_sheet(own, len(self.book.sheetnames))
        write_record(self.book, record)
        self.book.active = 0
        self.book.save(content := io.BytesIO())
        self._replace_file(content.getvalue())

    def _replace_file(self, content: bytes) -> None:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        if self._on_disk() != self.content:
            raise ValueError(SAVED_MEANWHILE.format(self.path))
        if self.content is not None:
            write_file(self.path.with_stem("marks-before"), self.content, replace=True)
        try:
            write_file(self.path, content, replace=True)
        except PermissionError:  # Windows lets nothing replace a file that Excel has open
            raise ValueError(f"{IS_OPEN.format(self.path)} Or it may be read-only.") from None

    def _table(self, name: str, title: str, rows: list[Values], is_code: bool = False) -> Table:
        return Table(self.book.create_sheet(name), title, rows, is_code)

    def _add_students(self, papers: list[Paper], record: Record) -> None:
        rows = [student_row(paper, self.questions, record.was_run) for paper in papers]
        table = self._table(layout.STUDENTS, self.lesson, rows)
        table.write()
        table.write_above(ADVICE.format(sum(q.marks for q in self.questions)), 1, 7)
        for paper, row in zip(papers, rows, strict=True):
            record.students[paper.key].rows[layout.STUDENTS] = self._written(paper, None, row)

    def _add_question(self, question: Question, papers: list[Paper], record: Record) -> None:
        if not papers:
            return
        rows = [question_row(paper, question) for paper in papers]
        is_code = question.kind in ("working", "exercise")
        table = self._table(layout.sheet_name(question), layout.title_of(question), rows, is_code)
        parts = [paper.parts[question] for paper in papers]
        table.write([picture_of(part.plot) if part.plot else None for part in parts])
        plain = re.sub(r"(?m)^#+ |\*\*|`", "", question.prompt).replace("\n\n", "\n")
        work_column = table.headings.index(layout.WORK) + 1
        table.write_above(plain, 1, work_column - 1)
        put(table.sheet.cell(1, work_column), layout.RUBRIC, "Normal")
        table.write_above(question.rubric, work_column, work_column + 1, "Marks entry")
        if any(part.earned is None for part in parts):
            table.sheet.sheet_properties.tabColor = "FFD633"
        for paper, row in zip(papers, rows, strict=True):
            record.students[paper.key].rows[question.title] = self._written(paper, question, row)

    def _written(self, paper: Paper, question: Question | None, row: Values) -> WrittenRow:
        written = WrittenRow(automatic=paper.parts[question].automatic if question else None)
        for heading, value in row.items():
            if value in (None, ""):
                continue
            if heading in layout.TYPED:
                written.typed[heading] = value
            else:
                written.ours[heading] = fingerprint(
                    shown(value) if isinstance(value, str) else value
                )
        title = question.title if question else layout.STUDENTS
        before = self.known.get(paper, Known("", "")).rows.get(title, WrittenRow())
        # Without a file, the marks still belong to the work that was last shown.
        written.work = work_in(paper, question) if paper.chosen else before.work or "no file"
        return written
