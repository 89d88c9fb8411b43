"""One length for each walk, in a list or on a line each.

[30, 42, 41, 30]
"""

from collections import Counter

from knightlib.board import Board
from knightlib.classroom.printouts.data_lines import (
    NUMBER,
    Data,
    Lengths,
    data_in,
    rises,
    with_advice,
    wording,
)
from knightlib.classroom.printouts.layout import Declined, Printout, Reading
from knightlib.files.text import quoted
from knightlib.support.translation import tr


def read(printout: Printout) -> Reading[Lengths]:
    data = data_in(printout)
    lengths = Counter(number for row in data.rows for number in row)
    if not printout.is_named:
        if data.is_two_columns or data.has_length_column:
            raise Declined(line=data.lines[0])
        if _numbers_differ_in_kind(data, printout.board or Board(8)):
            why = tr("Not every number in {line} is a length.", line=quoted(data.lines[0]))
            raise data.declined(with_advice(why))
        has_first_steps = all(lengths[step] == 1 for step in (1, 2, 3))
        if has_first_steps or lengths[0] > 2:
            why = tr("This looks like the steps of one walk, or counts alone.")
            raise data.declined(with_advice(why))
    return data.reading(lengths, tr("Each number is the length of one walk."))


def _numbers_differ_in_kind(data: Data, board: Board) -> bool:
    """In a list, one mark parts all the numbers, and no row or column has a role of its own."""
    widest = max(map(len, data.rows))
    if widest == 1:
        return False
    marks = {gap.strip() for gap in NUMBER.split("\n".join(data.lines))[1:-1] if gap != "\n"}
    if len(marks) > 1 or wording(data.lines[0]):
        return True
    if len(data.rows) == 1:
        return False
    columns = data.columns()
    is_numbered = len(data.rows) > 4 and rises(columns[0])
    has_counts_under_lengths = all(map(rises, data.rows[::2])) and min(data.rows[1]) < 4
    has_a_small_column = min(map(max, columns)) <= min(board.rows, board.area / 5)
    return widest == 2 or is_numbered or has_counts_under_lengths or has_a_small_column
