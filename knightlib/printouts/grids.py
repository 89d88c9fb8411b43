"""Read a grid that has a step number on each visited square."""

from collections import Counter

from knightlib.board import Board, Square, is_jump
from knightlib.printouts.grid_edges import ONE_BOARD, squares_of
from knightlib.printouts.lines import Line
from knightlib.printouts.numbering import Steps, UnreadableWalk, board_of


def read_grid(table: list[Line], board: Board | None, first: int | None) -> Steps:
    """The steps in a table of numbers. Its size must match `board`, if that is given."""
    rows = squares_of(table, board)
    size = board_of(len(rows), len(rows[0]))
    if board is not None and board != size:
        raise UnreadableWalk(
            f"The grid is {size}, but the board should be {board}. "
            f"Check that all of it was copied, and that the board's size is right."
        )
    written = {
        (row, col): cell
        for row, cells in enumerate(rows)
        for col, cell in enumerate(cells)
        if isinstance(cell, int) and cell != -1
    }
    _check_one_walk(Counter(written.values()), size)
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


def _check_one_walk(times: Counter[int], board: Board) -> None:
    if min(times, default=0) < 0:
        raise UnreadableWalk(
            f"The grid holds {min(times)}, which is not a step number. "
            f"Mark unvisited squares with 0, -1 or a dot."
        )
    counts = [count for number, count in times.items() if number > 0]
    if sum(counts) - len(counts) > max(2, sum(counts) / 3):
        raise UnreadableWalk(
            f"Many numbers in this {board} grid appear more than once, "
            f"so it is not one numbered walk. {ONE_BOARD} If it lists squares, "
            f"give each line a row and a column, and at most a step number besides."
        )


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
