"""Read grids that have a step number on each visited square."""

from itertools import pairwise
from math import inf

from knightlib.board import Board, Square, is_jump
from knightlib.printouts.grid_edges import ONE_BOARD, squares_of
from knightlib.printouts.lines import Cell, Line
from knightlib.printouts.numbering import Steps, UnreadableWalk, board_of


def read_grids(tables: list[list[Line]], board: Board | None, first: int | None) -> list[Steps]:
    """Each walk, without the grids that the next one carries on, or that do not number steps."""
    grids = [squares_of(table, board) for table in tables]
    found = [(grid, steps) for grid in grids if not _repeats(steps := _written(grid, 1), 0)]
    found = [(grid, steps) for grid, steps in found if steps] or [(grids[-1], {})]
    kept = [a for (a, old), (_, new) in pairwise(found) if not old.items() <= new.items()]
    walks = [_read_grid(grid, board, first) for grid in [*kept, found[-1][0]]]
    if len(walks) > 1 and any(min(walk.numbers) > 1 for walk in walks):
        raise UnreadableWalk(f"A grid here seems to be only a part of a board. {ONE_BOARD}")
    if skipped := len(grids) - len(walks):
        walks[-1].assumed.append(f"Grids skipped, as earlier stages or other tables: {skipped}.")
    return walks


def _written(rows: list[list[Cell]], least: float) -> dict[Square, int]:
    return {
        (row, col): cell
        for row, cells in enumerate(rows)
        for col, cell in enumerate(cells)
        if isinstance(cell, int) and cell != -1 and cell >= least
    }


def _repeats(steps: dict[Square, int], allowed: int) -> bool:
    return len(steps) - len(set(steps.values())) >= max(allowed + 1, len(steps) / 3)


def _read_grid(rows: list[list[Cell]], board: Board | None, first: int | None) -> Steps:
    size, written = board_of(len(rows), len(rows[0])), _written(rows, -inf)
    if board is not None and board != size:
        raise UnreadableWalk(
            f"The grid is {size}, but the board should be {board}. "
            f"Check that all of it was copied, and that the board's size is right."
        )
    if (least := min(written.values(), default=0)) < 0:
        raise UnreadableWalk(
            f"The grid holds {least}, which is not a step number. "
            f"Mark unvisited squares with 0, -1 or a dot."
        )
    if _repeats(_written(rows, 1), 2):
        raise UnreadableWalk(
            f"Many numbers in this {size} grid appear more than once, "
            f"so it is not one numbered walk. {ONE_BOARD} If it lists squares, "
            f"give each line a row and a column, and at most a step number besides."
        )
    reason = "as given"
    if first is None:
        first, reason = _first_number(written, size)
    steps = {square: number for square, number in written.items() if number >= first}
    if not steps:
        raise UnreadableWalk(f"The grid holds no walk: no square has the number {first}.")
    assumed = [
        f"The board is {size}, the size of the grid.",
        f"Steps count from {first}, {reason}.",
    ]
    return Steps(size, list(steps), list(steps.values()), first, assumed)


def _first_number(written: dict[Square, int], board: Board) -> tuple[int, str]:
    """Decide whether 0 is the start or marks an unvisited square, and say why."""
    zeros = [square for square, number in written.items() if number == 0]
    ones = [square for square, number in written.items() if number == 1]
    if not zeros:
        return 1, "as there is no 0"
    if len(zeros) <= 2 and len(written) < board.area:
        return 0, "as unvisited squares have another mark"
    if len(zeros) == 1 and not ones:
        return 0, "as there is one 0 and no 1"
    leads_to_one = any(is_jump(zero, one) for zero in zeros for one in ones[:2])
    if len(zeros) == 1 and leads_to_one:
        return 0, "as the only 0 is a knight's move from 1 (if it is unvisited, count from 1)"
    if (leads_to_one or not ones) and max(written.values()) == board.area - 1:
        return 0, f"as they end at {board.area - 1}"
    return 1, "and 0 marks an unvisited square"
