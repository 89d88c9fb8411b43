"""The file itself: read before the marking, and updated after it unless it was saved meanwhile."""

import io
import re
from pathlib import Path

import openpyxl

from knightlib.classroom.marking.judging.marksheet import Paper
from knightlib.classroom.marking.judging.questions import Question, Scheme
from knightlib.classroom.marking.reports.pictures import picture_of
from knightlib.classroom.marking.spreadsheets import open_workbook
from knightlib.classroom.marking.workbook import layout
from knightlib.classroom.marking.workbook.charts import own_charts, with_own_charts
from knightlib.classroom.marking.workbook.claiming import Claims
from knightlib.classroom.marking.workbook.first_format import record_from
from knightlib.classroom.marking.workbook.following import known_as
from knightlib.classroom.marking.workbook.layout import HARD, STUDENTS
from knightlib.classroom.marking.workbook.reading import Problems, Sheet, our_sheets, text_in
from knightlib.classroom.marking.workbook.record import (
    Record,
    fingerprint,
    read_record,
    write_record,
)
from knightlib.classroom.marking.workbook.rows import (
    as_written,
    hardest_first,
    question_row,
    student_row,
    work_in,
)
from knightlib.classroom.marking.workbook.sheets import Line, Table, add_styles, new_sheet
from knightlib.files.writing import write_file

ADVICE = (
    "Out of {:g}. Fill in the yellow cells, here and on the yellow tabs. Then save, and mark again "
    "to add up. An Adjustment, such as -2, is added to the total. For work on paper, add a row."
)
HOW_TO_SORT = "To see the hardest first, sort by Per cent of marks."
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
    """`last` is the record of the run before, and `sheets` are ours, by title."""

    def __init__(self, folder: Path, scheme: Scheme) -> None:
        self.path, self.scheme = folder / "marks.xlsx", scheme
        _refuse_unsaved_work(self.path)
        self.content = self._on_disk()
        self.last, self.book = Record(), openpyxl.Workbook()
        self.book.remove(self.book.worksheets[0])
        self.sheets: dict[str, Sheet] = {}
        self._charts: list[bytes] = []
        self._rubrics = {q.title: fingerprint(q.rubric) for q in scheme.questions}
        if self.content is not None:
            self._read(self.content)
        elif taken := [n for n in ("grades.csv", "feedback.zip") if (folder / n).exists()]:
            raise ValueError(f"{folder} has a {taken[0]} of its own. Choose another folder.")

    def _on_disk(self) -> bytes | None:
        return self.path.read_bytes() if self.path.exists() else None

    def _read(self, content: bytes) -> None:
        self.book = open_workbook(io.BytesIO(content), values=False)
        self._charts = own_charts(content, self.book)
        questions = {question.title: question for question in self.scheme.questions}
        self.sheets = our_sheets(self.book, self.scheme.lesson, questions)
        if layout.RECORD in self.book:
            self.last = read_record(self.book)
        else:
            self.last = record_from(self.sheets, [q.title for q in questions.values() if q.marks])
        self._refuse_what_would_not_count()
        for title in list(self.sheets):
            rubric = text_in(self.sheets[title].rubric_cell)
            if title not in (STUDENTS, HARD, *questions):
                del self.sheets[title]
            elif (
                title in questions
                and rubric
                and fingerprint(rubric) != self.last.rubrics.get(title)
            ):
                questions[title].rubric = rubric

    def _refuse_what_would_not_count(self) -> None:
        problems = Problems()
        for title in self.sheets.keys() - {STUDENTS, HARD, *self._rubrics}:
            for row in self.sheets[title].rows:
                if row.cells.keys() & {layout.MARK, layout.COMMENT}:
                    problems.append(
                        f"{row.place()} is for a question that is no longer in the hand-out. Name "
                        "the right one with --handout, or empty the title to keep it as your own."
                    )
        for row in self.sheets[HARD].other_rows if HARD in self.sheets else []:
            for heading, cell in row.cells.items():
                is_ours = row.text(layout.QUESTION) in self._rubrics
                if is_ours and fingerprint(cell.value) not in self.last.texts:
                    problems.append(
                        f"{row.place(heading)} would be replaced. Move it, or empty it."
                    )
        problems.stop_if_any()

    def save(self, papers: list[Paper], claims: Claims, was_run: bool) -> None:
        """Only our own cells are written, and no row, column or sheet moves."""
        record = Record(rubrics=self._rubrics, was_run=was_run, completion=self.scheme.completion)
        record.students = {paper.key: known_as(paper) for paper in papers}
        add_styles(self.book)
        self._write_students(papers, claims, record)
        for question in self.scheme.questions:
            self._write_question(question, [p for p in papers if p.parts], claims, record)
        self._write_hard(papers, record)
        write_record(self.book, record)
        self.book.save(content := io.BytesIO())
        self._replace_file(with_own_charts(content.getvalue(), self._charts))

    def _table(self, title: str, is_code: bool = False) -> Table:
        sheet = self.sheets.get(title) or new_sheet(self.book, layout.sheet_name(title))
        return Table(sheet, self.last.texts, is_code)

    def _write_students(self, papers: list[Paper], claims: Claims, record: Record) -> None:
        questions, advice = self.scheme.questions, ADVICE.format(self.scheme.out_of)
        rows = [student_row(paper, questions, record.was_run) for paper in papers]
        lines = [Line(v, claims.row(p, STUDENTS)) for p, v in zip(papers, rows, strict=True)]
        table = self._table(STUDENTS)
        table.write(lines)
        table.write_above(self.scheme.lesson, advice, columns=7)
        record.texts.append(fingerprint(advice))
        for paper, line in zip(papers, lines, strict=True):
            work = work_in(paper, None) if paper.chosen else claims.last_work(paper, STUDENTS)
            record.students[paper.key].rows[STUDENTS] = as_written(line.values, work)

    def _write_question(
        self, question: Question, papers: list[Paper], claims: Claims, record: Record
    ) -> None:
        title, lines = question.title, []
        if not papers and title not in self.sheets:
            return
        for paper in papers:
            picture = picture_of(paper.parts[question].plot)
            lines.append(Line(question_row(paper, question), claims.row(paper, title), picture))
        table = self._table(title, is_code=question.kind in ("working", "exercise"))
        table.write(lines)
        prompt = re.sub(r"(?m)^#+ |\*\*|`", "", question.prompt).replace("\n\n", "\n")
        table.write_above(f"{title}, out of {question.marks:g}", prompt, columns=6)
        table.write_rubric(question.rubric)
        table.colour_tab(any(paper.parts[question].earned is None for paper in papers))
        record.texts.append(fingerprint(prompt))
        for paper, line in zip(papers, lines, strict=True):
            work = work_in(paper, question) if paper.chosen else claims.last_work(paper, title)
            written = as_written(line.values, work, paper.parts[question].automatic)
            record.students[paper.key].rows[title] = written

    def _write_hard(self, papers: list[Paper], record: Record) -> None:
        table, rows = self._table(HARD), hardest_first(papers, self.scheme.questions)
        table.write([Line(values) for values in rows])
        table.write_above(HARD, HOW_TO_SORT, columns=4)
        record.texts += [fingerprint(value) for values in rows for value in values.values()]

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
