"""Check an answer, and report on a lesson."""

import random
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from types import FunctionType

from knightlib.course.checks.calls import Call, Wrong, plain
from knightlib.course.checks.functions import (
    is_blank,
    never_returning,
    silent_mistakes,
    with_helpers,
)
from knightlib.course.checks.ledger import Entry, Ledger
from knightlib.course.checks.overwritten import put_functions_back
from knightlib.course.checks.registry import Exercise, exercises, why_missing
from knightlib.course.checks.results import (
    NOT_ATTEMPTED,
    NOT_CHECKED,
    RECORDED,
    RIGHT,
    WRONG,
    Reply,
    Report,
    Result,
)
from knightlib.support.translation import later, noting_texts, tr

WAITING = later(
    'This cell is waiting for the exercise "{title}". Run it again once that check shows ✓.'
)
PREDICT_FIRST = later(
    "This cell is waiting for your prediction above. Make it, then run this cell again."
)

_ledger = Ledger()
listeners: dict[str, Callable[[], None]] = {}  # each is called after every check


def check(exercise: str, answer: object) -> Result:
    """Try out an answer. The result says not attempted, wrong (and why) or right.

    A prediction is only recorded.

    >>> check("legal-move", ...).status
    'not attempted'
    """
    if exercise in exercises():
        result = judge(exercises()[exercise], answer)
    else:
        result = Result(exercise, NOT_CHECKED, why_missing(exercise))
    _ledger.record(result, answer)
    for listener in listeners.values():
        listener()
    return result


def judge(exercise: Exercise, answer: object) -> Result:
    if is_blank(answer):
        message = tr("Put your answer in place of the three dots, and run the cell again.")
        if answer is None:
            message = tr(
                "Your answer is None, which is what .append, .reverse and print give back."
            )
        return Result(exercise.id, NOT_ATTEMPTED, message, _hints(exercise))
    notes = put_functions_back()
    with noting_texts() as texts:
        result = _verdict(exercise, answer)
    notes += put_functions_back()
    message = "\n".join([result.message, *dict.fromkeys(notes)])
    return replace(result, message=message, mistake=_sentences_of(result.message, texts))


def _sentences_of(message: str, texts: dict[str, str]) -> tuple[str, ...]:
    """The first two that say something of the mistake, and do not just show the student's call."""
    used = sorted((shown for shown in texts if shown in message), key=message.index)
    sentences = [texts[shown] for shown in used if texts[shown].endswith((".", "?"))]
    telling = [text for text in sentences if "{call}" not in text or len(text.split()) > 5]
    return tuple((telling or sentences)[:2])


def _verdict(exercise: Exercise, answer: object) -> Result:
    # The same answer always gets the same verdict, and the lesson's own dice are left as they were.
    state = random.getstate()
    random.seed(0)
    try:
        if isinstance(answer, Iterator | range):
            answer = _items(answer)
        message = exercise.test(answer if exercise.takes_any_type else plain(answer))
        if exercise.reply:
            return Result(exercise.id, RECORDED, message, given=str(answer))
        return Result(exercise.id, RIGHT, message)
    except Wrong as wrong:
        return _not_right(exercise, answer, wrong)
    except Exception as error:
        message = tr(
            "The check itself went wrong, so this says nothing about your answer. "
            "Please show your teacher: {kind}: {error}",
            kind=type(error).__name__,
            error=error,
        )
        return Result(exercise.id, NOT_CHECKED, message)
    finally:
        random.setstate(state)


def _hints(exercise: Exercise) -> tuple[str, ...]:
    return tuple(tr(hint) for hint in exercise.hints)


def _items(generator: object) -> object:
    def your_answer() -> object:
        return generator

    return Call(your_answer).result


def _not_right(exercise: Exercise, answer: object, wrong: Wrong) -> Result:
    """The check's complaint, unless its real cause lies in an earlier function."""
    if exercise.reply:  # a prediction is never wrong, but this one could not be read
        return Result(exercise.id, NOT_ATTEMPTED, str(wrong))
    functions = with_helpers(answer)
    failed = [entry.answer for entry in _ledger.entries.values() if entry.status == WRONG]
    notes = [str(wrong)]
    for name, helper in functions.items():
        if is_blank(helper):
            message = tr(
                "This needs {name}, which is not written yet. Write it and run its cell.", name=name
            )
            return Result(exercise.id, NOT_ATTEMPTED, message, _hints(exercise))
        if helper is not answer and any(_is_same(helper, other) for other in failed):
            cause = tr("This uses {name}, which failed its own check. Fix that first.", name=name)
            notes.insert(0, cause)
    for function in functions.values():
        notes += [note for note in silent_mistakes(function) if note not in "".join(notes)][:1]
    if "None" in str(wrong):
        notes += list(never_returning(answer))[:1]
    message, hints = "\n".join(notes), _hints(exercise)
    return Result(
        exercise.id, WRONG, message, hints, wrong.scene, wrong.printed, figure=wrong.figure
    )


def _is_same(function: FunctionType, other: object) -> bool:
    return isinstance(other, FunctionType) and other.__code__ == function.__code__


def ready(exercise: str) -> bool:
    """Whether an exercise is right, or a prediction is made. If not, this says what is awaited.

    >>> check("legal-move", ...).status
    'not attempted'
    >>> if ready("legal-move"):  # doctest: +ELLIPSIS
    ...     print("Now the cell can use it.")
    This cell is waiting for the exercise "is it a knight's move?". Run it again once ...
    """
    if _ledger.status(exercise) in (RIGHT, RECORDED):
        return True
    if exercise not in exercises():
        print(why_missing(exercise))
    elif exercises()[exercise].reply:
        print(tr(PREDICT_FIRST))
    else:
        print(tr(WAITING, title=exercises()[exercise].name))
    return False


def look_back(prediction: str) -> Reply:
    """Set the student's prediction beside what the experiment showed."""
    if prediction not in exercises():
        return Reply(why_missing(prediction))
    reply = exercises()[prediction].reply
    if reply is None:
        raise ValueError(tr("{id!r} is an exercise, not a prediction.", id=prediction))
    if _ledger.status(prediction) != RECORDED:
        return Reply(tr(PREDICT_FIRST))
    return Reply(reply(plain(_ledger.entries[prediction].answer)))


def report(
    lesson: str,
    name: object = "",
    *,
    core: Iterable[str] = (),
    further: Iterable[str] = (),
    marks: Mapping[str, float] | None = None,
) -> Report:
    """Show the student's name, and how the exercises of the `core` and `further` parts stand.

    `marks` has the exercises that are not worth 1. A prediction is worth nothing. With no ids
    at all, it lists what has been checked so far.
    """
    core, further = list(core), list(further)
    statuses = {id: status_of(id) for id in core + further or _ledger.entries}
    predictions = [id for id in statuses if id in exercises() and exercises()[id].reply]
    worth = dict.fromkeys(predictions, 0.0) | dict(marks or {})
    return Report(
        lesson, str(name).strip(), statuses, names_of(statuses), tuple(further), marks=worth
    )


def entries() -> dict[str, Entry]:
    return _ledger.entries


def names_of(ids: Iterable[str]) -> dict[str, str]:
    return {id: exercises()[id].name for id in ids if id in exercises()}


def status_of(exercise: str) -> str:
    return _ledger.status(exercise) if exercise in exercises() else NOT_CHECKED
