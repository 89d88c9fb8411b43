"""An object for each square, as in JSON or Java. As in other pairs, x is taken for the row.

[Point[x=0,y=0], Point[x=1,y=2], Point[x=2,y=4]]
"""

import re

from knightlib.classroom.printouts.layout import Printout, Reading
from knightlib.classroom.printouts.mentions import longest_list
from knightlib.classroom.printouts.notations import Notation
from knightlib.classroom.printouts.numbering import Walks
from knightlib.classroom.printouts.square_lists import read_list

INSIDE = r"[^\[\]{}()]{0,200}?"
VALUE = r"""["']? ?[:=] ?(-?[0-9]{1,9})\b"""
ROW = rf"(?={INSIDE}\b(?:x|r|row|fila){VALUE})"
COLUMN = rf"(?={INSIDE}\b(?:y|c|col|column|columna){VALUE})"
OBJECT = re.compile(rf"(?i)[\[{{(]{ROW}{COLUMN}{INSIDE}[\]}})]")


def read(printout: Printout) -> Reading[Walks]:
    found = longest_list(printout.text, [Notation(OBJECT)])
    found.before = ""  # the names have settled the order already
    return read_list(found, printout)
