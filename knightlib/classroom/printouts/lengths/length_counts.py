"""Each length with the number of walks that had it, in two columns or in a dict.

30: 2
41: 1
42: 1
"""

from collections import Counter

from knightlib.classroom.printouts import labels
from knightlib.classroom.printouts.columns import cells_of
from knightlib.classroom.printouts.data_lines import Data, Lengths, data_in, rises, with_advice
from knightlib.classroom.printouts.layout import Declined, Printout, Reading
from knightlib.classroom.printouts.two_columns import numbering_column
from knightlib.support.translation import tr


def read(printout: Printout) -> Reading[Lengths]:
    data = data_in(printout)
    if any(len(row) != 2 for row in data.rows):
        raise Declined(tr("Each line should hold a length and its count."), data.lines[0])
    if not printout.is_named:
        is_numbered = numbering_column(data) is not None
        if is_numbered or not data.is_two_columns or data.has_length_column:
            raise Declined(line=data.lines[0])
    area = printout.board.area if printout.board else 0
    left, right = data.columns()
    is_count_first = _is_count_first(data, area)
    lengths, counts = (right, left) if is_count_first else (left, right)
    if len(set(lengths)) < len(lengths) or set(right) == {area}:  # as in "32 of 64"
        why = tr("These two columns are not each length with its count.")
        raise data.declined(with_advice(why))
    if is_count_first:
        assumed = tr("Each line is a count and then its length.")
    else:
        assumed = tr("Each line is a length and then its count.")
    return data.reading(Counter(dict(zip(lengths, counts, strict=True))), assumed)


def _is_count_first(data: Data, area: int) -> bool:
    """`sort | uniq -c` puts it first. The lengths are all different, fit, and may be in order."""
    first, *others = cells_of(data.heading)
    if labels.COUNT.match(first) and any(name.istitle() for name in others):
        return True

    def fitness(column: list[int]) -> tuple[bool, bool, bool]:
        is_sorted = data.words[1] == " " and rises(column)
        return len(set(column)) == len(column), max(column) <= area, is_sorted

    left, right = data.columns()
    return fitness(right) > fitness(left)
