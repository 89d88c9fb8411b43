"""The notebook that a class was given, which is the standard for marking."""

import json
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from knightlib.classroom.marking.intake.submission import Submission, read_submission
from knightlib.course.editions.notebook_files import SIGNS_OF_DAMAGE, UNREADABLE, read_notebook
from knightlib.course.editions.notebook_format import prompts_in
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


def usual_handout(notebooks: list[Submission], lesson: str | None) -> Submission:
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
    ours = _commonest(ours, lambda found: found.version)
    return _commonest(ours, lambda found: prompts_in(found.cells))[0]


def _commonest(
    notebooks: list[Submission], shape_of: Callable[[Submission], object]
) -> list[Submission]:
    """In a tie the fuller shape wins, so that nobody gains by removing something."""
    alike = defaultdict(list)
    for found in notebooks:
        alike[json.dumps(shape_of(found))].append(found)
    return alike[max(alike, key=lambda shape: (len(alike[shape]), len(shape)))]
