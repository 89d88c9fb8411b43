"""grades.csv: the teacher's own file, with our grades in it and theirs left alone."""

import json
from pathlib import Path
from typing import NamedTuple

from markupsafe import Markup

from knightlib.classroom.marking.intake.roster import Roster
from knightlib.classroom.marking.judging.marksheet import Paper
from knightlib.classroom.marking.reports.grade_column import GradeColumn
from knightlib.files.numbers import decimal_number
from knightlib.files.tables import csv_bytes
from knightlib.files.writing import write_file

HISTORY = ".grades-written.json"  # every grade that earlier runs gave each student
KEPT = (
    "The grade file already has {old!r}, which was kept. "
    "To put {new:g} in its place, mark again with --overwrite."
)
NO_ROW = (
    "This student is not on the roster, so the grade file has no row for them. "
    "Add them and mark again, or enter the total from marks.xlsx by hand."
)
UNSENT = (
    "Your comments for them alone are not on the page that they share with others. Send them "
    "yourself, or turn on Feedback comments in Moodle and mark again with a new worksheet."
)


class Grades(NamedTuple):
    """The `papers` have a note wherever something could not go into the file."""

    content: bytes
    history: dict[str, list[float]]
    papers: list[Paper]


class GradeFile:
    """Making one checks the roster's column and maximum, before any marking is done."""

    def __init__(
        self, folder: Path, roster: Roster | None, column: str | None, overwrite: bool
    ) -> None:
        self.folder, self.roster, self.overwrite = folder, roster, overwrite
        self.column = GradeColumn(roster, column) if roster else None
        self.history: dict[str, list[float]] = {}
        if (folder / HISTORY).exists():
            self.history = json.loads((folder / HISTORY).read_bytes())

    def filled(self, papers: list[Paper], own_comments: dict[str, list[str]]) -> Grades:
        """`own_comments` are by key, and are those that no feedback page can carry."""
        column, history = self.column, dict(self.history)
        papers = [paper.copy() for paper in papers]
        comments = self._comment_cells(papers, own_comments)
        if column is None:
            rows = [[p.student.name, p.student.id, p.total, p.out_of] for p in papers]
            headings = ["Student", "ID", "Grade", "Maximum grade"]
            return Grades(csv_bytes([headings, *rows]), history, papers)
        grades = {}
        for paper in papers:
            student, total = paper.student, paper.total
            if student.row is None:
                paper.has_no_row = True
                paper.notes.insert(0, NO_ROW)
            elif total is not None:
                new = round(total * (column.maxima[student.row] or paper.out_of) / paper.out_of, 2)
                old = column.text(student.row)
                ours = [*self.history.get(paper.key, []), *self.history.get(paper.former_key, [])]
                is_ours = any(column.shows(student.row, grade) for grade in ours)
                if self.overwrite or is_ours or old in ("", "-") or decimal_number(old) == new:
                    grades[student.row] = new
                    history[paper.key] = sorted({new, *ours})
                else:
                    paper.notes.append(KEPT.format(old=old, new=new))
                    paper.keeps_own_grade = True
        return Grades(column.filled(grades, comments), history, papers)

    def _comment_cells(
        self, papers: list[Paper], own_comments: dict[str, list[str]]
    ) -> dict[tuple[int, int], str]:
        """Moodle takes these as HTML. They go after whatever the cell has already."""
        roster, cells = self.roster, {}
        for paper in (paper for paper in papers if own_comments.get(paper.key)):
            row = paper.student.row
            if roster is None or roster.comment_column is None or row is None:
                paper.notes.append(UNSENT)
                continue
            cell = roster.cell(row, roster.comment_column)
            for comment in own_comments[paper.key]:
                paragraph = Markup("<p>{}</p>").format(comment)
                if paragraph.striptags() not in Markup(cell).striptags():
                    cell += str(paragraph)
            cells[row, roster.comment_column] = cell
        return cells

    def save(self, grades: Grades) -> None:
        if grades.history:
            write_file(self.folder / HISTORY, json.dumps(grades.history).encode(), replace=True)
        write_file(self.folder / "grades.csv", grades.content, replace=True)
