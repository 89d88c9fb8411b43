"""From a download of hand-ins to papers, their marks, and the reports.

Every file is accounted for, and a doubt holds the grade and says why.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from knightlib.classroom.marking.intake.hand_ins import Download, read_downloads
from knightlib.classroom.marking.intake.handouts import read_handout, usual_handout
from knightlib.classroom.marking.intake.roster import Roster
from knightlib.classroom.marking.judging.groups import with_group_marks
from knightlib.classroom.marking.judging.marks import automatic_marks, run_again
from knightlib.classroom.marking.judging.marksheet import Paper
from knightlib.classroom.marking.judging.questions import Scheme, questions_of
from knightlib.classroom.marking.judging.sorting import papers_of
from knightlib.classroom.marking.reports.changes import changed_grades
from knightlib.classroom.marking.reports.feedback import feedback_for
from knightlib.classroom.marking.reports.grade_file import GradeFile
from knightlib.classroom.marking.workbook.book import Workbook
from knightlib.classroom.marking.workbook.claiming import Claims
from knightlib.classroom.marking.workbook.entries import with_entries
from knightlib.files.writing import write_file


@dataclass(frozen=True)
class Options:
    """Those of `knightlib mark`."""

    downloads: Sequence[Path]
    out: Path
    roster: Path | None = None
    column: str | None = None
    handout: Path | None = None
    lesson: str | None = None
    platform: str | None = None
    term: str | None = None
    completion: bool = False
    run: bool = False
    overwrite: bool = False
    answers: bool = False


class Marking(NamedTuple):
    download: Download
    scheme: Scheme
    papers: list[Paper]
    changes: list[str]


def mark(options: Options) -> Marking:
    """Write marks.xlsx, grades.csv and feedback.zip, keeping what a teacher entered."""
    roster = Roster(options.roster) if options.roster else None
    grade_file = GradeFile(options.out, roster, options.column, options.overwrite)
    own_files = [path for path in (options.roster, options.handout, options.out) if path]
    download = read_downloads(options.downloads, roster, options.platform, but=own_files)
    scheme = _scheme(download, options)
    workbook = Workbook(options.out, scheme)

    claims = Claims(workbook.sheets, workbook.last, papers_of(download, scheme, options.run))
    was_run = options.run or workbook.last.was_run
    papers = run_again(claims.papers, scheme) if options.run else claims.with_last_runs()
    papers = automatic_marks(papers, scheme, was_run)
    papers = with_group_marks(with_entries(papers, claims, scheme.questions))

    feedback = feedback_for(papers, download.platform, scheme.lesson, options.answers)
    grades = grade_file.filled(papers, feedback.own_comments)
    workbook.save(grades.papers, claims, was_run)
    grade_file.save(grades)
    write_file(options.out / "feedback.zip", feedback.zip, replace=True)
    changes = changed_grades(papers, claims, options.completion)
    return Marking(download, scheme, grades.papers, changes)


def _scheme(download: Download, options: Options) -> Scheme:
    if options.handout:
        standard = read_handout(options.handout)
    else:
        standard = usual_handout([hand_in.found for hand_in in download.hand_ins], options.lesson)
    questions = questions_of(standard, is_teachers=bool(options.handout))
    term = standard.term if options.term is None else options.term
    scheme = Scheme(standard, questions, term, options.completion)
    if not scheme.out_of:
        raise ValueError(f"{standard.lesson} has no exercises, so there is nothing to grade.")
    return scheme
