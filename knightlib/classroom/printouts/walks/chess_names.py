"""The squares' chess names, in order. They may be numbered.

a1 b3 c5 d7
"""

from knightlib.classroom.printouts.layout import Printout, Reading
from knightlib.classroom.printouts.mentions import longest_list
from knightlib.classroom.printouts.notations import NAMES
from knightlib.classroom.printouts.numbering import Walks
from knightlib.classroom.printouts.square_lists import read_list


def read(printout: Printout) -> Reading[Walks]:
    return read_list(longest_list(printout.text, [NAMES]), printout)
