"""The tools that a check uses to try out an answer."""

import reprlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from numbers import Real
from typing import Any

import numpy as np

from knightlib.board import Board, Square, as_square
from knightlib.course.checks.commas import COMMA, is_split_number
from knightlib.course.checks.functions import may_have_comma_in_number
from knightlib.position import Position
from knightlib.scenes import Scene
from knightlib.support.deadline import limited
from knightlib.support.mistakes import BRACKETS, MISTAKES, Printed, explain, unattended
from knightlib.support.translation import later, tr
from knightlib.walks import IllegalWalk, Walk

MOST_ITEMS = 10_000
SWAPPED = later("Row and column may be swapped. A square is (row, col): first down, then across.")
WRITE_YOUR_OWN = later(
    "That uses the package's own walk, which does not count here. Write the loop yourself."
)


class Wrong(Exception):
    """Raised by a check at the first case that fails. Cases run from small to large."""

    def __init__(self, message: str, scene: Scene | None = None, printed: str = "") -> None:
        super().__init__(message)
        self.scene, self.printed = scene, printed
        self.figure: Any = None  # what the student's code drew, if that is what is wrong


class _Short(reprlib.Repr):
    """A value in a few characters, with none of Python's or NumPy's inner names."""

    def repr1(self, value: Any, level: int) -> str:
        value = value.item() if isinstance(value, np.generic) else plain(value)
        if hasattr(value, "columns"):
            # Translators: this and the next two stand for a value, as in "It returned a table".
            return tr("a table")
        if callable(value):
            return tr("the function {name}", name=getattr(value, "__name__", "")).strip()
        if isinstance(value, int) and value.bit_length() > 200:
            return tr("a huge number")
        return "..." if value is ... else super().repr1(value, level)


_SHORT = _Short()
_SHORT.maxlist = _SHORT.maxtuple = 8
_SHORT.maxother = _SHORT.maxstring = 60
short = _SHORT.repr


def drained(value: Any) -> Any:
    """A generator's items as a list. Anything else is left as it is."""
    if not isinstance(value, Iterator | range):
        return value
    items = list(islice(value, MOST_ITEMS + 1))
    if len(items) > MOST_ITEMS:
        raise TimeoutError(
            tr("It gave {count:,} items. Look for a loop that never ends.", count=MOST_ITEMS)
        )
    return items


def plain(value: Any) -> Any:
    """An array, or a table's column, as lists. Anything else is left as it is."""
    return value.tolist() if isinstance(value, np.ndarray) or hasattr(value, "to_list") else value


def _copy(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _copy(item) for key, item in value.items()}
    return (
        value.copy() if isinstance(value, list | np.ndarray) or hasattr(value, "columns") else value
    )


