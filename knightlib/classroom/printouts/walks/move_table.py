"""Each move with both of its squares, as chess names or as pairs.

a1-b3 b3-c5 c5-d7
"""

from knightlib.classroom.printouts.layout import Declined, Printout, Reading
from knightlib.classroom.printouts.mentions import longest_list
from knightlib.classroom.printouts.notations import IN_LINES
from knightlib.classroom.printouts.numbering import Walks
from knightlib.classroom.printouts.square_lists import placed, squares_of_moves


def read(printout: Printout) -> Reading[Walks]:
    found = longest_list(printout.text, IN_LINES)
    found.squares = squares_of_moves(found.squares)
    if not found.squares:
        raise Declined(line=found.lines[0])
    return placed(found, printout)
