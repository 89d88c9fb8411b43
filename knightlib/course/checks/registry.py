"""Every exercise, by its id. Each one registers itself."""

from collections.abc import Callable
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache
from importlib import import_module
from pkgutil import iter_modules
from typing import Any, TypeAlias

from knightlib.course.checks.results import GET_CURRENT_LESSON
from knightlib.support.translation import tr

Test: TypeAlias = Callable[[Any], str]


@dataclass(frozen=True)
class Exercise:
    """`test` takes the student's answer, and raises Wrong or returns a word of praise.

    A prediction has a `reply` too, which is kept back until the experiment has been seen.
    The `title` and the `hints` are in English, and are translated when they are shown.
    """

    id: str
    test: Test
    title: str = ""  # as the lesson has it
    hints: tuple[str, ...] = ()
    reply: Callable[[Any], str] | None = None
    finding: str = ""  # the truth about a prediction
    options: int = 0  # how many it has, unless it asks for a number
    is_own: bool = False
    takes_any_type: bool = False  # otherwise arrays reach the test as lists

    @property
    def name(self) -> str:
        return tr(self.title) or self.id


_EXERCISES: dict[str, Exercise] = {}


def register(exercise: Exercise) -> None:
    """A teacher's own exercise may replace itself, since its cell can be run again."""
    if exercise.id in _EXERCISES and not (exercise.is_own and _EXERCISES[exercise.id].is_own):
        raise ValueError(
            tr("There is an exercise called {id!r} already. Choose a new id.", id=exercise.id)
        )
    _EXERCISES[exercise.id] = exercise


def exercise(id: str, title: str, *hints: str) -> Callable[[Test], Test]:
    """Put this above a check to make it the exercise `id`."""

    def registered(test: Test) -> Test:
        register(Exercise(id, test, title, hints))
        return test

    return registered


@cache
def exercises() -> dict[str, Exercise]:
    lessons = import_module("knightlib.course.lessons")  # by name, since they import this module
    for module in iter_modules(lessons.__path__):
        import_module(f"{lessons.__name__}.{module.name}")
    return _EXERCISES


def why_missing(id: str) -> str:
    """What to tell a student whose notebook names a check that does not exist."""
    sentences = [tr("There is no exercise called {id!r}.", id=id)]
    if guess := get_close_matches(str(id), exercises(), n=1, cutoff=0.85):
        sentences.append(tr("Did you mean {id!r}?", id=guess[0]))
    return " ".join([*sentences, tr(GET_CURRENT_LESSON)])
