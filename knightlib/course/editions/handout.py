"""Make a hand-out from a teacher's own notebook, or say what is wrong with it."""

import re
from itertools import takewhile
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from knightlib.course.cell_code import ids_given_to
from knightlib.course.checks.registry import exercises
from knightlib.course.contents import notebooks
from knightlib.course.editions.cuts import close_gaps
from knightlib.course.editions.notebook_files import read_notebook, write_notebook
from knightlib.course.editions.notebook_format import written_id
from knightlib.course.editions.outline import checked_in, code_of, language_in, opening_of, stamp_of
from knightlib.course.editions.self_installing import self_installing
from knightlib.course.editions.student_edition import student_edition
from knightlib.course.editions.translating import translated, untranslated
from knightlib.course.editions.worth import homework_questions
from knightlib.support.translation import speaking

MARKER = re.compile(r".*# *(BEGIN |END )?SOLUTION.*", re.IGNORECASE)


def hand_out(
    source: Path,
    target: Path,
    *,
    term: str | None = None,
    replace: bool = False,
    install_from: str | None = None,
    language: str | None = None,
) -> list[str]:
    """Write the student edition of a notebook. Returns notes on cuts, and on what stays English."""
    solved = read_notebook(source)
    lesson = str(stamp_of(solved).get("lesson", ""))
    opening = opening_of(solved.cells, lesson)
    if target.exists() and target.samefile(source):
        raise ValueError(f"{target} is the solved notebook itself. Choose another name.")
    if term is not None and not opening.is_homework:
        raise ValueError("Only homework has a term.")
    language = language or language_in(solved.cells)
    left = untranslated(solved, language)
    notes = [f"This cell is not the course's, so it stays as it is: {text}" for text in left]
    solved = translated(solved, language)
    ours = _our_cells(lesson or opening.title, language)
    notes += _outdated_promises(solved.cells, ours)
    with speaking(language):
        notes += close_gaps(solved.cells, ours)
    student = student_edition(solved, opening.title or lesson or source.stem, term)
    _refuse_damaged_cells(student, source)
    _refuse_unknown_checks(student)
    if marker := MARKER.search("\n".join(code_of(student.cells))):
        raise ValueError(
            f"The line {marker[0].strip()!r} would give its solution away. Mark a one-line value "
            "with  # SOLUTION, and anything longer with # BEGIN SOLUTION and # END SOLUTION."
        )
    tags = [written_id(cell) for cell in student.cells if written_id(cell)]
    if twice := [tag for tag in tags if tags.count(tag) > 1]:
        raise ValueError(f"Two cells have the tag written:{twice[0]}. Give each its own id.")
    if install_from:
        student = self_installing(student, install_from)
    target.parent.mkdir(parents=True, exist_ok=True)
    write_notebook(student, target, replace=replace)
    return notes


def _our_cells(lesson: str, language: str) -> list[NotebookNode]:
    """The cells of the solved lesson as it comes with the package, if it is one of ours."""
    paths = [path for path in notebooks(solved=True) if path.stem == lesson]
    return list(translated(read_notebook(paths[0]), language).cells) if paths else []


def _outdated_promises(cells: list[NotebookNode], ours: list[NotebookNode]) -> list[str]:
    """A note if work was cut from one of our lessons, and its opening still describes all of it."""
    kept, texts = {cell.get("id") for cell in cells}, {cell.source for cell in cells}
    if all(cell.id in kept for cell in ours if cell.cell_type == "code" or written_id(cell)):
        return []
    opening = takewhile(lambda cell: cell.cell_type == "markdown", ours)
    if not any(cell.source in texts for cell in opening):
        return []
    return [
        "You have cut cells, but the opening still promises the whole lesson's minutes and topics. "
        "Check it and the Summary, and make the hand-out again if you change them."
    ]


def _refuse_damaged_cells(student: NotebookNode, source: Path) -> None:
    try:
        nbformat.validate(student)
    except nbformat.ValidationError:
        raise ValueError(
            f"{source} has a damaged cell. Open it in JupyterLab, check that each cell has the "
            "right type, and save it. Then try again."
        ) from None


def _refuse_unknown_checks(student: NotebookNode) -> None:
    """This is what a new title on a copy of our homework leads to, without `based_on`."""
    own = [id for source in code_of(student.cells) for id in ids_given_to("kl.exercise", source)]
    known = {*own, *exercises(), *homework_questions(opening_of(student.cells))}
    for id in checked_in(student.cells):
        if id not in known:
            raise ValueError(
                f"Nothing says how to check {id!r}. Add its @kl.exercise cell, or delete its "
                "cells if the course no longer has it. If it comes from one of our homeworks, "
                'name that in kl.homework, as based_on="homework-…".'
            )
