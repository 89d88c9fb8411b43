"""From a download of hand-ins to marks, grades and feedback.

Every file is accounted for, and a doubt holds the grade and says why.
"""

import json
import os
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from knightlib.classroom.marking.intake.download import File, files_of
from knightlib.classroom.marking.intake.handouts import read_handout, stamped
from knightlib.classroom.marking.intake.identify_student import ClassList
from knightlib.classroom.marking.intake.roster import Roster, Student
from knightlib.classroom.marking.intake.submission import (
    SOLVED,
    Submission,
    missing_cells,
    read_file,
)
from knightlib.classroom.marking.judging.judge import Scheme, fill_in
from knightlib.classroom.marking.judging.marksheet import HandIn, Paper
from knightlib.classroom.marking.judging.questions import Question, questions_of
from knightlib.classroom.marking.judging.rerun import STOPPED, rerun, steps_for
from knightlib.classroom.marking.judging.sorting import check_files, check_typed_names, sort_files
from knightlib.classroom.marking.judging.versions import choose_version
from knightlib.classroom.marking.platforms.choosing import PLATFORMS, platform_of
from knightlib.classroom.marking.platforms.plain_folder import PlainFolder
from knightlib.classroom.marking.reports.changes import changed_grades
from knightlib.classroom.marking.reports.feedback import feedback_zip
from knightlib.classroom.marking.reports.grade_file import GradeFile
from knightlib.classroom.marking.workbook.book import Workbook
from knightlib.classroom.marking.workbook.following import content_of
from knightlib.classroom.marking.workbook.record import Known
from knightlib.course.editions.notebook_format import prompts_in
from knightlib.files.writing import write_file
from knightlib.support.progress import progress

SHORTEST_COPY = 40  # letters. Shorter answers agree by chance
NO_ROW = (
    "This student is not on the roster, so the grade file has no row for them. "
    "Add them and mark again, or enter the total from marks.xlsx by hand."
)


class Marking(NamedTuple):
    lesson: str
    platform: PlainFolder
    papers: list[Paper]
    unused: list[HandIn]
    changes: list[str]


def mark(
    downloads: Sequence[Path],
    out: Path,
    *,
    roster: Path | None = None,
    column: str | None = None,
    handout: Path | None = None,
    lesson: str | None = None,
    platform: str | None = None,
    term: str | None = None,
    completion: bool = False,
    run: bool = False,
    overwrite: bool = False,
    show_answers: bool = False,
) -> Marking:
    """Write marks.xlsx, grades.csv and feedback.zip in `out`, keeping what a teacher entered."""
    table = Roster(roster) if roster else None
    grade_file, listed = GradeFile(out, table, column), ClassList(table.students if table else [])
    files = list(_read(list(_files(downloads, but=[roster, handout, out]))))
    standard = read_handout(handout) if handout else _usual([f for _, f in files], lesson)
    questions = questions_of(standard, is_teachers=bool(handout))
    scheme = Scheme(
        questions, standard.based_on, standard.term if term is None else term, completion
    )
    out_of = sum(question.marks for question in questions)
    if not out_of:
        raise ValueError(f"{standard.lesson} has no exercises, so there is nothing to grade.")
    workbook = Workbook(out, standard.lesson, questions)
    source = PLATFORMS[platform] if platform else platform_of(files, listed)

    def marks_of(hand_in: HandIn) -> object:
        return _evidence(hand_in, scheme, run)

    papers, hand_ins = sort_files(files, source, listed, standard.lesson)
    with progress(len(papers), "students") as advance:
        for paper in papers:
            check_files(paper, standard.lesson)
            choose_version(paper, standard.lesson, marks_of)
            advance(1)
    check_typed_names(papers)
    workbook.claim(papers)
    was_run = run or workbook.last.was_run
    for paper in papers:
        paper.out_of = out_of
        _note_state(paper, standard, scheme.term, has_roster=bool(table))
        if was_run and not run:
            _recall_run(paper, workbook.known.get(paper), questions)
    _judge([paper for paper in papers if paper.chosen], scheme, standard, run)
    _note_copies(papers, questions)
    workbook.enter(papers)
    _share_marks_in_groups(papers)
    for paper in papers:
        _note_absence(paper)

    grade_file.fill(papers, out_of, overwrite)
    feedback = feedback_zip(papers, source, standard.lesson, show_answers)
    workbook.save(papers, was_run=was_run, completion=completion)
    grade_file.save()
    write_file(out / "feedback.zip", feedback, replace=True)
    used = {paper.chosen for paper in papers}
    unused = [hand_in for hand_in in hand_ins if hand_in not in used]
    changes = changed_grades(papers, workbook, completion)
    return Marking(standard.lesson, source, papers, unused, changes)


