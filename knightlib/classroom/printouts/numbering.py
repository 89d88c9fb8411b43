"""From the numbered squares found in a text to a checked walk, or to its first fault."""

from collections import Counter
from itertools import pairwise
from typing import TypeAlias

from knightlib.board import MAX_SIDE, Board, Square, is_jump
from knightlib.classroom.printouts.layout import Declined, Reading
from knightlib.support.translation import tr
from knightlib.walks import IllegalWalk, Walk


class UnreadableWalk(ValueError):
    """Text that holds no walk, or that can be read in two ways."""

    def __init__(self, message: str, in_python: str = "") -> None:
        super().__init__(message)
        if in_python:  # a note shows in a traceback, and not in the paste box or a table
            self.add_note(in_python)


class PrintedWalk(Walk):
    """A walk read from text. `assumed` says, in sentences, how the text was understood."""

    assumed: tuple[str, ...] = ()

    def __repr__(self) -> str:
        return "\n".join([super().__repr__(), *self.assumed])


Judged: TypeAlias = PrintedWalk | IllegalWalk
Walks: TypeAlias = list[Judged]  # a text may hold several boards
Steps: TypeAlias = list[tuple[int, Square]]  # each square, after the number that the text gives it


def judged(board: Board, steps: Steps, first: int, *assumed: str) -> Reading[Walks]:
    """Follow the numbers up from `first`, to the end or to the first thing that is wrong."""
    times, square_of = Counter(number for number, _ in steps), dict(steps)
    path: list[Square] = []
    due = first
    while times[due] == 1:
        path.append(square_of[due])
        due += 1
    jumps = sum(is_jump(a, b) for (_, a), (_, b) in pairwise(sorted(steps)))
    try:
        # The path is checked first, as a bad jump in it comes before the bad number that ends it.
        walk = PrintedWalk(board, path) if path else None
        found = walk if walk and len(walk) == len(steps) else _bad_number(board, steps, path, due)
    except IllegalWalk as error:
        found = error
        if first == 0:
            note = tr("The text numbers that step {number}.", number=len(error.squares))
            error.args = (f"{error} {note}",)
        # A mistake spoils a few jumps, and a layout that was misunderstood spoils many.
        if (bad := len(steps) - 1 - jumps) > 4:
            note = tr("The layout may have been misread: {count} jumps look wrong.", count=bad)
            error.args = (f"{error} {note}",)
    found.assumed = assumed
    return Reading([found], [], size=len(steps), evidence=jumps + 1)


def _bad_number(board: Board, steps: Steps, path: list[Square], due: int) -> IllegalWalk:
    """The fault when the number that is `due` is on no square, or on several."""
    if holders := [square for number, square in steps if number == due]:
        message = tr(
            "Repeated number: {number} is on both {one} and {other}.",
            number=due,
            one=holders[0],
            other=holders[1],
        )
        return IllegalWalk(message, "repeated number", board, path, holders)
    following, square = min(step for step in steps if step[0] > due)
    message = tr(
        "Missing number: no square has {number}, but {square} has {following}.",
        number=due,
        square=square,
        following=following,
    )
    return IllegalWalk(message, "missing number", board, path, [square])


def board_of(rows: int, cols: int) -> Board:
    """The board of a size that was worked out from the text."""
    if max(rows, cols) > MAX_SIDE:
        raise Declined(too_big(), size=2)
    return Board(rows, cols)


def too_big() -> str:
    largest = Board(MAX_SIDE)
    return tr("This is too big: the largest board that can be read is {board}.", board=largest)
