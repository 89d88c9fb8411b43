"""Exercises that a teacher adds in a notebook."""

import re
from collections.abc import Callable
from typing import Any, TypeVar

from knightlib.course.checks.calls import Call, Wrong
from knightlib.course.checks.registry import Exercise, exercises, register
from knightlib.support.translation import tr

Check = TypeVar("Check", bound=Callable[[Any], object])


def exercise(id: str, *hints: str, title: str = "") -> Callable[[Check], Check]:
    """Put this above a function that takes the student's answer, and asserts what must be so.

    An assertion's message is what the student is told. If the answer is a function, calls of it
    are made safely, as in the course's own checks. A report calls it by its `title`, or its id.

    >>> @exercise("double", "Add it to itself.")
    ... def check_double(double):
    ...     assert double(4) == 8, "It should be 8."
    >>> from knightlib import check
    >>> check("double", abs)
    double: wrong. abs(4) returned 4. It should be 8.
    """
    if not isinstance(id, str) or not re.fullmatch(r"[\w-]+", id):
        raise ValueError(
            tr('Give the exercise an id of letters and dashes: @kl.exercise("my-id").')
        )

    def registered(check: Check) -> Check:
        def test(answer: Any) -> str:
            last: list[Call] = []

            def safely(*arguments: object) -> Any:
                last[:] = [Call(answer, *arguments)]
                return last[0].returned

            try:
                return str(check(safely if callable(answer) else answer) or "")
            except AssertionError as failed:
                why = str(failed) or tr("That is not right yet.")
                raise last[0].wrong(why) if last else Wrong(why) from None

        exercises()  # the course's own ids come first
        register(Exercise(id, test, title, hints, is_own=True, takes_any_type=True))
        return check

    return registered
