"""A row and a column on each line, with any words, and perhaps a step number.

Move 0: row 0, column 0
Move 1: row 1, column 2
Move 2: row 2, column 4
"""

import re
from collections import Counter
from itertools import pairwise

from knightlib.classroom.printouts.cells import lines_of
from knightlib.classroom.printouts.layout import Declined, Printout, Reading
from knightlib.classroom.printouts.mentions import SquareList, longest_list
from knightlib.classroom.printouts.notations import WHOLE_LINES, squares_named
from knightlib.classroom.printouts.numbering import Walks
from knightlib.classroom.printouts.square_lists import (
    COLUMN,
    ROW,
    are_grid_rows,
    placed,
    squares_of_moves,
)
from knightlib.support.translation import tr

WORD_BETWEEN = re.compile(r"\D*+\d++\W*+([^\W\d]{2}\D*+)\d++\D*+")


def read(printout: Printout) -> Reading[Walks]:
    remarks = _remarks(printout.lines)
    text = "\n".join("remark" if line in remarks else line for line in printout.lines)
    found = longest_list(text, WHOLE_LINES, _are_pairs)
    found.skipped += sorted(remarks)
    is_written_otherwise = (
        sum(squares_named(line) > 0 for line in found.lines) > len(found.lines) / 2
    )
    if is_written_otherwise and not printout.is_named:
        raise Declined(tr("These lines write their squares in another way."), found.lines[0])
    found.squares = squares_of_moves(found.squares) or found.squares  # "From: 0 0", "To: 1 2"
    return placed(found, printout)


def _remarks(lines: list[str]) -> set[str]:
    """Lines such as "Lab 3, group 12". No other line has that word between its two numbers."""
    between = {line: match[1] for line in lines if (match := WORD_BETWEEN.fullmatch(line))}
    times = Counter(between.values())
    lone = {line for line, words in between.items() if times[words] == 1}
    return {line for line in lone if not ROW.search(line) and not COLUMN.search(line)}


def _are_pairs(found: SquareList) -> bool:
    return not are_grid_rows(found.squares) and not _has_other_cells(found)


def _has_other_cells(found: SquareList) -> bool:
    """Whether there are marks, gaps or numbers that are neither the pair nor its step number."""
    lines = lines_of("\n".join(found.lines))
    bare = [line for line in lines if not line.words]
    if len({line.filled for line in bare}) > 1:
        return True
    if any(line.size > len(line.numbers) and line.size > 3 for line in bare):
        return True
    is_numbered = sum(b == a + 1 for a, b in pairwise(found.numbers)) > len(found.squares) / 2
    return not is_numbered and any(len(line.filled) > 2 for line in lines)
