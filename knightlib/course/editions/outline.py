"""What a notebook's cells say about it: its title, its language, and the questions that it has."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from knightlib.course.cell_code import argument_of, calls_in, exercises_checked, ids_given_to
from knightlib.course.checks.registry import exercises
from knightlib.course.editions.notebook_format import STAMP, Cell, core_of, marks_in, written_id
from knightlib.course.homework.problems import PROBLEMS
from knightlib.support.translation import ENGLISH, languages


@dataclass
class Opening:
    """What a notebook gives to `kl.homework` or to `kl.report`."""

    title: str = ""
    student: str = ""
    term: str = ""
    is_homework: bool = False
    based_on: str = ""  # the course's homework whose settings it has
    version: int = 1  # of those settings


def code_of(cells: Iterable[Cell]) -> list[str]:
    return [cell["source"] for cell in cells if cell["cell_type"] == "code"]


def opening_of(cells: Iterable[Cell], lesson: str = "") -> Opening:
    """The first title counts, and the last name. `lesson` is the one in the stamp, if any."""
    opening = Opening()
    for source in code_of(cells):
        for call in calls_in(source, "kl.report"):
            opening.title = opening.title or argument_of(call, 0, "lesson")
            opening.student = argument_of(call, 1, "name") or opening.student
        for call in calls_in(source, "kl.homework"):
            opening.is_homework = True
            opening.title = opening.title or argument_of(call, 0, "title")
            opening.student = argument_of(call, 1, "student") or opening.student
            opening.term = argument_of(call, None, "term") or opening.term
            version = argument_of(call, None, "version")
            opening.version = int(version) if version.isdecimal() else opening.version
            opening.based_on = argument_of(call, None, "based_on") or opening.based_on
    if (lesson or opening.title) in PROBLEMS:
        opening.is_homework, opening.based_on = True, lesson or opening.title
    return opening


def language_in(cells: Iterable[Cell]) -> str:
    """The language that a notebook's code asks for."""
    asked = (code for source in code_of(cells) for code in ids_given_to("kl.language", source))
    return next((code for code in asked if code in languages()), ENGLISH)


def checked_in(cells: Iterable[Cell]) -> list[str]:
    """The id of each exercise and prediction, once."""
    return list(dict.fromkeys(id for source in code_of(cells) for id in exercises_checked(source)))


def stamp_of(notebook: Mapping[str, Any]) -> dict[str, Any]:
    """What the notebook held when it was handed out."""
    return dict(notebook.get("metadata", {}).get(STAMP, {}))


def listed_in(stamp: Mapping[str, Any], kind: str) -> list[str]:
    ids = stamp.get(kind)
    return list(map(str, ids)) if isinstance(ids, list) else []


def stamp_for(cells: list[Cell], old_stamp: Mapping[str, Any]) -> dict[str, Any]:
    """A stamp of just these cells, which a teacher may have edited since the old one was made."""
    checked, in_core = checked_in(cells), checked_in(core_of(cells))
    # The course may no longer have a prediction, so the notebook's own word counts too.
    predictions = {id for id, exercise in exercises().items() if exercise.reply}
    predictions.update(listed_in(old_stamp, "predictions"))
    for source in code_of(cells):
        predictions.update(ids_given_to("kl.look_back", source))
    return {
        "exercises": [id for id in checked if id not in predictions],
        "predictions": [id for id in checked if id in predictions],
        "further": [id for id in checked if id not in in_core],
        "written": list(dict.fromkeys(filter(None, map(written_id, cells)))),
        "marks": marks_in(cells),
        "next": {written_id(a): b.get("id", "") for a, b in pairwise(cells) if written_id(a)},
    }
