"""Check an answer, and report on a lesson."""

import random
from difflib import get_close_matches

from knightlib.exercises.exercise import Exercise, Wrong, is_blank
from knightlib.exercises.lessons import (
    counting_tours,
    fifteen_in_a_thousand,
    graphs_and_guarantees,
    parity,
    random_walk,
    symmetry,
    the_knight,
    warnsdorff,
)
from knightlib.exercises.results import NOT_ATTEMPTED, NOT_RUN, RIGHT, WRONG, Report, Result

LESSONS = {
    "01-the-knight": the_knight.EXERCISES,
    "02-random-walk": random_walk.EXERCISES,
    "03-fifteen-in-a-thousand": fifteen_in_a_thousand.EXERCISES,
    "04-warnsdorff": warnsdorff.EXERCISES,
    "05-parity": parity.EXERCISES,
    "06-symmetry": symmetry.EXERCISES,
    "07-graphs-and-guarantees": graphs_and_guarantees.EXERCISES,
    "08-counting-tours": counting_tours.EXERCISES,
}
EXERCISES = {exercise.id: exercise for lesson in LESSONS.values() for exercise in lesson}
_latest: dict[str, str] = {}


def check(exercise: str, answer: object) -> Result:
    """Try out an answer. The result says not attempted, wrong (and why) or right.

    >>> check("legal-move", ...).status
    'not attempted'
    """
    if exercise not in EXERCISES:
        guess = get_close_matches(str(exercise), EXERCISES, n=1)
        advice = f" Did you mean {guess[0]!r}?" if guess else ""
        raise ValueError(f"There is no exercise called {exercise!r}.{advice}")
    result = judge(EXERCISES[exercise], answer)
    _latest[exercise] = result.status
    return result


def judge(exercise: Exercise, answer: object) -> Result:
    if is_blank(answer):
        message = "Put your answer in place of the three dots, and run the cell again."
        if answer is None:
            message = "Your answer is None, which is what .append, .reverse and print give back."
        return Result(exercise.id, NOT_ATTEMPTED, message, exercise.hints)
    # The same answer always gets the same verdict, and the lesson's own dice are left as they were.
    state = random.getstate()
    random.seed(0)
    try:
        return Result(exercise.id, RIGHT, exercise.test(answer))
    except Wrong as wrong:
        return Result(exercise.id, WRONG, str(wrong), exercise.hints, wrong.scene)
    except (TypeError, ValueError, LookupError) as error:
        message = f"The check could not read what your answer gave it ({error})."
        return Result(exercise.id, WRONG, message, exercise.hints)
    finally:
        random.setstate(state)


def report(lesson: str, name: object = "") -> Report:
    """Show the student's name, and how each of the lesson's checks last came out."""
    if lesson not in LESSONS:
        raise ValueError(f"There is no lesson {lesson!r}. They are {', '.join(LESSONS)}.")
    statuses = {exercise.id: _latest.get(exercise.id, NOT_RUN) for exercise in LESSONS[lesson]}
    return Report(lesson, str(name).strip(), statuses)
