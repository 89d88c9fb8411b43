"""Give each file of a download to its students. Whatever is in doubt holds their grade."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import PurePosixPath

from knightlib.classroom.marking.intake.download import File
from knightlib.classroom.marking.intake.identify_student import SAME, ClassList, likeness
from knightlib.classroom.marking.intake.roster import Student
from knightlib.classroom.marking.intake.submission import Submission
from knightlib.classroom.marking.judging.marksheet import HandIn, Paper
from knightlib.classroom.marking.platforms.plain_folder import PlainFolder
from knightlib.course.homework.names import latin_name

WHOSE = "Check whose work it is, then fill in Your total."


def sort_files(
    files: Sequence[tuple[File, Submission]], platform: PlainFolder, listed: ClassList, lesson: str
) -> tuple[list[Paper], list[HandIn]]:
    """A paper for each student with their `hand_ins`, and every file as a hand-in."""
    papers = {student: Paper(student) for student in listed.students}
    unlisted: dict[tuple[str, str], Student] = {}
    hand_ins = []
    for file, found in files:
        owners = platform.owners(file, found, listed)
        hand_in = HandIn(file, found, platform.sender(file), owners.by_typed_name)
        hand_ins.append(hand_in)
        if found.lesson != lesson and owners.by_typed_name and owners.students[0].row is None:
            continue  # another assignment, by nobody that we know
        for student in owners.students:
            if student.row is None:
                student = unlisted.setdefault((student.id, latin_name(student.name)), student)
            paper = papers.setdefault(student, Paper(student))
            paper.hand_ins.append(hand_in)
            if owners.doubt:
                paper.hold(owners.doubt, WHOSE)
    others = sorted(unlisted.values(), key=lambda student: (student.name, student.id))
    in_order = [papers[student] for student in (*listed.students, *others)]
    _name_papers(in_order)
    return in_order, hand_ins


def _name_papers(papers: list[Paper]) -> None:
    """The key finds a student's rows in the workbook, and the label tells them apart in notes."""
    names = Counter(latin_name(paper.student.name) for paper in papers)
    keys = Counter[str]()
    for paper in papers:
        student = paper.student
        key = student.id or latin_name(" ".join([student.name, *student.numbers[:1]]))
        keys[key] += 1
        paper.key = f"{key} ({keys[key]})" if keys[key] > 1 else key
        paper.label = student.name
        if names[latin_name(student.name)] > 1:
            row = "not on the roster" if student.row is None else f"row {student.row + 1}"
            paper.label += f" ({next(filter(None, [*student.numbers, student.id, row]))})"


def check_files(paper: Paper, lesson: str) -> None:
    """Hold the grade if the work may be someone else's, or may be in a file we cannot read."""
    usable = [hand_in for hand_in in paper.hand_ins if hand_in.found.lesson == lesson]
    for hand_in in paper.hand_ins:
        may_be_the_work = not hand_in.found.lesson and _may_be_a_notebook(hand_in.file)
        if hand_in not in usable and (may_be_the_work or not usable):
            why = f"{hand_in.shown} {hand_in.why_unusable}."
            paper.hold(why, "Ask for the notebook, or fill in Your total.")
    paths = {hand_in.file.path for hand_in in usable}
    has_two_senders = len({hand_in.sender.id for hand_in in usable} - {""}) > 1
    has_two_names = len({latin_name(each.found.student) for each in usable} - {""}) > 1
    if has_two_names:
        paper.hold("their notebooks have different names in them.", WHOSE)
    elif has_two_senders or (len(paths) > 1 and any(each.by_typed_name for each in usable)):
        shown = " and ".join(hand_in.shown for hand_in in usable[:3])
        paper.hold(f"two senders may have used this name, in {shown}.", WHOSE)


def _may_be_a_notebook(file: File) -> bool:
    return file.is_named_as_notebook or PurePosixPath(file.path).suffix.lower() == ".zip"


def check_typed_names(papers: list[Paper]) -> None:
    """Hold work that has a classmate's name in it."""
    everyone = ClassList(paper.student for paper in papers)
    by_student = {paper.student: paper for paper in papers}
    senders_of: dict[str, set[str]] = defaultdict(set)
    with_names = [(p, p.chosen) for p in papers if p.chosen and p.chosen.found.student]
    for _, chosen in with_names:
        senders_of[latin_name(chosen.found.student)].add(chosen.file.outer_path)
    for paper, chosen in with_names:
        typed = chosen.found.student
        own = likeness(typed, paper.student)
        if own == SAME:
            continue
        if chosen.by_typed_name:
            paper.notes.append(
                f"Only the name {typed!r} says that this work is theirs. Check that."
            )
        fitting = everyone.fitting(typed)
        if any(chosen in by_student[student].hand_ins for student in fitting):
            continue  # their own name, or that of someone in their group
        if chosen.sender.is_hidden:
            if len(senders_of[latin_name(typed)]) > 1:
                paper.hold("another student's notebook has the same name in it.", WHOSE)
        elif fitting and likeness(typed, fitting[0]) > own:
            author = by_student[fitting[0]]
            paper.hold(f"the name in this notebook is {author.label}.", WHOSE)
            if not author.hand_ins:
                author.hold(f"the only notebook with their name came from {paper.label}.", WHOSE)
        elif not own and len(senders_of[latin_name(typed)]) > 1:
            paper.hold(f"another student's notebook also has the name {typed!r}.", WHOSE)
        elif not own:
            paper.notes.append(f"The name in this notebook is {typed!r}.")
