"""From a download of hand-ins to marks, grades and feedback."""

import json
import os
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

from knightlib.exercises.names import latin_name
from knightlib.files.tables import csv_bytes
from knightlib.files.writing import write_file
from knightlib.support.progress import progress
from knightlib.teacher.downloads import File, files_of
from knightlib.teacher.feedback import feedback_zip
from knightlib.teacher.hand_ins import SOLVED, Submission, missing_cells, read_file
from knightlib.teacher.handouts import read_handout, stamped
from knightlib.teacher.papers import Paper, Question, fill_in, questions_of
from knightlib.teacher.reruns import STOPPED, rerun, steps_for
from knightlib.teacher.rosters import Roster, Student
from knightlib.teacher.senders import likeliest, likeness, sender
from knightlib.teacher.workbooks import Workbook

SHORTEST_COPY = 40  # letters. Shorter answers agree by chance


def mark(
    downloads: Sequence[Path],
    out: Path,
    *,
    roster: Path | None = None,
    column: str | None = None,
    handout: Path | None = None,
    term: str | None = None,
    completion: bool = False,
    run: bool = False,
) -> list[Paper]:
    """Write marks.xlsx, grades.csv and feedback.zip in `out`, keeping what a teacher entered."""
    listed = Roster(roster) if roster else None
    place = listed.grade_column(column) if listed else 0
    maxima = {s: listed.maximum(s, place) for s in listed.students} if listed else {}
    hand_ins = list(_read(list(_files(downloads, but=[roster, handout, out]))))
    standard = read_handout(handout) if handout else _usual([found for _, found in hand_ins])
    questions, term = questions_of(standard), standard.term if term is None else term
    out_of = sum(question.marks for question in questions)
    if not out_of:
        raise ValueError(f"{standard.lesson} has no exercises, so there is nothing to grade.")
    workbook = Workbook(out, standard.lesson, questions)

    papers = _papers(hand_ins, listed.students if listed else [], standard, term)
    _judge([paper for paper in papers if paper.found], questions, standard, term, completion, run)
    _note_copies(papers, questions)
    workbook.restore(papers)

    totals = {paper.student: paper.total for paper in papers if paper.total is not None}
    if listed:
        grades = {
            student.row or 0: totals[student] * (maximum or out_of) / out_of
            for student, maximum in maxima.items()
            if student in totals
        }
        table = listed.with_grades(grades, place)
    else:
        rows = [[paper.student.name, paper.student.id, paper.total, out_of] for paper in papers]
        table = csv_bytes([["Student", "ID", "Grade", "Maximum grade"], *rows])
    workbook.save(papers, was_run=run)
    write_file(out / "grades.csv", table, replace=True)
    write_file(out / "feedback.zip", feedback_zip(papers, standard.lesson, out_of), replace=True)
    return papers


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


def _usual(hand_ins: list[Submission]) -> Submission:
    """A hand-in that shows the hand-out as most of the class had it."""
    ours = [found for found in hand_ins if found.lesson]
    if not ours:
        raise ValueError("None of these files is a notebook of this course.")
    lesson = Counter(found.lesson for found in ours).most_common(1)[0][0]
    ours = [found for found in ours if found.lesson == lesson]
    ours = [found for found in ours if found.stamp] or [stamped(found) for found in ours]
    shapes = [json.dumps([found.stamp, found.term, found.own_checks()]) for found in ours]
    # In a tie the fuller one wins, so that nobody gains by removing something.
    usual = max(shapes, key=lambda shape: (shapes.count(shape), len(shape)))
    return ours[shapes.index(usual)]


def _papers(
    hand_ins: list[tuple[File, Submission]], listed: list[Student], standard: Submission, term: str
) -> list[Paper]:
    sent: dict[Student, list[tuple[File, Submission]]] = {student: [] for student in listed}
    for file, found in hand_ins:
        sent.setdefault(sender(file, found, list(sent)), []).append((file, found))
    papers, keys = [], Counter[str]()
    for student, files in sent.items():
        key = student.id or latin_name(" ".join([student.name, *student.numbers[:1]]))
        keys[key] += 1
        paper = Paper(student, f"{key} ({keys[key]})" if keys[key] > 1 else key)
        papers.append(paper)
        if listed and student.row is None:
            paper.notes.append("not on the roster")
        _choose_file(paper, files, standard.lesson)
        if found_here := paper.found:
            paper.notes += [note for note in found_here.notes if note != SOLVED]
            paper.notes += (missing := missing_cells(found_here, standard))
            if missing and found_here.listed("exercises") != standard.listed("exercises"):
                paper.hold("it is another edition of the notebook")
            if found_here.term != term:
                paper.notes.append(f"its term is {found_here.term!r}, and was judged as {term!r}")
            if SOLVED in found_here.notes:
                paper.hold(SOLVED)
            _check_name(paper, found_here.student, list(sent))
    return papers


def _choose_file(paper: Paper, files: list[tuple[File, Submission]], lesson: str) -> None:
    usable = [(file, found) for file, found in files if found.lesson == lesson]
    if not files:
        paper.notes.append("absent")
    elif not usable:
        paper.file = files[0][0]
        for file, found in files:
            why = f"it is {found.lesson}" if found.lesson else "; ".join(found.notes[:1])
            paper.notes.append(f"{file.original} is not {lesson} ({why})")
    else:
        paper.file, paper.found = max(reversed(usable), key=lambda pair: pair[0].when)
        if len({json.dumps(found.cells) for _, found in usable}) > 1:
            paper.notes.append(f"handed in {len(usable)} times, and the latest was marked")
    if len({file.id for file, _ in files if file.id}) > 1:
        paper.hold("two senders have this name, so check whose file this is")
    if paper.file and (paper.file.late or paper.student.late):
        paper.notes.append("late")


def _check_name(paper: Paper, typed: str, students: list[Student]) -> None:
    own, other = likeness(typed, paper.student), likeliest(typed, students)
    if other and likeness(typed, other) > own:
        paper.hold(f"it is made out for {other.name}")
    elif typed and not own:
        paper.notes.append(f"the name typed is {typed!r}")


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
        if not (run and ids and paper.found):
            return None
        try:
            # Not in the pool: two threads that parse at once can crash Python 3.11.
            steps = steps_for(paper.found.code(), own_checks, ids)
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
                    paper.hold(f"it could not be marked ({type(error).__name__})")
                if ran and STOPPED in ran.values():
                    paper.hold(f"its code was {STOPPED}")
                advance(1)
    finally:
        pool.shutdown(cancel_futures=True)


def _note_copies(papers: list[Paper], questions: list[Question]) -> None:
    for question in (question for question in questions if question.kind == "writing"):
        authors = defaultdict(list)
        for paper in (paper for paper in papers if paper.parts):
            text = "".join(filter(str.isalnum, paper.parts[question].text.casefold()))
            authors[text if len(text) >= SHORTEST_COPY else id(paper)].append(paper)
        for group in authors.values():
            for paper in group if group[1:] else ():
                others = [other.student.name for other in group if other is not paper]
                names = ", ".join(others[:3] + ["others"] * bool(others[3:]))
                paper.notes.append(f"{question.id} is the same as that of {names}")
