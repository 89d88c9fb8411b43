"""What an exercise is, and the tools its check uses to try out an answer."""

import dis
import io
import math
import reprlib
import traceback
from collections.abc import Callable, Iterable
from contextlib import redirect_stdout
from copy import deepcopy
from dataclasses import dataclass
from numbers import Real
from typing import Any

import numpy as np

from knightlib.board import Board, Square, as_square
from knightlib.position import Position
from knightlib.scenes import Scene, fault_scene
from knightlib.support.deadline import within
from knightlib.walks import IllegalWalk, Walk

SECONDS_PER_CALL = 2


class Wrong(Exception):
    """Raised by a check at the first case that fails. Cases run from small to large."""

    def __init__(self, message: str, scene: Scene | None = None) -> None:
        super().__init__(message)
        self.scene = scene


@dataclass(frozen=True)
class Exercise:
    """`test` takes the student's answer, and raises Wrong or returns a word of praise."""

    id: str
    test: Callable[[Any], str]
    hints: tuple[str, ...]


def exercise(id: str, *hints: str) -> Callable[[Callable[[Any], str]], Exercise]:
    return lambda test: Exercise(id, test, hints)


def is_blank(answer: object) -> bool:
    """Whether the answer is still `...`, or a function with nothing in it."""
    if code := getattr(answer, "__code__", None):
        return all(
            step.opname in ("RESUME", "NOP", "RETURN_VALUE", "POP_TOP")
            or ("CONST" in step.opname and is_blank(step.argval))
            for step in dis.get_instructions(code)
        )
    return answer is None or answer is ...


_SHORT = reprlib.Repr()
_SHORT.maxlist = _SHORT.maxtuple = 8
_SHORT.maxother = _SHORT.maxstring = 60
short = _SHORT.repr


class Call:
    """One call of the student's function, made safely. `result` is what it returned."""

    def __init__(self, function: Any, *arguments: object, scene: Scene | None = None) -> None:
        if not callable(function):
            raise Wrong(
                f"The check needs your function, but it got {short(function)}. "
                "Give its name with no brackets after it."
            )
        self.function, self.arguments, self.scene = function, arguments, scene
        # The function may change a list it is given; the case must stay as it was.
        copies = [deepcopy(a) if isinstance(a, list | dict) else a for a in arguments]
        try:
            with redirect_stdout(io.StringIO()):
                self.result: Any = within(SECONDS_PER_CALL, function, *copies)
        except TimeoutError as error:
            raise Wrong(f"{self} did not finish. {error}", scene) from None
        except (Exception, SystemExit) as error:
            line = traceback.extract_tb(error.__traceback__)[2:][:1]
            where = f"\nIt happened at: {line[0].line}" if line and line[0].line else ""
            raise Wrong(f"{self} raised {type(error).__name__}: {error}{where}", scene) from None
        for given, copy in zip(arguments, copies, strict=True):
            if isinstance(given, list) and isinstance(given[0], tuple) and given != copy:
                raise Wrong(f"{self} changed the list it was given. Its caller needs that.", scene)
        if self.result is None:
            raise Wrong(f"{self} returned None. Does every route through it reach a return?", scene)

    def __str__(self) -> str:
        code = getattr(self.function, "__code__", None)
        names = code.co_varnames[: code.co_argcount] if code else ()
        shown = []
        for place, argument in enumerate(self.arguments):
            name = names[place] if place < len(names) else ""
            if callable(argument) or isinstance(argument, dict | Position):  # too long to print
                shown.append(name or "...")
            else:
                shown.append(f"{name}{name and '='}{short(argument)}")
        return f"{getattr(self.function, '__name__', 'Your function')}({', '.join(shown)})"

    def wrong(self, why: str) -> Wrong:
        return Wrong(f"{self} returned {short(self.result)}, but {why}.", self.scene)

    def must_be(self, truth: bool, why: str) -> None:
        if not isinstance(self.result, int | np.bool_) or self.result not in (0, 1):
            raise self.wrong("it should return True or False")
        if bool(self.result) != truth:
            raise self.wrong(why)

    def must_equal(self, number: float, why: str = "") -> None:
        close = isinstance(self.result, Real) and math.isclose(self.result, number, rel_tol=1e-6)
        if not close:
            raise self.wrong(f"it should be {number:.6g}{why and ': '}{why}")

    def squares(self) -> list[Square]:
        return as_squares(self.result, f"{self} returned")


def as_squares(
    answer: Any, lead: str = "Your answer is", board: Board | None = None
) -> list[Square]:
    """Read a collection of (row, col) pairs. Given a board, chess names count too."""
    try:
        given = list(answer)
        if board or not any(isinstance(square, str) for square in given):
            return [as_square(square, board.rows if board else 0) for square in given]
    except (TypeError, ValueError):
        pass
    names = ' or of names such as "a1"' if board else ""
    raise Wrong(f"{lead} {short(answer)}, which is not a list of (row, col) pairs{names}.")


def as_walk(board: Board, squares: Iterable[Square]) -> Walk:
    try:
        return Walk(board, squares)
    except IllegalWalk as error:
        named = [
            f"{s} is {board.name(s)}" for s in (*error.squares[-1:], *error.culprits) if s in board
        ]
        key = f" [{', '.join(named)}]" if named else ""
        raise Wrong(f"That is not a legal walk. {error}{key}", fault_scene(error)) from None
    except ValueError as error:
        raise Wrong(str(error)) from None
