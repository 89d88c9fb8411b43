"""A step number on each visited square, and a row of the board on each line.

 1  4  7 10
12  9  2  5
 3  6 11  8
"""

import re

from knightlib.classroom.printouts.grids import read_rows_of
from knightlib.classroom.printouts.layout import Declined, Printout, Reading
from knightlib.classroom.printouts.numbering import Walks
from knightlib.support.translation import tr

MARKDOWN = [
    re.compile(r"\*\*(?=[0-9])|(?<=[0-9])\*\*"),  # bold
    re.compile(r"(?:\A|(?<=[^-+| ]\n)|(?<=\A\n))\|[ |]+\n(?=\| ?:?-[-:| ]*\n)"),  # empty headings
    re.compile(r"(?m)^(?=.*:)[-:| ]+$"),  # the rule under them
    re.compile(r"(?m)^ ?- (?=\[)"),  # a bullet
]
ROW_MARKUP = re.compile(r"\\\\|</t[dr]>")
UNCLOSED_ROW = re.compile(r"(?m)^.*\[ ?-?[0-9][^][\n]*$")


def read(printout: Printout) -> Reading[Walks]:
    text = printout.text
    if ROW_MARKUP.search(text):
        raise Declined(tr("The rows end at markup, and not where the lines do."))
    unclosed = UNCLOSED_ROW.findall(text) if "[" in text else []
    if len(unclosed) > 1:
        raise Declined(tr("A row in brackets runs over several lines."), unclosed[0])
    for markup in MARKDOWN:
        text = markup.sub("", text)
    return read_rows_of(text, printout)
