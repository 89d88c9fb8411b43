"""What a layout is given, and what it gives back.

A layout is a module with a function `read(printout)`. That returns a Reading, or raises Declined.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Generic, TypeAlias, TypeVar

from knightlib.board import Board

Value = TypeVar("Value")
Column: TypeAlias = str | int  # a heading, or a place counted from 1


@dataclass(frozen=True)
class Printout:
    """The cleaned text, and the user's options. `is_named` means that they chose this layout."""

    text: str
    board: Board | None = None
    first: int | None = None
    column: Column | None = None
    is_named: bool = False

    @cached_property
    def lines(self) -> list[str]:
        """Those that are not blank."""
        return [line.strip(" ") for line in self.text.split("\n") if line.strip()]


@dataclass
class Reading(Generic[Value]):
    """`skipped` accounts for the rest: every line that holds a number, and was not used."""

    value: Value
    assumed: list[str]
    skipped: list[str] = field(default_factory=list)
    size: int = 1  # how many squares or rows it found
    evidence: int = 1  # how many of those bear the reading out, such as by being a jump apart
    line: str = ""  # one of the lines that it used
    knows_board: bool = False  # the text shows the board's size, so it was not guessed


class Declined(Exception):
    """Why a text is not in a layout. `size` is how much of it seemed to be, up to that `line`.

    `why` and `in_python` are whole sentences, already translated.
    """

    def __init__(self, why: str = "", line: str = "", size: int = 0, in_python: str = "") -> None:
        super().__init__(why)
        self.why, self.line, self.size, self.in_python = why, line, size, in_python


def with_numbers(lines: Iterable[str]) -> list[str]:
    return [line.strip(" ") for line in lines if re.search("[0-9]", line)]
