"""Find the table of numbers among a text's lines, and take off its labels and margins."""

from collections import Counter
from itertools import groupby, pairwise

from knightlib.board import Board
from knightlib.files.text import quoted
from knightlib.printouts.lines import Cell, Line
from knightlib.printouts.numbering import UnreadableWalk

ONE_BOARD = "Keep just one board, with no messages between its rows."


def find_tables(lines: list[Line]) -> list[list[Line]]:
    """Every run of rows that holds a step number."""
    marks = {cell for line in lines if _is_row(line) and line.numbers for cell in line.cells}
    lines = [line for line in lines if not _is_border(line, marks)]
    runs = [_without_messages(list(run)) for is_row, run in groupby(lines, _is_row) if is_row]
    return [rows for run in runs for rows in _parted(run) if len(rows) > 1 and _has_steps(rows)]


def _parted(run: list[Line]) -> list[list[Line]]:
    """Part a run at its widest gaps, if that makes grids of one height and not halves of one."""
    gaps = [b.place - a.place for a, b in pairwise(run)]
    widest = max(gaps, default=0)
    cuts = [0, *(i for i, gap in enumerate(gaps, 1) if gap == widest), len(run)]
    parts = [_without_messages(run[a:b]) for a, b in pairwise(cuts)]
    if len({len(part) for part in parts}) > 1 or len(parts[0]) < 3:
        return [run]
    one, other = ({n for line in part for n in line.numbers if n > 0} for part in parts[:2])
    return [run] if one and other and not one & other else parts


def squares_of(table: list[Line], board: Board | None) -> list[list[Cell]]:
    """The cells that are the board's squares, as rows of equal length."""
    table = _without_headings(table)
    rows = [line.cells for line in table]
    filled = {line.filled for line in table} - {()}
    numbered = [line for line in table if line.filled]
    gappy = len(filled) > 1 and any("" in row for row in rows)
    if not gappy and min(map(len, filled)) > 1 and len(numbered) > 1:
        # No square is left empty, so empty cells are margins or doubled separators.
        table, rows = numbered, [[cell for cell in line.cells if cell != ""] for line in numbered]
    _check_widths(table, rows)
    rows = _without_row_labels(rows)
    if any("" in row for row in rows) and not all("|" in line.text for line in table):
        rows = _fitted(rows, board)
    return rows


def _is_row(line: Line) -> bool:
    if not line.words:
        return len(line.cells) > 1
    marks = len(line.words) - len(set(line.words))  # as in "1 X X X X"
    return len(line.filled) + line.other_cells + marks > 2


def _is_border(line: Line, marks: set[Cell]) -> bool:
    """Whether a line is only decoration. `marks` are the cells that rows with numbers use."""
    if any(character.isalnum() for character in line.text):
        return False
    if line.words or len(line.cells) < 2:
        return True
    unused = [str(cell) for cell in line.cells if cell not in marks and cell not in ("", ".")]
    return any(len(mark) > 2 or "|" in line.text for mark in unused)


def _has_steps(run: list[Line]) -> bool:
    numbers = [number for line in run for number in line.numbers]
    return any(number > 0 for number in numbers) or numbers.count(0) == 1


def _usual_width(rows: list[list[Cell]]) -> int:
    widths = Counter(map(len, rows))
    return max(widths, key=lambda width: width * widths[width])


def _without_messages(run: list[Line]) -> list[Line]:
    """Leave out lines at either end that hold a few numbers, but are nothing like a row."""
    width = _usual_width([_stripped(line.cells) for line in run])

    def is_message(line: Line) -> bool:
        size = len(line.cells)
        if line.words and not line.numbers:
            return len(_stripped(line.cells)) != width
        if line.words:
            words = len(set(line.words))
            return size < width - 1 and words > 1 and size + line.other_cells < 3 * words
        return line is not run[-1] and size <= 2 < width - 1  # a start square, typed at a prompt

    kept = [i for i, line in enumerate(run) if not is_message(line)]
    return run[kept[0] : kept[-1] + 1] if kept else []


def _stripped(row: list[Cell]) -> list[Cell]:
    """The row without the empty cells at its end."""
    return row[: max((i + 1 for i, cell in enumerate(row) if cell != ""), default=0)]


def _are_labels(cells: list[Cell] | list[int], rest: list[list[Cell]]) -> bool:
    """Labels count up or down, which steps in one line never do, and they recur in the `rest`."""
    counts = (list(range(first, first + len(cells))) for first in (0, 1))
    in_order = len(cells) > 1 and any(cells in (count, count[::-1]) for count in counts)
    steps = {cell for row in rest for cell in row if isinstance(cell, int) and cell > 0}
    return in_order and min(steps, default=0) <= 2


def _without_headings(table: list[Line]) -> list[Line]:
    """Take off column numbers, above or below, with any empty rows outside them."""
    for _ in "above", "below":
        edge = next(i for i, line in enumerate(table) if line.numbers)
        heading, rest = table[edge].numbers, table[edge + 1 :]
        if len(heading) > 2 and _are_labels(heading, [line.cells for line in rest]):
            table = rest
        table = table[::-1]
    return table


def _without_row_labels(rows: list[list[Cell]]) -> list[list[Cell]]:
    """Take off row numbers, on the left or the right."""
    for _ in "left", "right":
        rest = [row[1:] for row in rows]
        if _are_labels([row[0] for row in rows], rest):
            rows = rest
        rows = [row[::-1] for row in rows]
    return rows


def _check_widths(table: list[Line], rows: list[list[Cell]]) -> None:
    width, labels = _usual_width(rows), [line.words for line in table]
    for line, row in zip(table, rows, strict=True):
        if len(row) == width and not line.other_cells:
            continue
        fault = f"does not have {width} squares like the others"
        if line.words and (line.other_cells or len(line.words) > min(map(len, labels))):
            fault = f"holds {quoted(line.words[-1])}, which is not a step number"
        raise UnreadableWalk(
            f"The row {quoted(line.text)} {fault}. "
            f"Put a space between numbers, a dot on each unvisited square, and nothing else."
        )


def _fitted(rows: list[list[Cell]], board: Board | None) -> list[list[Cell]]:
    """Settle where the board ends: a spreadsheet adds and drops empty rows and columns."""
    is_square = len(rows) == len(rows[0])
    for size in (board.rows, board.cols) if board else (None, None):
        used = [i for i, row in enumerate(rows) if any(cell != "" for cell in row)]
        core = rows[used[0] : used[-1] + 1]
        if size == len(rows) or (size is None and (is_square or core == rows)):
            pass
        elif size is not None and (size == len(core) or used[0] == 0):
            rows = core + [[""] * len(core[0])] * (size - len(core))
        else:
            raise UnreadableWalk(
                "The empty cells round this grid may or may not be squares. "
                "Put a dot on each unvisited square, or give the board's size.",
                in_python="Add it like this: board=8.",
            )
        rows = [list(column) for column in zip(*rows, strict=True)]
    return rows