class Call:
    """One call of the student's function, made safely. `result` is what it `returned`, as lists."""

    needs_result = True
    effort = 1  # how many times the usual limit on its work it may use

    def __init__(self, function: Any, *arguments: object, scene: Scene | None = None) -> None:
        if not callable(function):
            raise Wrong(
                tr(
                    "The check needs your function, but it got {value}. "
                    "Give its name with no brackets after it.",
                    value=short(function),
                )
            )
        self.function, self.arguments, self.scene = function, arguments, scene
        self.printed, copies = Printed(), [_copy(argument) for argument in arguments]
        try:
            with unattended(self.printed):
                self.returned: Any = limited(lambda: drained(function(*copies)), times=self.effort)
        except MISTAKES as error:
            headline = tr("{call} did not finish.", call=self)
            raise self.fault(f"{headline}\n{explain(error)}") from None
        self.result: Any = plain(self.returned)
        if self.needs_result:
            self._must_have_result()
        for given, copy in zip(arguments, copies, strict=True):
            if given is not copy and repr(given) != repr(copy):
                raise self.fault(
                    tr(
                        "{call} changed the list it was given, to {value}. Whoever called it "
                        "still needs the old one.",
                        call=self,
                        value=short(copy),
                    )
                )

    def _must_have_result(self) -> None:
        if self.result is None and str(self.printed):
            raise self.fault(
                tr(
                    "{call} printed something, but returned None. print only shows a value on the "
                    "screen. To hand it back, use return.",
                    call=self,
                )
            )
        if self.result is None:
            raise self.fault(
                tr("{call} returned None. Does every route through it reach a return?", call=self)
            )
        if callable(self.result):
            raise self.wrong(tr(BRACKETS))

    def __str__(self) -> str:
        code = getattr(self.function, "__code__", None)
        names = code.co_varnames[: code.co_argcount] if code else ()
        shown = []
        for place, argument in enumerate(self.arguments):
            name = names[place] if place < len(names) else ""
            if (
                callable(argument)
                or isinstance(argument, dict | Position)
                or hasattr(argument, "columns")
            ):  # too long to print
                shown.append(name or "...")
            else:
                shown.append(f"{name}{name and '='}{short(argument)}")
        function = getattr(self.function, "__name__", None) or tr("Your function")
        return f"{function}({', '.join(shown)})"

    def fault(self, message: str) -> Wrong:
        return Wrong(message, self.scene, str(self.printed))

    def wrong(self, why: str, *, swapped: bool = False) -> Wrong:
        returned = tr("{call} returned {value}.", call=self, value=short(self.result))
        message = f"{returned} {why}"
        return self.fault(with_swap_advice(message) if swapped else message)

    def must_be(self, truth: bool, why: str) -> None:
        if not isinstance(self.result, int | np.bool_ | np.integer) or self.result not in (0, 1):
            raise self.wrong(tr("It should return True or False."))
        if bool(self.result) != truth:
            raise self.wrong(why)

    def must_equal(self, number: float, why: str = "") -> None:
        result, leeway = self.result, 1e-6 * abs(number)
        if isinstance(result, Real) and number - leeway <= result <= number + leeway:  # type: ignore[operator]
            return
        should = tr("It should be {number:.7g}.", number=number)
        message = f"{should} {why}".strip()
        if is_split_number(result) and may_have_comma_in_number(self.function):
            message += "\n" + tr(COMMA)
        raise self.wrong(message)

    def must_be_numbers(self, count: int, hint: str = "") -> None:
        numbers = self.result
        if not isinstance(numbers, list | tuple) or not all(isinstance(n, Real) for n in numbers):
            why = tr("It should return a list of numbers.")
            raise self.wrong(f"{why} {hint}".strip())
        if len(numbers) != count:
            why = tr(
                "The list should hold {count} numbers, and it holds {found}.",
                count=count,
                found=len(numbers),
            )
            raise self.wrong(why)

    def squares(self) -> list[Square]:
        try:
            return as_squares(self.result)
        except Wrong:
            raise self.wrong(tr("It should return a list of (row, col) pairs.")) from None

    def must_list(self, wanted: Iterable[Square]) -> None:
        """Name the first square that should not be there, or else the first that is missing."""
        found, wanted = self.squares(), set(wanted)
        swapped = transposed(found) == wanted
        if extra := [square for square in found if square not in wanted]:
            raise self.wrong(tr("{square} does not belong.", square=extra[0]), swapped=swapped)
        if missing := sorted(wanted - set(found)):
            raise self.wrong(tr("{square} is missing.", square=missing[0]))
        if len(found) != len(wanted):
            raise self.wrong(tr("It lists a square twice."))

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """Whatever is found wrong inside is shown with this call's prints."""
        try:
            yield
        except Wrong as wrong:
            wrong.printed = str(self.printed)
            raise


@contextmanager
def in_case(case: str) -> Iterator[None]:
    """Whatever is found wrong inside begins by naming the case, such as the board."""
    try:
        yield
    except Wrong as wrong:
        wrong.args = (f"{case}\n{wrong}",)
        raise


def with_swap_advice(message: str) -> str:
    return message + "\n" + tr(SWAPPED)


def transposed(squares: Iterable[Square]) -> set[Square]:
    return {(col, row) for row, col in squares}


def as_squares(answer: Any, board: Board | None = None) -> list[Square]:
    """Read a collection of (row, col) pairs. Given a board, chess names count too."""
    try:
        given = list(answer)
        if board or not any(isinstance(square, str) for square in given):
            return [as_square(square, board.rows if board else 0) for square in given]
    except (TypeError, ValueError):
        pass
    if board:
        raise Wrong(
            tr(
                '{value} is not a list of (row, col) pairs or of names such as "a1".',
                value=short(answer),
            )
        )
    raise Wrong(tr("{value} is not a list of (row, col) pairs.", value=short(answer)))


def as_walk(board: Board, squares: list[Square]) -> Walk:
    try:
        return Walk(board, squares)
    except IllegalWalk as error:
        message = tr("That is not a legal walk. {why}", why=error)
        if error.fault != "off the board":
            last, culprit = error.squares[-1], error.culprits[0]
            message += " " + tr(
                "In chess names, {first} is {first_name} and {second} is {second_name}.",
                first=last,
                first_name=board.name(last),
                second=culprit,
                second_name=board.name(culprit),
            )
        elif transposed(squares) <= set(board.squares):
            message = with_swap_advice(message)
        raise Wrong(message, error.scene()) from None
    except ValueError as error:
        raise Wrong(str(error)) from None
