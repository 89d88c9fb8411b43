"""Find the table of numbers among a text's lines, and take off its labels and margins."""

from collections import Counter
from itertools import groupby, pairwise
from typing import TypeAlias

from knightlib.board import Board
from knightlib.files.text import quoted
from knightlib.printouts.lines import Cell, Line
from knightlib.printouts.numbering import UnreadableWalk

Grid: TypeAlias = list[list[Cell]]


def find_tables(lines: list[Line]) -> list[list[Line]]:
    """Every run of rows that holds a step number."""
    marks = {mark for x in lines if _is_row(x) and x.numbers for mark in (*x.cells, *x.words)}
    lines = [line for line in lines if not _is_border(line, marks)]
    runs = [_without_messages(list(run)) for is_row, run in groupby(lines, _is_row) if is_row]
    return [rows for run in runs for rows in _parted(run) if len(rows) > 1 and _has_steps(rows)]


def squares_of(table: list[Line], board: Board | None) -> Grid:
    """The cells that are the board's squares, as rows of equal length."""
    table = table[_inside_labels([line.numbers for line in table], 3)]
    grid = [line.cells for line in table]
    numbered = [line for line in table if line.filled]
    gappy = len({line.filled for line in numbered}) > 1 and any("" in row for row in grid)
    if not gappy and len(numbered) > 1 and all(line.filled[1:] for line in numbered):
        # No square is left empty, so empty cells are margins or doubled separators.
        table, grid = numbered, [[line.cells[i] for i in line.filled] for line in numbered]
    _check_rows(table, [len(row) for row in grid])
    columns = [[n for n in column if isinstance(n, int)] for column in zip(*grid, strict=True)]
    inside = _inside_labels(columns, len(grid))
    grid = [row[inside] for row in grid]
    if any("" in row for row in grid) and not all("|" in line.text for line in table):
        grid = _fitted(grid, board)
    return grid


def _is_row(line: Line) -> bool:
    # A word that recurs, or a lone short one, may stand for a square: "1 X X X", or "3 K 5".
    marks = len(line.words) - len(set(line.words)) or 0 < len(" ".join(line.words)) < 3
    return line.size + marks > 2 if line.words else len(line.cells) > 1


def _is_border(line: Line, marks: set[Cell]) -> bool:
    """Whether a line is only decoration. `marks` are those that rows with numbers use."""
    if any(character.isalnum() for character in line.text):
        return False
    unused = [str(cell) for cell in line.cells if cell not in marks and cell not in ("", ".")]
    is_rule = any(len(mark) > 2 or "|" in line.text for mark in unused)
    return is_rule or not marks.issuperset(line.words) or len(line.cells) < 2


def _has_steps(run: list[Line]) -> bool:
    numbers = [number for line in run for number in line.numbers]
    return any(number > 0 for number in numbers) or numbers.count(0) == 1


def _usual(widths: list[int]) -> int:
    return max(Counter(widths).items(), key=lambda pair: pair[0] * pair[1])[0]


def _without_messages(run: list[Line]) -> list[Line]:
    """Leave out lines at either end that hold a few numbers, but are nothing like a row."""
    reaches = [max(line.filled, default=-1) + 1 for line in run]
    width = _usual(reaches)

    def is_message(line: Line, reach: int) -> bool:
        if not line.words:  # a start square, typed at a prompt
            return line is not run[-1] and len(line.cells) <= 2 < width - 1
        if not line.numbers or (line.size < 3 and len(line.words) == 1):
            signs = len(line.words) if len("".join(set(line.words))) < 3 else 0  # a K for a square
            return width not in (reach, line.size + signs)
        is_prose = len(set(line.words)) > 1 and len("".join(line.words)) > line.size
        return is_prose and len(line.cells) < max(3, width - 1)

    kept = [i for i, line in enumerate(run) if not is_message(line, reaches[i])]
    return run[kept[0] : kept[-1] + 1] if kept else []


def _parted(run: list[Line]) -> list[list[Line]]:
    """Part a run at its widest gaps, if that makes grids of one height and not halves of one."""
    gaps = [b.place - a.place for a, b in pairwise(run)]
    widest = max(gaps, default=0)
    cuts = [0, *(i for i, gap in enumerate(gaps, 1) if gap == widest), len(run)]
    parts = [_without_messages(run[a:b]) for a, b in pairwise(cuts) if a < b]
    if len({len(part) for part in parts}) != 1 or len(parts[0]) < 3:
        return [run]
    one, other = ({n for line in part for n in line.numbers if n > 0} for part in parts[:2])
    return [run] if one and other and not one & other else parts


def _inside_labels(rows: list[list[int]], fewest: int) -> slice:
    """The rows between labels. Those count up or down, as steps in a line never do, and recur."""

    def are_labels(numbers: list[int], rest: list[list[int]]) -> bool:
        counts = (list(range(first, first + len(numbers))) for first in (0, 1))
        in_order = len(numbers) >= fewest and any(numbers in (c, c[::-1]) for c in counts)
        # One number on every row, as R's [1], is a label too, unless it frames the board.
        is_tag = fewest > 3 and numbers == [max([1, *numbers])] * fewest and numbers not in rest
        steps = (number for row in rest for number in row if number > 0)
        return (in_order or is_tag) and rest != [] and min(steps, default=0) <= min(2, max(numbers))

    used = [i for i, row in enumerate(rows) if row] or [0]
    start = used[0] + 1 if are_labels(rows[used[0]], rows[used[0] + 1 :]) else 0
    return slice(start, used[-1] if are_labels(rows[used[-1]], rows[start : used[-1]]) else None)


def _check_rows(table: list[Line], widths: list[int]) -> None:
    width, labels = _usual(widths), min(len(line.words) for line in table)
    for line, size in zip(table, widths, strict=True):
        is_split = line.size > len(line.filled)
        if size == width and not is_split:
            continue
        fault = f"does not have {width} squares like the others"
        if any(line.words) and (is_split or len(line.words) > labels):
            uses = Counter(word for other in table for word in other.words)  # labels recur
            odd = min(filter(None, reversed(line.words)), key=uses.__getitem__)
            fault = f"holds {quoted(odd)}, which is not a step number"
        raise UnreadableWalk(
            f"The row {quoted(line.text)} {fault}. "
            f"Put a space between numbers, a dot on each unvisited square, and nothing else."
        )


def _fitted(grid: Grid, board: Board | None) -> Grid:
    """Settle where the board ends: a spreadsheet adds and drops empty rows and columns."""
    is_square = len(grid) == len(grid[0])
    for size in (board.rows, board.cols) if board else (0, 0):
        used = [i for i, row in enumerate(grid) if set(row) != {""}] or [0]
        core = grid[used[0] : used[-1] + 1]
        if size and size != len(grid) and (size == len(core) or used[0] == 0):
            grid = core + [[""] * len(core[0])] * (size - len(core))
        elif size != len(grid) and (size or (core != grid and not is_square)):
            raise UnreadableWalk(
                "The empty cells round this grid may or may not be squares. "
                "Put a dot on each unvisited square, or give the board's size.",
                in_python="Add it like this: board=8.",
            )
        grid = [list(column) for column in zip(*grid, strict=True)]
    return grid
