"""Give each file of a download to its students. Whatever is in doubt holds their grade."""

from collections import Counter, defaultdict
from pathlib import PurePosixPath

from knightlib.classroom.marking.intake.download import File
from knightlib.classroom.marking.intake.hand_ins import Download, HandIn
from knightlib.classroom.marking.intake.identify_student import SAME, ClassList, likeness
from knightlib.classroom.marking.intake.roster import Student
from knightlib.classroom.marking.intake.submission import SOLVED, missing_cells
from knightlib.classroom.marking.judging.judge import judged
from knightlib.classroom.marking.judging.marksheet import Paper
from knightlib.classroom.marking.judging.questions import Scheme
from knightlib.classroom.marking.judging.versions import choose_version, not_replaced
from knightlib.course.homework.names import latin_name

WHOSE = "Check whose work it is, then fill in Your total."


def papers_of(download: Download, scheme: Scheme, will_run: bool) -> list[Paper]:
    """A paper for each student, with the notebook that is to be marked."""

    def marks_of(hand_in: HandIn) -> object:
        return hand_in.found.cells if will_run else _evidence(hand_in, scheme)

    papers = _sorted_files(download, scheme.lesson)
    for paper in papers:
        current = not_replaced(paper.hand_ins, scheme.lesson)
        usable = [hand_in for hand_in in current if hand_in.found.lesson == scheme.lesson]
        _check_files(paper, current, usable)
        if usable:
            choose_version(paper, usable, scheme.lesson, marks_of)
    _check_typed_names(papers)
    for paper in papers:
        if paper.hand_ins and paper.student.doubt:
            paper.hold(paper.student.doubt, "To accept it, fill in Your total.")
        if paper.chosen:
            _check_notebook(paper, paper.chosen, scheme)
    return papers


def _sorted_files(download: Download, lesson: str) -> list[Paper]:
    papers = {student: Paper(student) for student in download.students}
    unlisted: dict[tuple[str, str], Student] = {}
    for hand_in in download.hand_ins:
        owners = hand_in.owners
        is_a_strangers = owners.by_typed_name and owners.students[0].row is None
        if is_a_strangers and hand_in.found.lesson != lesson:
            continue
        for student in owners.students:
            if student.row is None:
                student = unlisted.setdefault((student.id, latin_name(student.name)), student)
            paper = papers.setdefault(student, Paper(student))
            paper.hand_ins.append(hand_in)
            if owners.doubt:
                paper.hold(owners.doubt, WHOSE)
    others = sorted(unlisted.values(), key=lambda student: (student.name, student.id))
    in_order = [papers[student] for student in (*download.students, *others)]
    _name_papers(in_order)
    return in_order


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


def _check_files(paper: Paper, current: list[HandIn], usable: list[HandIn]) -> None:
    """Hold the grade if the work may be someone else's, or may be in a file we cannot read."""
    for hand_in in current:
        may_be_the_work = not hand_in.found.lesson and _may_be_a_notebook(hand_in.file)
        if hand_in not in usable and (may_be_the_work or not usable):
            why = f"{hand_in.place} {hand_in.why_unusable}."
            paper.hold(why, "Ask for the notebook, or fill in Your total.")
    paths = {hand_in.file.path for hand_in in usable}
    has_two_senders = len({hand_in.sender.id for hand_in in usable} - {""}) > 1
    has_two_names = len({latin_name(each.found.student) for each in usable} - {""}) > 1
    if has_two_names:
        paper.hold("their notebooks have different names in them.", WHOSE)
    elif has_two_senders or (len(paths) > 1 and any(each.owners.by_typed_name for each in usable)):
        shown = " and ".join(hand_in.place for hand_in in usable[:3])
        paper.hold(f"two senders may have used this name, in {shown}.", WHOSE)


def _may_be_a_notebook(file: File) -> bool:
    return file.is_named_as_notebook or PurePosixPath(file.path).suffix.lower() == ".zip"


def _evidence(hand_in: HandIn, scheme: Scheme) -> object:
    """All that the marks depend on. Two versions that agree in this get the same marks."""
    trial = judged(Paper(Student(""), chosen=hand_in), scheme._replace(completion=True))
    read = [part.text for question, part in trial.parts.items() if question.needs_reader]
    automatic = [part.automatic for part in trial.parts.values()]
    return hand_in.found.student, trial.held, automatic, read


def _check_notebook(paper: Paper, chosen: HandIn, scheme: Scheme) -> None:
    found, standard = chosen.found, scheme.standard
    if chosen.sender.late or paper.student.late:
        paper.notes.append("It was late.")
    missing = missing_cells(found, standard)
    paper.notes += [
        f"{note[0].upper()}{note[1:]}." for note in found.notes + missing if note != SOLVED
    ]
    if missing and found.listed("exercises") != standard.listed("exercises"):
        paper.hold("it is another edition of the notebook, with other questions.")
    if found.term != scheme.term:
        theirs, ours = chosen.for_marker(found.term), chosen.for_marker(scheme.term)
        paper.notes.append(f"Its term is {theirs!r}, and it was judged as {ours!r}.")
    if found.version != standard.version:
        theirs, ours = str(found.version), str(standard.version)
        paper.notes.append(f"It was judged by its own settings, of version {theirs}, not {ours}.")
    if SOLVED in found.notes:
        paper.hold(f"{SOLVED}.")


def _check_typed_names(papers: list[Paper]) -> None:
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
        if chosen.owners.by_typed_name:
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
