"""grades.csv: the teacher's own file, with our grades in it and theirs left alone."""

import json
from pathlib import Path

from knightlib.classroom.marking.intake.roster import Roster
from knightlib.classroom.marking.judging.marksheet import Paper
from knightlib.classroom.marking.platforms.choosing import PLATFORMS
from knightlib.files.numbers import decimal_number
from knightlib.files.tables import csv_bytes
from knightlib.files.writing import write_file

HISTORY = ".grades-written.json"  # every grade that earlier runs gave each student
KEPT = (
    "The grade file already has {old!r}, which was kept. "
    "To put {new:g} in its place, mark again with --overwrite."
)


class GradeFile:
    """Making one checks the roster's column and maximum, before any marking is done."""

    def __init__(self, folder: Path, roster: Roster | None, column: str | None) -> None:
        self.folder, self.roster, self.content = folder, roster, b""
        self.column = roster.grade_column(column) if roster else 0
        self.maxima = {s: roster.maximum(s, self.column) for s in roster.students} if roster else {}
        self.history: dict[str, list[float]] = {}
        if (folder / HISTORY).exists():
            self.history = json.loads((folder / HISTORY).read_bytes())

    def fill(self, papers: list[Paper], out_of: float, overwrite: bool) -> None:
        if self.roster is None:
            rows = [[paper.student.name, paper.student.id, paper.total, out_of] for paper in papers]
            self.content = csv_bytes([["Student", "ID", "Grade", "Maximum grade"], *rows])
            return
        grades, earlier = {}, dict(self.history)
        for paper in papers:
            student, total = paper.student, paper.total
            if total is None or student.row is None:
                continue
            new = round(total * (self.maxima[student] or out_of) / out_of, 2)
            old = self.roster.cell(student.row, self.column)
            ours = [*earlier.get(paper.key, []), *earlier.get(paper.former_key, [])]
            if overwrite or old in ("", "-") or decimal_number(old) in (new, *ours):
                grades[student.row] = new
                self.history[paper.key] = sorted({new, *ours})
            else:
                paper.notes.append(KEPT.format(old=old, new=new))
                paper.keeps_own_grade = True
        platform = PLATFORMS.get(self.roster.platform.lower(), PLATFORMS["folder"])
        self.content = platform.grade_file(self.roster, self.column, grades)

    def save(self) -> None:
        if self.history:
            write_file(self.folder / HISTORY, json.dumps(self.history).encode(), replace=True)
        write_file(self.folder / "grades.csv", self.content, replace=True)
