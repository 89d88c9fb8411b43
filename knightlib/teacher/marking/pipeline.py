"""From a download of hand-ins to marks, grades and feedback.

Every file is accounted for, and a doubt holds the grade and says why.
"""

import json
import os
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from knightlib.files.writing import write_file
from knightlib.support.progress import progress
from knightlib.teacher.handout.student_edition import read_handout, stamped
from knightlib.teacher.intake.download import File, files_of
from knightlib.teacher.intake.identify_student import ClassList
from knightlib.teacher.intake.roster import Roster, Student
from knightlib.teacher.intake.submission import SOLVED, Submission, missing_cells, read_file
from knightlib.teacher.marking.judging import fill_in
from knightlib.teacher.marking.marksheet import HandIn, Paper
from knightlib.teacher.marking.questions import Question, questions_of
from knightlib.teacher.marking.rerun import STOPPED, rerun, steps_for
from knightlib.teacher.marking.sorting import check_files, check_typed_names, sort_files
from knightlib.teacher.marking.versions import choose_version
from knightlib.teacher.platforms.choosing import PLATFORMS, platform_of
from knightlib.teacher.platforms.plain_folder import PlainFolder
from knightlib.teacher.reports.feedback import feedback_zip
from knightlib.teacher.reports.grade_file import GradeFile
from knightlib.teacher.reports.workbook import Workbook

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
) -> Marking:
    """Write marks.xlsx, grades.csv and feedback.zip in `out`, keeping what a teacher entered."""
    table = Roster(roster) if roster else None
    grade_file, listed = GradeFile(out, table, column), ClassList(table.students if table else [])
    files = list(_read(list(_files(downloads, but=[roster, handout, out]))))
    standard = read_handout(handout) if handout else _usual([f for _, f in files], lesson)
    questions, term = questions_of(standard), standard.term if term is None else term
    out_of = sum(question.marks for question in questions)
    if not out_of:
        raise ValueError(f"{standard.lesson} has no exercises, so there is nothing to grade.")
    workbook = Workbook(out, standard.lesson, questions)
    source = PLATFORMS[platform] if platform else platform_of(files, listed)

    def marks_of(hand_in: HandIn) -> object:
        return _evidence(hand_in, questions, term, run)

    papers, hand_ins = sort_files(files, source, listed, standard.lesson)
    with progress(len(papers), "students") as advance:
        for paper in papers:
            check_files(paper, standard.lesson)
            choose_version(paper, standard.lesson, marks_of)
            _note_state(paper, standard, term, has_roster=bool(table))
            advance(1)
    check_typed_names(papers)
    for paper in (paper for paper in papers if paper.state == "absent"):
        paper.notes.append("Absent: the download has no file from them.")
    _judge([paper for paper in papers if paper.chosen], questions, standard, term, completion, run)
    _note_copies(papers, questions)
    workbook.restore(papers)
    _share_marks_in_groups(papers)

    grade_file.fill(papers, out_of, overwrite)
    workbook.save(papers, was_run=run)
    grade_file.save()
    feedback = feedback_zip(papers, source, standard.lesson, out_of)
    write_file(out / "feedback.zip", feedback, replace=True)
    used = {paper.chosen for paper in papers}
    return Marking(standard.lesson, source, papers, [each for each in hand_ins if each not in used])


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
    shapes = [json.dumps([found.stamp, found.term, found.own_checks()]) for found in ours]
    # In a tie the fuller one wins, so that nobody gains by removing something.
    times = Counter(shapes)
    usual = max(times, key=lambda shape: (times[shape], len(shape)))
    return ours[shapes.index(usual)]


def _evidence(hand_in: HandIn, questions: list[Question], term: str, run: bool) -> object:
    """All that the marks depend on. Two versions that agree in this get the same marks."""
    if run:
        return hand_in.found.cells
    trial = Paper(Student(""), chosen=hand_in)
    try:
        fill_in(trial, questions, term, completion=False, ran=None)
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


def _judge(
    papers: list[Paper],
    questions: list[Question],
    standard: Submission,
    term: str,
    completion: bool,
    run: bool,
) -> None:
    ids = [question.id for question in questions if question.kind == "exercise"]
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
                ran = job.result() if job else None
                try:
                    fill_in(paper, questions, term, completion, ran)
                except Exception as error:  # one odd file must not stop the class
                    paper.parts = {}
                    paper.hold(f"it could not be marked ({type(error).__name__}).")
                if ran and STOPPED in ran.values():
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
        if paper.student.group and paper.parts:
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