def _files(downloads: Sequence[Path], but: list[Path | None]) -> Iterator[File]:
    """A teacher's own files may lie in the folder of hand-ins."""
    for download in map(Path.resolve, downloads):
        own = [path.resolve() for path in but if path and download in path.resolve().parents]
        for file in files_of(download):
            if not any((download / file.path).is_relative_to(path) for path in own):
                yield file


def _read(files: list[File]) -> Iterator[tuple[File, Submission]]:
    with progress(len(files), "files") as advance:
        for file in files:
            yield file, read_file(file)
            advance(1)


def _usual(notebooks: list[Submission], lesson: str | None) -> Submission:
    """A hand-in that shows the hand-out as most of the class had it."""
    counts = Counter(found.lesson for found in notebooks if found.lesson)
    if not counts:
        raise ValueError("None of these files is a notebook of this course.")
    commonest = [name for name in counts if counts[name] == max(counts.values())]
    if lesson is None and len(commonest) == 1:
        lesson = commonest[0]
    if lesson not in counts:
        choices = ", ".join(sorted(counts))
        raise ValueError(f"Say which notebook to mark, with --lesson. These files have {choices}.")
    ours = [found for found in notebooks if found.lesson == lesson]
    ours = [found for found in ours if found.stamp] or [stamped(found) for found in ours]
    ours = _commonest(ours, lambda f: [f.stamp, f.term, f.is_homework, f.based_on, f.own_checks()])
    return _commonest(ours, lambda found: prompts_in(found.cells))[0]


def _commonest(
    notebooks: list[Submission], shape_of: Callable[[Submission], object]
) -> list[Submission]:
    """In a tie the fuller shape wins, so that nobody gains by removing something."""
    alike = defaultdict(list)
    for found in notebooks:
        alike[json.dumps(shape_of(found))].append(found)
    return alike[max(alike, key=lambda shape: (len(alike[shape]), len(shape)))]


def _evidence(hand_in: HandIn, scheme: Scheme, run: bool) -> object:
    """All that the marks depend on. Two versions that agree in this get the same marks."""
    if run:
        return hand_in.found.cells
    trial = Paper(Student(""), chosen=hand_in)
    try:
        fill_in(trial, scheme._replace(completion=False))
    except Exception:  # marking will hold it, and say why
        return hand_in
    read = [part.text for question, part in trial.parts.items() if question.needs_reader]
    return (
        hand_in.found.student,
        trial.held,
        [part.automatic for part in trial.parts.values()],
        read,
    )


def _note_state(paper: Paper, standard: Submission, term: str, has_roster: bool) -> None:
    if has_roster and paper.student.row is None:
        paper.has_no_row = True
        paper.notes.append(NO_ROW)
    if paper.hand_ins and paper.student.is_draft:
        paper.hold(
            "Moodle has this as a draft, and not as submitted.", "To accept it, fill in Your total."
        )
    if paper.chosen is None:
        return
    found = paper.chosen.found
    if paper.chosen.sender.late or paper.student.late:
        paper.notes.append("It was late.")
    missing = missing_cells(found, standard)
    paper.notes += [
        f"{note[0].upper()}{note[1:]}." for note in found.notes + missing if note != SOLVED
    ]
    if missing and found.listed("exercises") != standard.listed("exercises"):
        paper.hold("it is another edition of the notebook, with other questions.")
    if found.term != term:
        paper.notes.append(f"Its term is {found.term!r}, and it was judged as {term!r}.")
    if SOLVED in found.notes:
        paper.hold(f"{SOLVED}.")


