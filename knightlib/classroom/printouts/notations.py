"""The ways to write one square in a line of text."""

import re
from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

from knightlib.board import Square, file_number, is_jump


class Notation(NamedTuple):
    """`square` turns a match into two numbers. With `whole_line`, a line holds just one square."""

    pattern: re.Pattern[str]
    square: Callable[[re.Match[str]], Square] = lambda match: (int(match[1]), int(match[2]))
    whole_line: bool = False


def _rank_and_file(match: re.Match[str]) -> Square:
    return int(match[2]), file_number(match[1])


_N = r"(-?[0-9]{1,9})"
_TEXT = r"[^0-9\n]"

# b3, B3, Nb3, or the Spanish Cb3
NAMES = Notation(
    re.compile(r"(?<![^\W0-9])(?:[NCK](?=[a-z]))?([a-z]{1,3}|[A-Z]{1,3})([0-9]{1,4})(?![0-9_])"),
    _rank_and_file,
)
# (3, 4), [3 4], (3 . 4) or [3][4]
BRACKETED = Notation(re.compile(rf"[(\[{{<]\s*+{_N}(?:\s*+[,;]\s*+| \. | |\]\[){_N}\s*+[)\]}}>]"))
# 3,4 but not a part of 3,4,5 or of 3, 4,5, 6
BARE = Notation(re.compile(rf"(?<![\w,.])(?<![0-9], )(?<![\w,. ]-){_N},{_N}(?![\w,]|\.[0-9])"))
IN_LINES = [NAMES, BRACKETED, BARE]

# "3 4" or "Move 7: row 3, column 4"; and "3 4 7", where the step comes last
WHOLE_LINES = [
    Notation(re.compile(pattern), whole_line=True)
    for pattern in (
        rf"(?m)^(?:{_TEXT}*+[0-9]++)??{_TEXT}*?{_N}{_TEXT}+?{_N}{_TEXT}*+$",
        rf"(?m)^{_TEXT}*?{_N}{_TEXT}+?{_N}{_TEXT}++[0-9]++{_TEXT}*+$",
    )
]

# Three or more cells in brackets, evenly spaced. Two could be the pair [3][4].
BOXED_CELLS = re.compile(r"\[[^][\n]{0,8}\](?=( ?))(?:\1\[[^][\n]{0,8}\]){2,}+")


def count_jumps(squares: list[Square]) -> int:
    return sum(is_jump(a, b) for a, b in pairwise(squares))


def squares_named(line: str) -> int:
    return max(len(notation.pattern.findall(line)) for notation in IN_LINES)


def unboxed(text: str) -> str:
    """Part a grid's bracketed cells, so that they are not taken for pairs such as [0][0][2][1]."""
    rows = (row[0] for row in BOXED_CELLS.finditer(text))
    row = next((row for row in rows if re.search("[0-9]", row)), "")
    pairs = list(map(BRACKETED.square, BRACKETED.pattern.finditer(row)))
    is_a_list = bool(pairs) and 2 * count_jumps(pairs) >= len(pairs)
    if not row or is_a_list:
        return text
    return BOXED_CELLS.sub(lambda row: row[0].replace("[ ]", "[.]").replace("][", "] ["), text)
