"""A row and a column for each square, in brackets or joined by a comma.

(0, 0) (1, 2) (2, 4)
"""

from knightlib.classroom.printouts.layout import Declined, Printout, Reading
from knightlib.classroom.printouts.mentions import longest_list
from knightlib.classroom.printouts.notations import BARE, BRACKETED
from knightlib.classroom.printouts.numbering import Walks
from knightlib.classroom.printouts.square_lists import are_grid_rows, read_list
from knightlib.support.translation import tr


def read(printout: Printout) -> Reading[Walks]:
    found = longest_list(printout.text, [BRACKETED, BARE])
    if are_grid_rows(found.squares) and not printout.is_named:
        raise Declined(tr("These pairs hold step numbers, and not squares."), found.lines[0])
    return read_list(found, printout)
