"""One student's homework, and the teacher's key to it."""

from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from html import escape
from numbers import Integral, Real
from typing import Any

from knightlib.course.checks.advice import advise_from_now_on
from knightlib.course.checks.calls import (
    Wrong,
    as_squares,
    plain,
    short,
    transposed,
    with_swap_advice,
)
from knightlib.course.checks.cases import must_be_tour
from knightlib.course.checks.checking import check, judge, names_of, status_of
from knightlib.course.checks.commas import COMMA, has_split_numbers, is_split_number
from knightlib.course.checks.functions import is_blank
from knightlib.course.checks.ledger import Ledger
from knightlib.course.checks.registry import Exercise
from knightlib.course.checks.results import NOT_ATTEMPTED, Report, Result, card
from knightlib.course.homework.names import latin_name, plain_name
from knightlib.course.homework.problems import PROBLEMS, VERSION, Draw, Question
from knightlib.course.homework.records import records_of
from knightlib.experiments.uncertainty import Estimate
from knightlib.support.arguments import whole_number
from knightlib.support.translation import ENGLISH, later, speaking, tr
from knightlib.walks import Walk

SCORE = later(
    "Answers: {earned:g} of {total:g} marks. Your teacher marks the working and the writing."
)


class Homework:
    """The settings are attributes, such as `.board` and `.start`."""

    def __init__(self, title: str, student: str, term: str, based_on: str, version: int) -> None:
        self.title, self.student, self.term = title, student, term
        name = f"{latin_name(term)}/{latin_name(student)}" if term else plain_name(student)
        problem = PROBLEMS[based_on](Draw(name, bool(term), version)) if based_on else ({}, {})
        self.settings, self.questions = problem
        vars(self).update(self.settings)
        self._ledger = Ledger()

    def check(self, exercise: str, answer: object) -> Result:
        """Say whether an answer is right, without saying what the right one is."""
        if exercise not in self.questions:
            return check(exercise, answer)  # one that the teacher added
        if not self.student and not is_blank(answer):
            message = tr("Type your name in the first code cell, then run all the cells again.")
            return Result(exercise, NOT_ATTEMPTED, message)
        question = self.questions[exercise]
        given = ""

        def test(answer: Any) -> str:
            nonlocal given
            value, fault = _as_value(answer), None
            if question.judge:
                value, fault = question.judge(records_of(answer), question.solve())
            with speaking(ENGLISH):  # the saved record is the same in every language
                given = as_written(value, digits=12)
            if fault:
                raise fault
            if not question.judge:
                _must_have_no_decimal_comma(answer, question.solve())
                _compare(value, question.solve(), question)
            return tr("Leave your working in: it is marked too.")

        result = judge(Exercise(exercise, test, takes_any_type=True), answer)
        result = replace(result, given=given)
        self._ledger.record(result, answer)
        return result

    def report(
        self, questions: Iterable[str] | None = None, *, marks: Mapping[str, float] | None = None
    ) -> Report:
        """How the `questions` stand. With none, it lists those that have been checked so far.

        `marks` has the answers that are not worth 1.
        """
        ids = self._ledger.entries if questions is None else questions
        statuses = {
            id: self._ledger.status(id) if id in self.questions else status_of(id) for id in ids
        }
        names = names_of(statuses) | {id: tr(each.title) for id, each in self.questions.items()}
        return Report(self.title, self.student, statuses, names, score=SCORE, marks=marks or {})

    def settings_text(self) -> str:
        return ", ".join(f"{name} {value}" for name, value in self.settings.items())

    def __repr__(self) -> str:
        heading = tr("{title} for nobody yet", title=self.title)
        if self.student:
            heading = tr("{title} for {student}", title=self.title, student=self.student)
        settings = self.settings_text() or tr("no settings")
        return f"{heading}: {settings}"

    def _repr_html_(self) -> str:
        lines = [f"<b>{escape(self._heading())}</b>"]
        for name, value in self.settings.items():
            setting = f"<code>work.{name}</code>"
            lines.append(tr("{setting} is {value}", setting=setting, value=value))
        return card("<br>".join(lines))

    def _heading(self) -> str:
        if self.settings and self.student:
            return tr("Settings for {student}", student=self.student)
        if self.settings:
            return tr("No name yet: a sample only")
        if self.student:
            return tr("{title}, for {student}", title=self.title, student=self.student)
        return tr("{title}, for nobody yet", title=self.title)


