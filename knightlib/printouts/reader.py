"""Read a walk as people print or type it: find a grid or a list, then check it."""

import re

from knightlib.board import MAX_SIDE, Board, BoardLike, as_board
from knightlib.files.text import Source, as_text, plain, quoted
from knightlib.printouts.grid_edges import find_tables
from knightlib.printouts.grids import read_grids
from knightlib.printouts.lines import Line, lines_of
from knightlib.printouts.mentions import IN_LINES, LEFT_OUT, WHOLE_LINES, longest_list, unboxed
from knightlib.printouts.numbering import TOO_BIG, PrintedWalk, Reading, UnreadableWalk
from knightlib.printouts.square_lists import read_list
from knightlib.support.arguments import whole_number

MAX_BYTES = 40_000_000  # room for the largest board, with borders or as a numbered list
# NumPy's dots in the middle of a row, and pandas' after its first five rows.
SHORTENED = re.compile(r"(?m)[0-9],? [0-9]+,? \.\.\.,? [0-9]+,? [0-9]|^3 .*\n4 .*\n\.\.")
SIZE_OR_TIME = re.compile(r"\b[0-9]+[x×][0-9]+\b|\b[0-9]{4}-[0-9-]{5}[ T][0-9]+:[0-9:.]+")
FLOAT = re.compile(r"(?<![\w.])[0-9]{1,9}(?:\.0+|(?:\.[0-9]+)?[eE]\+0?[0-6])(?![\w.])")


def read_walk(
    source: Source, *, board: BoardLike | None = None, first: int | None = None
) -> PrintedWalk:
    """Read a numbered grid, or a list of chess names or pairs, from text, a Path or bytes.

    `first`, 0 or 1, is what a grid's steps or a pair's rows and columns count from. Raises
    IllegalWalk if the walk is wrong, and UnreadableWalk if there is none or it is in doubt.

    >>> read_walk("a1 -> b3 -> c5")
    <Walk on 8×8 from (7, 0): stopped after 3 with a move still open>
    The board is 8×8, judging by the squares (if not, give its size).
    Squares are chess names, with a1 at the bottom left.
    """
    walk, *others = walks_in(source, board, first)
    if others:
        raise UnreadableWalk(
            f"There are {len(others) + 1} boards here, each with a walk of its own. "
            f"Keep just one board, or run knightlib check, which judges them all."
        )
    if not isinstance(walk, PrintedWalk):
        raise walk
    return walk


def walks_in(source: Source, board: BoardLike | None, first: int | None) -> list[Reading]:
    """Each walk in a text, or else its fault."""
    board, first = checked_options(board, first)
    try:
        text = as_text(source, MAX_BYTES)
    except ValueError as error:
        raise UnreadableWalk(str(error)) from None
    _refuse_a_huge_grid(text)
    text = FLOAT.sub(lambda match: repr(float(match[0])).removesuffix(".0"), plain(text))
    return _readings(SIZE_OR_TIME.sub("title", unboxed(text)), board, first)


def board_named(text: str) -> Board:
    """The board whose size someone typed."""
    sides = re.fullmatch(r"\s*([0-9]{1,9})\s*(?:[xX×]\s*([0-9]{1,9})\s*)?", text)
    if not sides:
        raise ValueError(f"Write the board's size as 8 or 3x4, not {quoted(text)}.")
    return Board(int(sides[1]), int(sides[2] or sides[1]))


def checked_options(board: BoardLike | None, first: int | None) -> tuple[Board | None, int | None]:
    """The `board` and `first` arguments, or an error that says what is wrong with them."""
    board = None if board is None else as_board(board)
    return board, None if first is None else whole_number(first, "first", least=0, most=1)


def _refuse_a_huge_grid(text: str) -> None:
    """Look at two rows from the middle, to refuse without reading millions of numbers first."""
    middle = len(text) // 2
    sample = plain("\n".join(text[middle : middle + 100_000].split("\n")[1:-1][:6]))
    lines = [] if longest_list(sample, IN_LINES) else lines_of(sample)
    rows = [line.numbers for line in lines if len(line.numbers) > MAX_SIDE]
    if len(rows) > 1:
        labels = sum(abs(rows[0][end] - rows[1][end]) == 1 for end in (0, -1))
        if len(rows[0]) - labels > MAX_SIDE:
            raise UnreadableWalk(TOO_BIG)


def _readings(text: str, board: Board | None, first: int | None) -> list[Reading]:
    if SHORTENED.search(text):
        raise UnreadableWalk(LEFT_OUT)
    listed = longest_list(text, IN_LINES)
    tables = find_tables(lines_of(listed.rest if listed else text))
    # Two squares may be only the start and the end of a list that has a pair on each line.
    if (not listed or len(listed.squares) == 2) and all(map(_is_narrow, tables)):
        by_line = longest_list(text, WHOLE_LINES)
        if by_line and (not listed or len(by_line.squares) > 7):
            listed, tables = by_line, []
    numbers = max((sum(len(line.numbers) for line in table) for table in tables), default=0)
    if listed and len(listed.squares) > 2 * numbers:
        return [read_list(listed, board, first)]
    if not tables:
        cause = "No walk was found."
        if re.search(r"(?:\b[1-9][0-9]*+[\s,;>-]++){8}", text):
            cause = "This is a list of single numbers, which may be steps or numbered squares."
        raise UnreadableWalk(
            f"{cause} Give a grid of step numbers with one row on each line, or a list "
            "of squares such as a1 b3 c5 or (0, 0) (1, 2).",
            in_python="To read a file, give Path('name.txt').",
        )
    walks = read_grids(tables, board, first)
    if listed and len(listed.squares) > 2 and len(walks) == 1:
        walks[0].assumed += ("The grid was read, and the list of squares was not.",)
    return walks


def _is_narrow(table: list[Line]) -> bool:
    """Whether a table could be a pair on each line, with or without step numbers."""
    marks = {cell for line in table for cell in line.cells if isinstance(cell, str)}
    places = {line.filled for line in table if not line.words} - {()}
    return marks <= {""} and len(places) <= 1 and all(len(line.filled) <= 3 for line in table)
