"""A grid as a web page has it.

<tr><td>1</td><td>4</td><td>7</td></tr>
<tr><td>6</td><td></td><td>2</td></tr>
<tr><td>3</td><td>8</td><td>5</td></tr>
"""

import re

from knightlib.classroom.printouts.grids import read_rows_of
from knightlib.classroom.printouts.layout import Declined, Printout, Reading
from knightlib.classroom.printouts.numbering import Walks

END_OF_CELL = re.compile(r"</t[dh]>\s*")
START_OF_ROW = re.compile(r"<tr\b[^<>]*>\s*")
OTHER_MARKUP = re.compile(r"</?[a-z]+\b[^<>\n]*>|&nbsp;")


def read(printout: Printout) -> Reading[Walks]:
    if not OTHER_MARKUP.search(printout.text):
        raise Declined()
    text = START_OF_ROW.sub("\n|", END_OF_CELL.sub("|", printout.text))
    return read_rows_of(OTHER_MARKUP.sub(" ", text), printout)
