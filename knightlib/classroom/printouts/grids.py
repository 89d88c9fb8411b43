"""Read the walks in some lines of text that have a row of the board on each."""

from dataclasses import replace
from itertools import pairwise

from knightlib.board import MAX_SIDE, Board, Square, is_jump
from knightlib.classroom.printouts.cells import Line, lines_of
from knightlib.classroom.printouts.grid_edges import GIVE_SIZE, Grid, frame_width, squares_of
from knightlib.classroom.printouts.grid_finding import find_tables
from knightlib.classroom.printouts.layout import Declined, Printout, Reading, with_numbers
from knightlib.classroom.printouts.numbering import (
    PrintedWalk,
    Steps,
    Walks,
    board_of,
    judged,
    too_big,
)
from knightlib.support.translation import tr

USUAL_START = (0, 0)


def read_rows_of(text: str, printout: Printout) -> Reading[Walks]:
    """`text` is the printout's own, with any markup taken out."""
    lines = lines_of(text)
    tables = _without_summaries(find_tables(lines))
    if not tables:
        raise Declined()
    largest = max(tables, key=_area)
    try:
        readings = _read_tables(tables, printout)
    except Declined as declined:
        declined.line = declined.line or largest[0].text
        declined.size = len(largest) - 1 if _is_narrow(largest) else _area(largest)
        raise
    used = {line.place for table in tables for line in table}
    return replace(
        max(readings, key=lambda reading: reading.evidence),
        value=[walk for reading in readings for walk in reading.value],
        assumed=readings[-1].assumed,
        skipped=with_numbers(line.text for line in lines if line.place not in used),
        line=largest[0].text,
        knows_board=True,
    )


def _area(table: list[Line]) -> int:
    return sum(len(line.cells) for line in table)


def _is_narrow(table: list[Line]) -> bool:
    """Whether it could be a list with a square on each line, and perhaps its step number."""
    return all(line.size <= 3 for line in table)


def _without_summaries(tables: list[list[Line]]) -> list[list[Line]]:
    """A summary is a smaller table with words on every line."""
    largest = max(map(_area, tables), default=0)
    return [t for t in tables if _area(t) == largest or not all(line.words for line in t)]


def _read_tables(tables: list[list[Line]], printout: Printout) -> list[Reading[Walks]]:
    """Each walk, without the grids that the next one carries on, or that do not number steps."""
    if any(len(line.filled) > MAX_SIDE + 2 for table in tables for line in table):  # 2 for labels
        raise Declined(too_big())
    grids = [squares_of(table, printout.board) for table in tables]
    walks = _last_stages([grid for grid in grids if _numbers_steps(grid)])
    if len(walks) > 1 and any(min(_steps(grid))[0] > 1 for grid in walks):
        why = tr(
            "A grid here seems to be only a part of a board. "
            "Keep just one board, with no messages between its rows."
        )
        raise Declined(why)
    if not walks:
        walks = grids[-1:]  # reading it will say what is wrong
    readings = [_read_grid(grid, printout) for grid in walks]
    if skipped := len(grids) - len(readings):
        note = tr("Grids skipped, as earlier stages or other tables: {count}.", count=skipped)
        readings[-1].assumed.append(note)
    return readings


def _last_stages(grids: list[Grid]) -> list[Grid]:
    wide = [grid for grid in grids if len(grid[0]) > 2]
    grids = wide or grids  # beside a wide grid, a narrow one is a list of pairs
    kept = []
    for grid, following in pairwise(grids):
        is_carried_on = set(_steps(grid)).issubset(_steps(following))
        if not is_carried_on:
            kept.append(grid)
    return kept + grids[-1:]


def _steps(grid: Grid, least: int = 1) -> Steps:
    cells = ((cell, (row, col)) for row, line in enumerate(grid) for col, cell in enumerate(line))
    return [(cell, square) for cell, square in cells if isinstance(cell, int) and cell >= least]


def _repeats(steps: Steps, fewest: int) -> bool:
    return len(steps) - len(dict(steps)) >= max(fewest, len(steps) / 3)


def _numbers_steps(grid: Grid) -> bool:
    steps = _steps(grid)
    return bool(steps) and not _repeats(steps, 1)


