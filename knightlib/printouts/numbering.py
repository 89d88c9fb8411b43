"""From the numbered squares found in a text to a checked walk, or to its first fault."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from knightlib.board import MAX_SIDE, Board, Square
from knightlib.walks import IllegalWalk, Walk

TOO_BIG = f"This is too big: the largest board that can be read is {MAX_SIDE}×{MAX_SIDE}."


class UnreadableWalk(ValueError):
    """Text that holds no walk, or that can be read in two ways."""

    def __init__(self, message: str, in_python: str = "") -> None:
        super().__init__(message)
        if in_python:  # a note shows in a traceback, and not in the paste box or a table
            self.add_note(in_python)


class PrintedWalk(Walk):
    """A walk read from text. `assumed` says, in sentences, how the text was understood."""

    def __init__(self, board: Board, squares: Iterable[Square], assumed: Iterable[str]) -> None:
        super().__init__(board, squares)
        self.assumed = tuple(assumed)

    def __repr__(self) -> str:
        return "\n".join([super().__repr__(), *self.assumed])


@dataclass
class Steps:
    """What a text says: `squares[i]` has the number `numbers[i]`, and the start has `first`."""

    board: Board
    squares: list[Square]
    numbers: list[int]
    first: int
    assumed: list[str]


def checked_walk(steps: Steps) -> PrintedWalk:
    """Follow the numbers upwards, and raise IllegalWalk at the first thing that is wrong."""
    times, square_of = Counter(steps.numbers), dict(zip(steps.numbers, steps.squares, strict=True))
    path: list[Square] = []
    while times[number := steps.first + len(path)] == 1:
        path.append(square_of[number])
    try:
        # The path is checked first, as a bad jump in it comes before the bad number that ends it.
        walk = PrintedWalk(steps.board, path, steps.assumed) if path else None
        if walk is None or len(walk) < len(steps.numbers):
            raise _bad_number(steps, path, number)
    except IllegalWalk as error:
        if steps.first == 0 and "number" not in error.fault:
            error.args = (f"{error} The text numbers that step {len(error.squares)}.",)
        error.assumed = tuple(steps.assumed)
        raise
    return walk


def _bad_number(steps: Steps, path: list[Square], number: int) -> IllegalWalk:
    """The fault when `number` should come next, but is on no square or on several."""
    numbered = list(zip(steps.numbers, steps.squares, strict=True))
    holders = [square for written, square in numbered if written == number]
    if holders:
        message = f"Repeated number: {number} is on both {holders[0]} and {holders[1]}."
        return IllegalWalk(message, "repeated number", steps.board, path, holders)
    later, square = min(pair for pair in numbered if not steps.first <= pair[0] < number)
    message = f"Missing number: no square has {number}, but {square} has {later}."
    return IllegalWalk(message, "missing number", steps.board, path, [square])


def board_of(rows: int, cols: int) -> Board:
    """The board of a size that was worked out from the text."""
    if max(rows, cols) > MAX_SIDE:
        raise UnreadableWalk(TOO_BIG)
    return Board(rows, cols)
