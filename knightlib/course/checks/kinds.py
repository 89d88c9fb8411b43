"""Questions that need no check written for them. Options and lines are numbered from 1."""

from collections.abc import Mapping, Sequence
from numbers import Integral, Real
from typing import Any

from knightlib.course.checks.calls import Wrong, short
from knightlib.course.checks.commas import COMMA, is_split_number
from knightlib.course.checks.registry import Exercise, register
from knightlib.support.translation import later, tr

WARM_UP = later("warm-up")
KEPT = later("Your prediction is kept. We will come back to it after the experiment.")


def _option(answer: Any, count: int) -> int:
    plain = short(answer).strip("' .") if isinstance(answer, Integral | str) else ""
    if plain not in map(str, range(1, count + 1)):
        raise Wrong(
            tr(
                "Answer with the number in front of your choice, from 1 to {count}, not {value}.",
                count=count,
                value=short(answer),
            )
        )
    return int(plain)


def _looking_back(said: str, reply: str, finding: str) -> str:
    return said + " " + tr(reply) + "\n" + tr(finding)


def choice(id: str, replies: Sequence[str], *, right: int, title: str = WARM_UP) -> None:
    """A question with one right option, and a reply to each."""

    def test(answer: Any) -> str:
        option = _option(answer, len(replies))
        if option != right:
            raise Wrong(tr(replies[option - 1]))
        return tr(replies[option - 1])

    register(Exercise(id, test, title))


def ordering(
    id: str,
    title: str,
    *hints: str,
    needs: Mapping[int, Sequence[int]],
    false: Mapping[int, str],
    praise: str,
) -> None:
    """Lines to put in order. Each true line `needs` some before it; a `false` one has a reply."""

    def test(answer: Any) -> str:
        if not isinstance(answer, list | tuple):
            raise Wrong(tr("Answer with a list of line numbers, not {value}.", value=short(answer)))
        lines = [_option(line, len(needs) + len(false)) for line in answer]
        for place, line in enumerate(lines):
            if line in false:
                raise Wrong(tr(false[line]))
            if line in lines[:place]:
                raise Wrong(tr("Line {line} is there twice.", line=line))
            if not set(needs[line]) <= set(lines[:place]):
                raise Wrong(
                    tr(
                        "Line {line} comes too soon: it depends on a line that is still to come.",
                        line=line,
                    )
                )
        if len(lines) < len(needs):
            raise Wrong(
                tr("So far so good, but it takes {count} lines to finish.", count=len(needs))
            )
        return tr(praise)

    register(Exercise(id, test, title, hints))


def predict_choice(id: str, title: str, replies: Sequence[str], *, finding: str) -> None:
    """A prediction among options. Its reply comes later, followed by the `finding`."""

    def test(answer: Any) -> str:
        _option(answer, len(replies))
        return tr(KEPT)

    def reply(answer: Any) -> str:
        option = _option(answer, len(replies))
        return _looking_back(tr("You chose {option}.", option=option), replies[option - 1], finding)

    register(Exercise(id, test, title, reply=reply, finding=finding, options=len(replies)))


def predict_number(id: str, title: str, replies: Mapping[float, str], *, finding: str) -> None:
    """A prediction of a number, from 0 to the last key of `replies`.

    A guess gets the reply of the first key that it does not pass.
    """

    def test(answer: Any) -> str:
        if is_split_number(answer):
            message = tr("Answer with just one number, not {value}.", value=short(answer))
            raise Wrong(message + "\n" + tr(COMMA))
        is_number = isinstance(answer, Real) and not isinstance(answer, bool)
        if not is_number or not -1e30 < answer < 1e30:
            raise Wrong(
                tr("Answer with just one number, with no quotes, not {value}.", value=short(answer))
            )
        if not 0 <= answer <= max(replies):
            raise Wrong(
                tr(
                    "{value} is not possible here. Give a number from 0 to {most:,}.",
                    value=short(answer),
                    most=max(replies),
                )
            )
        return tr(KEPT)

    def reply(answer: Any) -> str:
        limit = next(limit for limit in replies if answer <= limit)
        return _looking_back(tr("You said {value}.", value=short(answer)), replies[limit], finding)

    register(Exercise(id, test, title, reply=reply, finding=finding))