def _recall_run(paper: Paper, known: Known | None, questions: list[Question]) -> None:
    """What --run found holds for as long as the notebook stays the same."""
    if known and known.ran and (not paper.chosen or known.content in ("", content_of(paper))):
        paper.ran = known.ran
    elif paper.chosen and any(question.kind == "exercise" for question in questions):
        paper.hold(
            "the class was marked with --run, and this notebook is new since then.",
            "Mark again with --run, or fill in Your total.",
        )


def _note_absence(paper: Paper) -> None:
    if paper.hand_ins or paper.held:
        return
    if paper.total is None and not paper.parts:
        paper.notes.append("Absent: the download has no file from them.")
    else:
        paper.notes.append("The download has no file from them. Their marks are the workbook's.")


def _judge(papers: list[Paper], scheme: Scheme, standard: Submission, run: bool) -> None:
    ids = [question.id for question in scheme.questions if question.kind == "exercise"]
    own_checks = standard.own_checks()
    pool = ThreadPoolExecutor(os.cpu_count())

    def start(paper: Paper) -> Future[dict[str, str]] | None:
        if not (run and ids and paper.chosen):
            return None
        try:
            # Not in the pool: two threads that parse at once can crash Python 3.11.
            steps = steps_for(paper.chosen.found.code(), own_checks, ids)
        except (RecursionError, ValueError):  # code too deep, or a number too long, to write out
            return pool.submit(lambda: dict.fromkeys(ids, "error"))
        return pool.submit(rerun, steps, ids)

    try:
        with progress(len(papers), "students") as advance:
            for paper, job in [(paper, start(paper)) for paper in papers]:
                if job:
                    paper.ran = job.result()
                try:
                    fill_in(paper, scheme)
                except Exception as error:  # one odd file must not stop the class
                    paper.parts = {}
                    paper.hold(f"it could not be marked ({type(error).__name__}).")
                if paper.ran and STOPPED in paper.ran.values():
                    paper.hold(f"its code was {STOPPED}.")
                advance(1)
    finally:
        pool.shutdown(cancel_futures=True)


def _note_copies(papers: list[Paper], questions: list[Question]) -> None:
    for question in (question for question in questions if question.kind == "writing"):
        authors = defaultdict(list)
        for paper in (paper for paper in papers if paper.parts):
            text = "".join(filter(str.isalnum, paper.parts[question].text.casefold()))
            if len(text) >= SHORTEST_COPY:
                authors[text].append(paper)
        for same in authors.values():
            for paper in same:
                others = (other.label for other in same if other.chosen is not paper.chosen)
                if names := list(islice(others, 4)):
                    shown = ", ".join(names[:3]) + (" and others" if len(names) > 3 else "")
                    paper.notes.append(
                        f"The answer to {question.id} is the same as that of {shown}."
                    )


def _share_marks_in_groups(papers: list[Paper]) -> None:
    """A mark typed for one member of a group counts for each member who has none."""
    groups = defaultdict(list)
    for paper in papers:
        if paper.student.group and paper.chosen and paper.parts:
            groups[paper.chosen].append(paper)
    for members in groups.values():
        for question in members[0].parts:
            parts = [member.parts[question] for member in members]
            typed = {part.mark for part in parts} - {None}
            if not typed:
                continue
            # If the typed marks differ, the teacher must give every member's.
            shared = typed.pop() if len(typed) == 1 else None
            for part in parts:
                part.automatic = shared
