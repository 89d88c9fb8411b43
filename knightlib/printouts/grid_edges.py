"""Find the table of numbers among a text's lines, and take off its labels and margins."""

from collections import Counter
from itertools import groupby

from knightlib.board import Board
from knightlib.files.text import quoted
from knightlib.printouts.lines import Cell, Line
from knightlib.printouts.numbering import UnreadableWalk

ONE_BOARD = "Keep just one board, with no messages between its rows."


def find_tables(lines: list[Line]) -> list[list[Line]]:
    """Every run of rows that holds a step number, largest first."""
    marks = {cell for line in lines if _is_row(line) and line.numbers for cell in line.cells}
    lines = [line for line in lines if not _is_border(line, marks)]
    runs = [_without_messages(list(run)) for is_row, run in groupby(lines, _is_row) if is_row]
    tables = [run for run in runs if len(run) > 1 and _has_steps(run)]
    return sorted(tables, key=lambda table: -sum(len(line.cells) for line in table))


def squares_of(table: list[Line], board: Board | None) -> list[list[Cell]]:
    """The cells that are the board's squares, as rows of equal length."""
    gaps = [i for i, line in enumerate(table) if line.after_blank and i > 0]
    if gaps == [len(table) / 2] and gaps[0] > 2 and not _has_steps(table[: gaps[0]]):
        raise UnreadableWalk(f"An empty board seems to come before the walk. {ONE_BOARD}")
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
    return len(line.filled) + line.other_cells > 2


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
            return size < width - 1 and line.words > 1 and size + line.other_cells < 3 * line.words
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
    return in_order and any(not {1, 2}.isdisjoint(row) for row in rest)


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
    width = _usual_width(rows)
    for line, row in zip(table, rows, strict=True):
        if len(row) != width or line.other_cells:
            raise UnreadableWalk(
                f"The row {quoted(line.text)} does not have {width} squares like the others. "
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
