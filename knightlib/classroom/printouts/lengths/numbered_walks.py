"""Each walk's number and its length, with no walk left out.

Walk 1: 30
Walk 2: 42
Walk 3: 41
Walk 4: 30
"""

from collections import Counter

from knightlib.classroom.printouts.data_lines import (
    WALKS_OR_GROUPS,
    Lengths,
    data_in,
    first_gap,
    rises,
    with_advice,
)
from knightlib.classroom.printouts.layout import Declined, Printout, Reading
from knightlib.classroom.printouts.two_columns import numbering_column
from knightlib.support.translation import tr


def read(printout: Printout) -> Reading[Lengths]:
    data = data_in(printout)
    if any(len(row) != 2 for row in data.rows):
        why = tr("Each line should hold a walk's number and its length.")
        raise Declined(why, data.lines[0])
    place = numbering_column(data)
    numbers, lengths = data.columns()[::-1] if place else data.columns()
    if not printout.is_named:
        if place is None or not data.is_two_columns or data.has_length_column:
            raise Declined(line=data.lines[0])
        if gap := first_gap(numbers):
            raise data.declined(gap)
        if len(lengths) > 7 and rises(lengths):
            raise data.declined(with_advice(tr(WALKS_OR_GROUPS)))
    assumed = tr("Each line is one walk, with its number and its length.")
    return data.reading(Counter(lengths), assumed)
