"""A grid with each row in brackets, wherever the lines break. MATLAB's semicolons count too.

[[1, 4, 7, 10], [12, 9, 2, 5], [3, 6, 11, 8]]
"""

import re

from knightlib.classroom.printouts.grids import read_rows_of
from knightlib.classroom.printouts.layout import Declined, Printout, Reading
from knightlib.classroom.printouts.numbering import Walks

INNER_LIST = re.compile(r"[\[{(]([^\[\]{}()]*+)[\]})](\s*+[,;]?\s*+(?=[\[{(])| ?[,;])?")
LIST_IN_LIST = re.compile(r"[\[{(]\s*[\[{(]")
REMARK = re.compile(r"\s*[a-zA-Z]{5}")


def read(printout: Printout) -> Reading[Walks]:
    is_nested = bool(LIST_IN_LIST.search(printout.text))
    text = INNER_LIST.sub(lambda match: _as_row(match, is_nested), printout.text)
    if text == printout.text and not printout.is_named:
        raise Declined()
    return read_rows_of(text, printout)


def _has_cells(text: str) -> bool:
    return len(text.replace(",", " ").split()) > 1


def _as_row(match: re.Match[str], is_nested: bool) -> str:
    inside, after = match.groups()
    if not _has_cells(inside) or REMARK.match(inside):
        return match[0]
    if ";" in inside and _has_cells(inside.partition(";")[0]):
        return re.sub(r";\s*", "\n", inside)
    if is_nested:
        inside = " ".join(inside.split())  # a long row may have been wrapped
    if after is None:
        return f"[{inside}]"
    return f"[{inside}]" + "\n" * max(1, after.count("\n"))  # a blank line parts two boards
