"""Find the tables of numbers among a text's lines, and leave out borders and messages."""

from collections import Counter
from itertools import groupby, pairwise

from knightlib.classroom.printouts.cells import Cell, Line, after_prompt
from knightlib.classroom.printouts.notations import squares_named


def find_tables(lines: list[Line]) -> list[list[Line]]:
    """Every run of rows that holds a step number."""
    rows = [line for line in lines if line.numbers and _is_row(line)]
    marks = {mark for row in rows for mark in (*row.cells, *row.words)}
    lines = [line for line in lines if not _is_border(line, marks)]
    runs = [_without_messages(list(run)) for kind, run in groupby(lines, _kind) if kind]
    return [table for run in runs for table in _parted(run) if len(table) > 1 and _has_steps(table)]


def usual_width(widths: list[int]) -> int:
    """The width that accounts for the most cells."""
    rows_of_width = Counter(widths)
    return max(rows_of_width, key=lambda width: width * rows_of_width[width])


def _kind(line: Line) -> str:
    """A list of pairs has the shape of a narrow grid, but it is no part of the grid next to it."""
    if not _is_row(line):
        return ""
    named = squares_named(after_prompt(line.text)) if line.size < 200 else 0
    if named > 1:
        return ""
    return "pair" if named and len(line.numbers) in (2, 3) and line.size < 4 else "row"


def _is_row(line: Line) -> bool:
    if not line.words:
        return len(line.cells) > 1
    # A word that recurs, or a lone short one, may stand for a square: "1 X X X", or "3 K 5".
    marks = len(line.words) - len(set(line.words))
    if not marks and len(" ".join(line.words)) in (1, 2):
        marks = 1
    return line.size + marks > 2


def _is_border(line: Line, marks: set[Cell]) -> bool:
    """Whether a line is only decoration. `marks` are those that rows with numbers use."""
    if any(character.isalnum() for character in line.text):
        return False
    if len(line.cells) < 2 or not marks.issuperset(line.words):
        return True
    unused = [str(cell) for cell in line.cells if cell not in marks and cell not in ("", ".")]
    return any(len(mark) > 2 or "|" in line.text for mark in unused)


def _has_steps(table: list[Line]) -> bool:
    numbers = [number for line in table for number in line.numbers]
    return any(number > 0 for number in numbers) or numbers.count(0) == 1


def _reach(line: Line) -> int:
    return max(line.filled, default=-1) + 1


def _without_messages(run: list[Line]) -> list[Line]:
    """Leave out lines at either end that hold a few numbers, but are nothing like a row."""
    width = usual_width(list(map(_reach, run)))
    kept = [i for i, line in enumerate(run) if not _is_message(line, width, line is run[-1])]
    return run[kept[0] : kept[-1] + 1] if kept else []


def _is_message(line: Line, width: int, is_last: bool) -> bool:
    if not line.words:
        is_typed_start = len(line.cells) <= 2 and width > 3
        return is_typed_start and not is_last
    is_short = line.size < 3 and len(line.words) == 1
    if is_short or not line.numbers:
        are_marks = len("".join(set(line.words))) < 3  # such as a K on the knight's square
        size = line.size + len(line.words) if are_marks else line.size
        return width not in (_reach(line), size)
    is_prose = len(set(line.words)) > 1 and len("".join(line.words)) > line.size
    return is_prose and len(line.cells) < max(3, width - 1)


def _parted(run: list[Line]) -> list[list[Line]]:
    """Part a run at its widest gaps, if that makes grids of one height and not halves of one."""
    gaps = [b.place - a.place for a, b in pairwise(run)]
    widest = max(gaps, default=0)
    cuts = [0, *(i for i, gap in enumerate(gaps, 1) if gap == widest), len(run)]
    parts = [_without_messages(run[a:b]) for a, b in pairwise(cuts) if a < b]
    heights = {len(part) for part in parts}
    if len(heights) != 1 or min(heights) < 3:
        return [run]
    one, other = ({n for line in part for n in line.numbers if n > 0} for part in parts[:2])
    are_halves = bool(one) and bool(other) and one.isdisjoint(other)
    return [run] if are_halves else parts
