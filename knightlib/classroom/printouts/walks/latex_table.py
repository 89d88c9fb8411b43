r"""A grid as LaTeX has it.

1 & 4 & 7 \\ 6 & & 2 \\ 3 & 8 & 5
"""

import re

from knightlib.classroom.printouts.grids import read_rows_of
from knightlib.classroom.printouts.layout import Declined, Printout, Reading
from knightlib.classroom.printouts.numbering import Walks

END_OF_ROW = "\\\\"
COMMAND = re.compile(r"\\[a-z]+")


def read(printout: Printout) -> Reading[Walks]:
    if "\\" not in printout.text:
        raise Declined()
    return read_rows_of(COMMAND.sub(" ", printout.text.replace(END_OF_ROW, "\n")), printout)
