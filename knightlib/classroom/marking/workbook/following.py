"""Follow each student from the last run to this one, though their key or name may have changed."""

from collections import defaultdict
from dataclasses import replace

from knightlib.classroom.marking.intake.identify_student import likeness
from knightlib.classroom.marking.judging.marksheet import Paper
from knightlib.classroom.marking.workbook.record import Known, fingerprint
from knightlib.course.homework.names import latin_name


def content_of(paper: Paper) -> str:
    if paper.chosen is None:
        return ""
    return fingerprint(*(cell["source"] for cell in paper.chosen.found.cells))


def follow(students: dict[str, Known], papers: list[Paper]) -> dict[str, Paper]:
    """The paper for each old key. A clue counts only if it fits one student then, and one now."""
    then = {key: _clues(key, known) for key, known in students.items()}
    now = [(paper, _clues(paper.key, known_as(paper))) for paper in papers]
    found: dict[str, Paper] = {}
    for kind in _clues("", Known("", "")):
        taken = set(found.values())
        keys, fitting = defaultdict(list), defaultdict(list)
        for key in then.keys() - found.keys():
            for clue in filter(None, then[key][kind]):
                keys[clue].append(key)
        for paper, clues in now:
            if paper not in taken:
                for clue in filter(None, clues[kind]):
                    fitting[clue].append(paper)
        for clue, (key, *namesakes) in keys.items():
            if namesakes or len(fitting[clue]) != 1:
                continue
            paper = fitting[clue][0]
            is_free = key not in found and paper not in taken
            if kind == "file" and students[key].content:
                continue  # the same path may hold another person's work. Format 1 knew no more
            if is_free and not are_different(students[key], paper):
                found[key] = paper
                taken.add(paper)
    return found


def known_as(paper: Paper) -> Known:
    student = paper.student
    file = paper.chosen.shown if paper.chosen else ""
    known = Known(
        paper.label, student.name, student.id, [*student.numbers], file, content_of(paper)
    )
    return replace(known, total=paper.total, held=paper.held, ran=paper.ran)


def _clues(key: str, known: Known) -> dict[str, list[str]]:
    """The surest kind comes first."""
    name = latin_name(known.name)
    return {
        "key and label": [f"{key}/{known.label}"],
        "number": list(dict.fromkeys(known.numbers)),
        "file and content": [known.file and f"{known.file}/{known.content}"],
        "id": [known.id],
        "name": [name],
        "file": [known.file],
    }


def are_different(known: Known, paper: Paper) -> bool:
    """Whether these are surely two people."""
    if known.id and paper.student.id:
        return known.id != paper.student.id
    if known.numbers and paper.student.numbers and known.name != paper.student.name:
        return not set(known.numbers) & set(paper.student.numbers)
    return False


def may_be(known: Known, newcomer: Paper) -> bool:
    """Whether someone who has gone from the download may be back as this new student."""
    if are_different(known, newcomer):
        return False
    return bool(known.file or likeness(known.name, newcomer.student))
