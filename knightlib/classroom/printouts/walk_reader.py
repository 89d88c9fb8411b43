"""Read a walk as people print or type it, in whichever layout it has."""

import re
from itertools import pairwise

from knightlib.board import MAX_SIDE, Board, BoardLike, Square, as_board
from knightlib.classroom.printouts import walks
from knightlib.classroom.printouts.cells import lines_of
from knightlib.classroom.printouts.choosing import Chooser
from knightlib.classroom.printouts.cleaning import cleaned
from knightlib.classroom.printouts.columns import checked_column, only_column
from knightlib.classroom.printouts.layout import Column, Declined, Printout
from knightlib.classroom.printouts.mentions import LEFT_OUT
from knightlib.classroom.printouts.notations import squares_named, unboxed
from knightlib.classroom.printouts.numbering import (
    Judged,
    PrintedWalk,
    UnreadableWalk,
    Walks,
    too_big,
)
from knightlib.files.text import Source, as_text, quoted
from knightlib.support.arguments import whole_number
from knightlib.support.translation import later, tr

MAX_BYTES = 40_000_000  # room for the largest board, with borders or as a numbered list
# NumPy's dots in the middle of a row, and pandas' after its first five rows.
SHORTENED = re.compile(r"(?m)[0-9],? [0-9]+,? \.\.\.,? [0-9]+,? [0-9]|^3 .*\n4 .*\n\.\.")
SIZE_OR_TIME = re.compile(r"\b[0-9]+[x×][0-9]+\b|\b[0-9]{4}-[0-9-]{5}[ T][0-9]+:[0-9:.]+")
FLOAT = re.compile(r"(?<![\w.])[0-9]{1,9}(?:\.0+|(?:\.[0-9]+)?[eE]\+0?[0-6])(?![\w.])")
NO_WALK = later(
    "No walk was found. Give a grid of step numbers with one row on each line, or a list of "
    "squares such as a1 b3 c5 or (0, 0) (1, 2)."
)
FAULTS = {
    "illegal jump": later("illegal jump"),
    "repeated square": later("repeated square"),
    "off the board": later("off the board"),
    "repeated number": later("repeated number"),
    "missing number": later("missing number"),
}


def read_walk(
    source: Source,
    *,
    board: BoardLike | None = None,
    first: int | None = None,
    layout: str | None = None,
    column: Column | None = None,
) -> PrintedWalk:
    """Read a numbered grid, or a list of chess names or pairs, from text, a Path or bytes.

    `first`, 0 or 1, is what a grid's steps or a pair's rows and columns count from. `layout`
    names the only one to try, and `column` picks the squares out of a wider table. Raises
    IllegalWalk if the walk is wrong, and UnreadableWalk if there is none or it is in doubt.

    >>> read_walk("a1 -> b3 -> c5")
    <Walk on 8×8 from (7, 0): stopped after 3 with a move still open>
    The board is 8×8, judging by the squares (if not, give its size).
    Squares are chess names, with a1 at the bottom left.
    The layout is chess_names.
    """
    walk, *others = walks_in(source, board, first, layout, column)
    if others:
        message = tr(
            "There are {count} boards here, each with a walk of its own. "
            "Keep just one board, or run knightlib check, which judges them all.",
            count=len(others) + 1,
        )
        raise UnreadableWalk(message)
    if not isinstance(walk, PrintedWalk):
        raise walk
    return walk


def walks_in(
    source: Source,
    board: BoardLike | None,
    first: int | None,
    layout: str | None = None,
    column: Column | None = None,
) -> Walks:
    """Each walk in a text, or else its fault."""
    board, first = checked_options(board, first)
    column = checked_column(column)
    try:
        text = as_text(source, MAX_BYTES)
    except ValueError as error:
        raise UnreadableWalk(str(error)) from None
    _refuse_a_huge_grid(text)
    text = FLOAT.sub(lambda match: repr(float(match[0])).removesuffix(".0"), cleaned(text))
    text = SIZE_OR_TIME.sub("title", unboxed(text))
    if SHORTENED.search(text):
        raise UnreadableWalk(tr(LEFT_OUT))
    try:
        if column is not None:
            text = only_column(text.split("\n"), column)
        reading = CHOOSER.choose(Printout(text, board, first), layout)
    except Declined as declined:
        if declined.why:
            raise UnreadableWalk(declined.why, declined.in_python) from None
        why = tr("This is not in the layout {layout}.", layout=layout) if layout else tr(NO_WALK)
        raise UnreadableWalk(why, tr("To read a file, give Path('name.txt').")) from None
    for walk in reading.value:
        walk.assumed += tuple(reading.assumed)
    return reading.value


def board_named(text: str) -> Board:
    """The board whose size someone typed."""
    sides = re.fullmatch(r"\s*([0-9]{1,9})\s*(?:[xX×]\s*([0-9]{1,9})\s*)?", text)
    if not sides:
        raise ValueError(tr("Write the board's size as 8 or 3x4, not {text}.", text=quoted(text)))
    return Board(int(sides[1]), int(sides[2] or sides[1]))


def checked_options(board: BoardLike | None, first: int | None) -> tuple[Board | None, int | None]:
    """The `board` and `first` arguments, or an error that says what is wrong with them."""
    board = None if board is None else as_board(board)
    return board, None if first is None else whole_number(first, "first", least=0, most=1)


def _refuse_a_huge_grid(text: str) -> None:
    """Look at two rows from the middle, to refuse without reading millions of numbers first."""
    middle = len(text) // 2
    sample = cleaned("\n".join(text[middle : middle + 100_000].split("\n")[1:-1][:6]))
    lines = [line for line in lines_of(sample) if len(line.numbers) > MAX_SIDE]
    rows = [line.numbers for line in lines if squares_named(line.text) < 2]
    if len(rows) > 1:
        labels = sum(abs(rows[0][end] - rows[1][end]) == 1 for end in (0, -1))
        if len(rows[0]) - labels > MAX_SIDE:
            raise UnreadableWalk(too_big())


def _agree(ones: Walks, others: Walks) -> bool:
    return any(_is_same_walk(one, other) for one in ones for other in others)


def _is_same_walk(one: Judged, other: Judged) -> bool:
    """A program's list and its board may differ in which way is up, and one may stop sooner."""
    if isinstance(one, PrintedWalk) != isinstance(other, PrintedWalk):
        return False
    short, long = sorted([list(one.squares), list(other.squares)], key=len)
    whole = _jumps(long, 1, 1)
    for squares in short, [(col, row) for row, col in short]:
        if any(_jumps(squares, down, right) in whole for down in (1, -1) for right in (1, -1)):
            return True
    return False


def _jumps(squares: list[Square], down: int, right: int) -> str:
    return "".join(
        f"{down * (c - a):+}{right * (d - b):+};" for (a, b), (c, d) in pairwise(squares)
    )


def _describe(found: Walks) -> str:
    walk = found[-1]
    outcome = walk.outcome if isinstance(walk, PrintedWalk) else tr(FAULTS[walk.fault])
    # Translators: such as "closed tour on 8×8", or "illegal jump on 8×8".
    return tr("{outcome} on {board}", outcome=outcome, board=walk.board)


CHOOSER = Chooser(walks, _agree, _describe)