def _read_grid(grid: Grid, printout: Printout) -> Reading[Walks]:
    size = board_of(len(grid), len(grid[0]))
    _check_cells(grid, size, printout.board)
    written = _steps(grid, 0)
    if printout.first is None:
        first, numbering = _first_number(written, size)
    else:
        first = printout.first
        numbering = tr("Steps count from {first}, as given.", first=first)
    steps = [step for step in written if step[0] >= first]
    if not steps:
        raise Declined(tr("The grid holds no walk: no square has the number {first}.", first=first))
    if first == 0:
        steps = _with_one_zero(steps, size)
    measured = tr("The board is {board}, the size of the grid.", board=size)
    reading = judged(size, steps, first, measured, numbering)
    walk = reading.value[0]
    if size.cols < 3 and not isinstance(walk, PrintedWalk) and not printout.is_named:
        raise Declined(
            tr("A grid of two columns is read only if its walk is legal, or it is named.")
        )
    if not printout.board and isinstance(walk, PrintedWalk):
        _check_for_frame(walk, frame_width(grid))
    return reading


def _check_cells(grid: Grid, size: Board, board: Board | None) -> None:
    if board is not None and board != size:
        why = tr(
            "The grid is {size}, but the board should be {board}. "
            "Check that all of it was copied, and that the board's size is right.",
            size=size,
            board=board,
        )
        raise Declined(why)
    least = min((n for row in grid for n in row if isinstance(n, int)), default=0)
    if least < -1:
        why = tr(
            "The grid holds {number}, which is not a step number. "
            "Mark unvisited squares with 0, -1 or a dot.",
            number=least,
        )
        raise Declined(why)
    if _repeats(_steps(grid), 3):
        why = tr(
            "Many numbers in this {size} grid appear more than once, so it is not one numbered "
            "walk. Keep just one board, with no messages between its rows. If it lists squares, "
            "give each line a row and a column, and at most a step number besides.",
            size=size,
        )
        raise Declined(why)


def _check_for_frame(walk: PrintedWalk, width: int) -> None:
    """A walk that could only go on into the outer rings of -1 may have been stuck inside them."""
    rows, cols = range(width, walk.board.rows - width), range(width, walk.board.cols - width)
    moves_inside = [(row, col) for row, col in walk.open_moves if row in rows and col in cols]
    if width and min(len(rows), len(cols)) > 4 and walk.open_moves and not moves_inside:
        why = tr(
            "The -1 round this grid may be a border, or unvisited squares. Give the board's size."
        )
        raise Declined(why, in_python=tr(GIVE_SIZE))


def _holding(number: int, steps: Steps) -> list[Square]:
    return [square for step, square in steps if step == number]


def _zeros_before_one(steps: Steps) -> list[Square]:
    ones = _holding(1, steps)[:2]
    return [zero for zero in _holding(0, steps) if any(is_jump(zero, one) for one in ones)]


def _zero_is_unvisited(steps: Steps, board: Board) -> bool:
    """Whether no other mark is used, and the numbers do not reach the end of a tour from 0."""
    return len(steps) == board.area and max(steps)[0] < board.area - 1


def _first_number(written: Steps, board: Board) -> tuple[int, str]:
    """Decide whether 0 is the start or marks an unvisited square, and say why."""
    zeros, starts = _holding(0, written), _zeros_before_one(written)
    if not zeros:
        return 1, tr("Steps count from 1, as there is no 0.")
    if len(zeros) <= 2 and len(written) < board.area:
        return 0, tr("Steps count from 0, as unvisited squares have another mark.")
    could_start = bool(starts) or not _holding(1, written)
    if could_start and (len(zeros) == 1 or max(written)[0] == board.area - 1):
        return 0, tr(
            "Steps count from 0, because a 0 fits as the start (if it is unvisited, count from 1)."
        )
    if USUAL_START in starts:
        why = tr(
            "The 0 in the top-left corner may be the start, or an unvisited square. If the steps "
            "count from 1, say so. If they count from 0, put a dot on each unvisited square."
        )
        raise Declined(why, in_python=tr("Add first=1."))
    return 1, tr(
        "Steps count from 1, and 0 marks an unvisited square "
        "(if the start is a 0 too, count from 0)."
    )


def _with_one_zero(steps: Steps, board: Board) -> Steps:
    """Where 0 also marks the unvisited squares, the start is the 0 that is a jump from 1."""
    if len(_holding(0, steps)) < 2 or not _zero_is_unvisited(steps, board):
        return steps
    starts = _zeros_before_one(steps)
    if len(starts) != 1:
        raise Declined(
            tr("Nothing shows which 0 is the start. Put a dot on each unvisited square.")
        )
    return [(0, starts[0]), *(step for step in steps if step[0] > 0)]
