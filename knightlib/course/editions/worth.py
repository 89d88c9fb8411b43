"""What each question of a notebook is worth."""

from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

from knightlib.course.editions.outline import Opening, listed_in
from knightlib.course.homework.problems import PROBLEMS
from knightlib.course.homework.work import homework

Kind = Literal["answer", "exercise", "working", "writing"]


class Worth(NamedTuple):
    id: str
    kind: Kind
    marks: float


def homework_questions(opening: Opening) -> list[str]:
    """The questions whose answers follow from a student's settings."""
    return list(homework(opening.based_on).questions) if opening.based_on in PROBLEMS else []


def worths_of(stamp: Mapping[str, Any], opening: Opening) -> list[Worth]:
    """Homework is marked on everything, and a lesson on the exercises of its core."""
    ours, stated = homework_questions(opening), _stated_marks(stamp)
    worths = []
    for id in listed_in(stamp, "exercises"):
        if id in ours:
            half = stated.get(id, 2) / 2
            worths += [_worth(id, "answer", half), _worth(id, "working", half)]
        elif id not in listed_in(stamp, "further"):
            worths.append(_worth(id, "exercise", stated.get(id, 1)))
    usual = 2 if opening.is_homework else 0
    for id in listed_in(stamp, "written"):
        worths.append(_worth(id, "writing", stated.get(id, usual)))
    return worths


def _worth(id: str, kind: Kind, marks: float) -> Worth:
    return Worth(id, kind, int(marks) if marks == int(marks) else marks)


def _stated_marks(stamp: Mapping[str, Any]) -> dict[str, float]:
    stated = stamp.get("marks")
    pairs = stated.items() if isinstance(stated, dict) else ()
    return {id: marks for id, marks in pairs if isinstance(marks, int | float)}
