"""The notebook that a class was given, which is the standard for marking."""

from dataclasses import replace
from pathlib import Path

from knightlib.classroom.marking.intake.submission import Submission, read_submission
from knightlib.course.editions.notebook_files import SIGNS_OF_DAMAGE, UNREADABLE, read_notebook
from knightlib.course.editions.outline import opening_of, stamp_for


def stamped(found: Submission) -> Submission:
    """The same, with a stamp of just the cells that it really has."""
    return replace(found, stamp=stamp_for(found.cells, found.stamp))


def read_teachers_notebook(path: Path) -> Submission:
    notebook = read_notebook(path)
    try:
        return read_submission(notebook)
    except SIGNS_OF_DAMAGE:
        raise ValueError(UNREADABLE.format(path)) from None


def read_handout(path: Path) -> Submission:
    """Its code says which notebook it is, as a teacher may have renamed a copy of another."""
    found = stamped(read_teachers_notebook(path))
    opening = opening_of(found.cells)
    if not opening.title and not found.lesson:
        raise ValueError(f"{path} is not a notebook of this course.")
    return replace(found, **vars(opening), lesson=opening.title or found.lesson)
