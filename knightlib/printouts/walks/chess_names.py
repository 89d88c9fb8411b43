"""The squares' chess names, in order. They may be numbered.

a1 b3 c5 d7
"""

from knightlib.printouts.layout import Printout, Reading
from knightlib.printouts.mentions import longest_list
from knightlib.printouts.notations import NAMES
from knightlib.printouts.numbering import Walks
from knightlib.printouts.square_lists import read_list


def read(printout: Printout) -> Reading[Walks]:
    return read_list(longest_list(printout.text, [NAMES]), printout)
