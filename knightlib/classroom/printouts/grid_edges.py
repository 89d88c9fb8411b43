"""Take the labels, the margins and the frame off a table, to leave the board's squares."""

from collections import Counter
from typing import TypeAlias

from knightlib.board import Board
from knightlib.classroom.printouts.cells import Cell, Line
from knightlib.classroom.printouts.grid_finding import usual_width
from knightlib.classroom.printouts.layout import Declined
from knightlib.files.text import quoted
from knightlib.support.translation import later, tr, tr_plural

Grid: TypeAlias = list[list[Cell]]

OUTSIDE = -1  # programs put this round the board, so that no jump needs a test of its own
# Translators: "it" is the board's size.
GIVE_SIZE = later("Add it like this: board=8.")


def squares_of(table: list[Line], board: Board | None) -> Grid:
    """The cells that are the board's squares, as rows of equal length."""
    table = table[_inside_labels([line.numbers for line in table], 3)]
    if _has_empty_squares(table):
        grid = [line.cells for line in table]
    else:  # so empty cells are margins or doubled separators
        table = [line for line in table if line.filled]
        grid = [[line.cells[i] for i in line.filled] for line in table]
    _check_rows(table, [len(row) for row in grid])
    columns = [[n for n in column if isinstance(n, int)] for column in _turned(grid)]
    inside = _inside_labels(columns, len(grid))
    grid = [row[inside] for row in grid]
    is_boxed = all("|" in line.text for line in table)
    if any("" in row for row in grid) and not is_boxed:
        return _without_margins(grid, board)
    return _without_frame(grid, board)


def _turned(grid: Grid) -> Grid:
    return [list(column) for column in zip(*grid, strict=True)]


def _has_empty_squares(table: list[Line]) -> bool:
    patterns = [line.filled for line in table if line.filled]
    if len(patterns) < 2 or min(map(len, patterns)) < 2:
        return True
    return len(set(patterns)) > 1 and any("" in line.cells for line in table)


def _inside_labels(rows: list[list[int]], fewest: int) -> slice:
    """The rows between a first and a last row of labels, where there are such rows."""
    used = [i for i, row in enumerate(rows) if row] or [0]
    first, last = used[0], used[-1]
    start = first + 1 if _are_labels(rows[first], rows[first + 1 :], fewest) else 0
    return slice(start, last if _are_labels(rows[last], rows[start:last], fewest) else None)


def _are_labels(numbers: list[int], rest: list[list[int]], fewest: int) -> bool:
    if not rest or len(numbers) < fewest:
        return False
    if not (_counts_up_or_down(numbers) or _is_tag(numbers, rest)):
        return False
    # If these were steps, the rest of the grid would lack the first ones.
    lowest_step = min((number for row in rest for number in row if number > 0), default=0)
    return lowest_step <= min(2, max(numbers))


def _counts_up_or_down(numbers: list[int]) -> bool:
    """Steps in a straight line never do."""
    counting = list(range(min(numbers), min(numbers) + len(numbers)))
    return min(numbers) in (0, 1) and numbers in (counting, counting[::-1])


def _is_tag(numbers: list[int], rest: list[list[int]]) -> bool:
    """One number on every row, such as R's [1], unless it frames the board."""
    is_one_number = len(numbers) > 3 and len(set(numbers)) == 1
    return is_one_number and numbers[0] > 0 and numbers not in rest


def _check_rows(table: list[Line], widths: list[int]) -> None:
    width, fewest_words = usual_width(widths), min(len(line.words) for line in table)
    for line, size in zip(table, widths, strict=True):
        is_split = line.size > len(line.filled)
        if size == width and not is_split:
            continue
        why = tr_plural(
            "The row {row} does not have {count} square like the others.",
            "The row {row} does not have {count} squares like the others.",
            width,
            row=quoted(line.text),
        )
        if any(line.words) and (is_split or len(line.words) > fewest_words):
            uses = Counter(word for other in table for word in other.words)  # labels recur
            last_first = [word for word in reversed(line.words) if word]  # a label comes first
            rarest = min(last_first, key=lambda word: uses[word])
            why = tr(
                "The row {row} holds {word}, which is not a step number.",
                row=quoted(line.text),
                word=quoted(rarest),
            )
        advice = tr(
            "Put a space between numbers, a dot on each unvisited square, and nothing else."
        )
        raise Declined(f"{why} {advice}", line.text)


def _without_margins(grid: Grid, board: Board | None) -> Grid:
    """Settle where the board ends: a spreadsheet adds and drops empty rows and columns."""
    if board:
        columns = _turned(_with_height(grid, board.rows))
        return _turned(_with_height(columns, board.cols))
    is_square = len(grid) == len(grid[0])
    if is_square or _core(grid, "") == grid:
        return grid
    raise _unsure_of_edges()


def _with_height(grid: Grid, height: int) -> Grid:
    if len(grid) == height:
        return grid
    core = _without_rows_of(grid, "")
    if len(core) != height and core[0] != grid[0]:
        raise _unsure_of_edges()
    return core + [[""] * len(core[0])] * (height - len(core))


def _unsure_of_edges() -> Declined:
    why = tr(
        "The empty cells round this grid may or may not be squares. "
        "Put a dot on each unvisited square, or give the board's size."
    )
    return Declined(why, in_python=tr(GIVE_SIZE))


def _without_rows_of(grid: Grid, mark: Cell) -> Grid:
    used = [i for i, row in enumerate(grid) if set(row) != {mark}] or [0]
    return grid[used[0] : used[-1] + 1]


def _core(grid: Grid, mark: Cell) -> Grid:
    """The grid without the outer rows and columns that hold nothing but this mark."""
    return _turned(_without_rows_of(_turned(_without_rows_of(grid, mark)), mark))


def _without_frame(grid: Grid, board: Board | None) -> Grid:
    """-1 also marks unvisited squares. So it is a frame only if it is not inside the frame too."""
    width = frame_width(grid)
    if board:
        margin = (len(grid) - board.rows) // 2
        return inside_frame(grid, margin) if 0 < margin <= width else grid
    if not width:
        return grid
    inside = inside_frame(grid, width)
    is_a_board = min(len(inside), len(inside[0])) >= 3
    return inside if is_a_board and not any(OUTSIDE in row for row in inside) else grid


def frame_width(grid: Grid) -> int:
    width = 0
    while min(len(grid), len(grid[0])) > 2:
        sides = [cell for row in grid for cell in (row[0], row[-1])]
        if {*grid[0], *grid[-1], *sides} != {OUTSIDE}:
            break
        grid, width = inside_frame(grid, 1), width + 1
    return width


def inside_frame(grid: Grid, width: int) -> Grid:
    return [row[width:-width] for row in grid[width:-width]]
