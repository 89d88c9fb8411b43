"""One student's homework, and the teacher's key to it."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from html import escape
from numbers import Integral, Real
from typing import Any

import numpy as np

from knightlib.exercises.calls import SWAPPED, Wrong, as_squares, short, transposed
from knightlib.exercises.cases import must_be_tour
from knightlib.exercises.checking import judge
from knightlib.exercises.functions import is_blank
from knightlib.exercises.ledger import Ledger
from knightlib.exercises.names import latin_name, plain_name
from knightlib.exercises.problems import PROBLEMS, Question
from knightlib.exercises.registry import Exercise
from knightlib.exercises.results import NOT_ATTEMPTED, Report, Result, card
from knightlib.experiments.uncertainty import Estimate
from knightlib.walks import Walk

SCORE = "Answers: {} of {} marks. Your teacher marks the working and the writing."


class Homework:
    """The settings are attributes, such as `.board` and `.start`."""

    def __init__(self, title: str, student: str, term: str) -> None:
        self.title, self.student, self.term = title, student, term
        name = f"{latin_name(term)}/{latin_name(student)}" if term else plain_name(student)
        self.settings, self.questions = PROBLEMS[title](name, bool(term))
        vars(self).update(self.settings)
        self._ledger = Ledger()

    def check(self, exercise: str, answer: object) -> Result:
        """Say whether an answer is right, without saying what the right one is."""
        if exercise not in self.questions:
            raise ValueError(f"There is no {exercise!r} here, only {', '.join(self.questions)}.")
        if not self.student and not is_blank(answer):
            message = "Type your name in the first code cell, then run all the cells again."
            return Result(exercise, NOT_ATTEMPTED, message)
        question = self.questions[exercise]
        result = judge(Exercise(exercise, lambda given: _compare(given, question)), answer)
        result = replace(result, given="" if is_blank(answer) else as_written(answer, digits=12))
        self._ledger.record(result, answer)
        return result

    def report(self) -> Report:
        statuses = {id: self._ledger.status(id) for id in self.questions}
        return Report(self.title, self.student, statuses, score=SCORE)

    def settings_text(self) -> str:
        return ", ".join(f"{name} {value}" for name, value in self.settings.items())

    def __repr__(self) -> str:
        return f"{self.title} for {self.student or 'nobody yet'}: {self.settings_text()}"

    def _repr_html_(self) -> str:
        heading = f"Settings for {self.student}" if self.student else "No name yet: a sample only"
        lines = "".join(f"<br><code>work.{k}</code> is {v}" for k, v in self.settings.items())
        return card(f"<b>{escape(heading)}</b>{lines}")


def homework(title: str, student: object = "", *, term: object = "") -> Homework:
    """The homework called `title`, with settings made from a student's name or number.

    Each `term`, such as "2027 spring", gives everyone fresh settings.
    """
    if title not in PROBLEMS:
        raise ValueError(f"There is no homework {title!r}. They are {', '.join(PROBLEMS)}.")
    return Homework(title, str(student).strip(), str(term).strip())


def _compare(given: Any, question: Question) -> str:
    key = question.solve()
    if isinstance(given, Estimate):
        raise Wrong("That is an estimate with its error. Give its .value.")
    if isinstance(key, Walk):
        must_be_tour(given, key.board, key.squares[0])
    elif isinstance(key, set):
        if (squares := set(as_squares(given))) != key:
            swapped = f"\n{SWAPPED}" if transposed(squares) == key else ""
            raise Wrong(f"Those are not the right squares for your settings.{swapped}")
    elif isinstance(key, tuple):
        try:
            (square,) = as_squares([given])
        except Wrong:
            raise Wrong(f"Give the square as a (row, col) pair, not {short(given)}.") from None
        if square != key:
            swapped = f"\n{SWAPPED}" if square[::-1] == key else ""
            raise Wrong(f"{square} is not the right (row, col) for your settings.{swapped}")
    elif not isinstance(given, Real):
        raise Wrong(f"The answer should be one number, not {short(given)}.")
    elif not key * (1 - question.tolerance) <= given <= key * (1 + question.tolerance):
        leeway = f"within {question.tolerance:.0%} of " if question.tolerance else ""
        raise Wrong(f"{as_written(given)} is not {leeway}the answer for your settings.")
    return "Leave your working in: it is marked too."


def as_written(answer: object, digits: int = 4) -> str:
    """An answer as Python would read it back, whatever type it came in."""
    if isinstance(answer, np.ndarray):
        answer = answer.tolist()
    if isinstance(answer, Integral):
        return short(answer)
    if isinstance(answer, Real):
        return f"{float(answer):.{digits}g}" if abs(answer) < 1e300 else short(answer)  # type: ignore[operator]
    if isinstance(answer, Walk | Collection) and 0 < len(answer) < 1000:
        with suppress(Wrong):
            return str(as_squares([answer])[0])
        with suppress(Wrong):
            squares = as_squares(answer)
            return str(sorted(squares) if isinstance(answer, set) else squares)
    return repr(answer)[:2000]