def homework(
    title: str,
    student: object = "",
    *,
    term: object = "",
    based_on: str | None = None,
    version: int = 1,
) -> Homework:
    """The homework called `title`, with settings made from a student's name or number.

    Each `term`, such as "2027 spring", gives everyone fresh settings. A teacher's own title has no
    settings, unless it is `based_on` one of the course's homeworks. Each notebook states the
    `version` of its settings, so that they stay the same in later releases.
    """
    version = whole_number(version, "version", most=VERSION)
    if based_on is None:
        based_on = title if title in PROBLEMS else ""
    elif based_on not in PROBLEMS:
        raise ValueError(
            tr(
                "There is no homework {title!r}. They are {titles}.",
                title=based_on,
                titles=", ".join(PROBLEMS),
            )
        )
    advise_from_now_on()
    return Homework(title, str(student).strip(), str(term).strip(), based_on, version)


def _as_value(answer: Any) -> Any:
    """Plain numbers and lists, in place of estimates and arrays."""
    answer = plain(answer)
    if isinstance(answer, list | tuple):
        return [float(item) if isinstance(item, Estimate) else item for item in answer]
    return float(answer) if isinstance(answer, Estimate) else answer


def _must_have_no_decimal_comma(answer: Any, key: Any) -> None:
    """Only where the key has decimals. A pair in place of a count is more likely a square."""
    if isinstance(key, float) and is_split_number(answer):
        raise Wrong(_not_one_number(answer) + "\n" + tr(COMMA))
    if isinstance(key, list) and has_split_numbers(_as_value(answer), len(key)):
        raise Wrong(_not_the_list(answer, len(key)) + "\n" + tr(COMMA))


def _not_one_number(given: object) -> str:
    return tr("The answer should be one number, not {value}.", value=short(given))


def _not_the_list(given: object, count: int) -> str:
    return tr(
        "The answer should be a list of {count} numbers, not {value}.",
        count=count,
        value=short(given),
    )


def _compare(given: Any, key: Any, question: Question) -> None:
    if question.compare:
        question.compare(given, key)
    elif isinstance(key, list):
        if not isinstance(given, list) or len(given) != len(key):
            raise Wrong(_not_the_list(given, len(key)))
        for number, wanted in zip(given, key, strict=True):
            _must_have_no_decimal_comma(number, wanted)
            _compare_numbers(number, wanted, question.tolerance)
    elif isinstance(key, Walk):
        must_be_tour(given, key.board, key.squares[0])
    elif isinstance(key, set):
        if (squares := set(as_squares(given))) != key:
            message = tr("Those are not the right squares for your settings.")
            raise Wrong(with_swap_advice(message) if transposed(squares) == key else message)
    elif isinstance(key, tuple):
        try:
            (square,) = as_squares([given])
        except Wrong:
            message = tr("Give the square as a (row, col) pair, not {value}.", value=short(given))
            raise Wrong(message) from None
        if square != key:
            message = tr("{square} is not the right (row, col) for your settings.", square=square)
            raise Wrong(with_swap_advice(message) if square[::-1] == key else message)
    else:
        _compare_numbers(given, key, question.tolerance)


def _compare_numbers(given: Any, key: float, tolerance: float) -> None:
    if not isinstance(given, Real):
        raise Wrong(_not_one_number(given))
    if not key * (1 - tolerance) <= given <= key * (1 + tolerance):  # type: ignore[operator]
        message = later("{value} is not the answer for your settings.")
        if tolerance:
            message = later(
                "{value} is not within {tolerance:.0%} of the answer for your settings."
            )
        raise Wrong(tr(message, value=as_written(given), tolerance=tolerance))


def as_written(answer: object, digits: int = 4) -> str:
    """An answer as Python would read it back, whatever type it came in."""
    if isinstance(answer, dict):  # the record of a plot or a table, which is needed whole
        return repr(answer)[:200_000]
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
