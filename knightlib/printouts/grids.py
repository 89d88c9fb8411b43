"""Read grids that have a step number on each visited square."""

from itertools import pairwise

from knightlib.board import Board, is_jump
from knightlib.printouts.grid_edges import Grid, squares_of
from knightlib.printouts.lines import Line
from knightlib.printouts.numbering import Reading, Steps, UnreadableWalk, board_of, judged

ONE_BOARD = "Keep just one board, with no messages between its rows."


def read_grids(tables: list[list[Line]], board: Board | None, first: int | None) -> list[Reading]:
    """Each walk, without the grids that the next one carries on, or that do not number steps."""
    # A smaller table with words on every line is a summary.
    areas = [sum(len(line.cells) for line in table) for table in tables]
    largest, worded = max(areas), [all(line.words for line in table) for table in tables]
    tables = [table for i, table in enumerate(tables) if areas[i] == largest or not worded[i]]
    grids = [squares_of(table, board) for table in tables]
    found = [(grid, steps) for grid in grids if (steps := _steps(grid)) and not _repeats(steps, 1)]
    kept = [old for old, new in pairwise(found) if not set(old[1]) <= set(new[1])] + found[-1:]
    if len(kept) > 1 and any(min(steps)[0] > 1 for _, steps in kept):
        raise UnreadableWalk(f"A grid here seems to be only a part of a board. {ONE_BOARD}")
    walks = [_read_grid(grid, board, first) for grid, _ in kept or [(grids[-1], [])]]
    if skipped := len(grids) - len(walks):
        walks[-1].assumed += (f"Grids skipped, as earlier stages or other tables: {skipped}.",)
    return walks


def _steps(grid: Grid, least: int = 1) -> Steps:
    cells = ((cell, (row, col)) for row, line in enumerate(grid) for col, cell in enumerate(line))
    return [(cell, square) for cell, square in cells if isinstance(cell, int) and cell >= least]


def _repeats(steps: Steps, fewest: int) -> bool:
    return len(steps) - len(dict(steps)) >= max(fewest, len(steps) / 3)


def _read_grid(grid: Grid, board: Board | None, first: int | None) -> Reading:
    size = board_of(len(grid), len(grid[0]))
    if board is not None and board != size:
        raise UnreadableWalk(
            f"The grid is {size}, but the board should be {board}. "
            f"Check that all of it was copied, and that the board's size is right."
        )
    if (least := min((n for row in grid for n in row if isinstance(n, int)), default=0)) < -1:
        raise UnreadableWalk(
            f"The grid holds {least}, which is not a step number. "
            f"Mark unvisited squares with 0, -1 or a dot."
        )
    written = _steps(grid, 0)
    if _repeats([step for step in written if step[0] > 0], 3):
        raise UnreadableWalk(
            f"Many numbers in this {size} grid appear more than once, "
            f"so it is not one numbered walk. {ONE_BOARD} If it lists squares, "
            f"give each line a row and a column, and at most a step number besides."
        )
    first, reason = _first_number(written, size) if first is None else (first, "as given")
    if not (steps := [step for step in written if step[0] >= first]):
        raise UnreadableWalk(f"The grid holds no walk: no square has the number {first}.")
    assumed = f"The board is {size}, the size of the grid.", f"Steps count from {first}, {reason}."
    return judged(size, steps, first, *assumed)


def _first_number(written: Steps, board: Board) -> tuple[int, str]:
    """Decide whether 0 is the start or marks an unvisited square, and say why."""
    zeros, ones = ([square for number, square in written if number == n] for n in (0, 1))
    if not zeros:
        return 1, "as there is no 0"
    if len(zeros) <= 2 and len(written) < board.area:
        return 0, "as unvisited squares have another mark"
    could_start = not ones or any(is_jump(zero, one) for zero in zeros for one in ones[:2])
    if could_start and (len(zeros) == 1 or max(written)[0] == board.area - 1):
        return 0, "because a 0 fits as the start (if it is unvisited, count from 1)"
    return 1, "and 0 marks an unvisited square"
