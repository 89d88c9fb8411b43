"""Numbers typed as they are on paper, such as 0,5 or 10.000, which Python reads another way."""

import re
from numbers import Real
from typing import Any

from knightlib.course.cell_code import STRING_OR_COMMENT
from knightlib.support.translation import later, tr

COMMA = later(
    "To Python, a comma inside a number splits it in two. "
    "Write a decimal with a point, as in 0.5, and thousands with no comma, as in 1000."
)
POINT = later(
    "To Python, the point in {number} is a decimal point, so that number is {value:g}. "
    "If you meant thousands, write {digits}."
)
SPACE = later("Python does not allow a space inside a number. Write {digits}.")
START = r"(?<![\w.])"
WITH_COMMA = re.compile(START + r"[0-9]+,0[0-9]")  # no list has an item that begins like that
WITH_POINT = re.compile(START + r"[1-9][0-9]{0,2}\.[0-9]00(?:\.[0-9]{3})*(?!\w)")
WITH_SPACE = re.compile(START + r"[0-9]{1,3}(?:[^\S\n][0-9]{3})+(?!\w)")


def advice_on_numbers(source: str) -> list[str]:
    """A note on each kind of number in a cell that Python will not read as it was meant.

    >>> advice_on_numbers("walks = 10 000")
    ['Python does not allow a space inside a number. Write 10000.']
    """
    code, notes = STRING_OR_COMMENT.sub("''", source), []
    if WITH_COMMA.search(code):
        notes.append(tr(COMMA))
    if found := WITH_POINT.search(code):
        value = float(".".join(found[0].split(".")[:2]))
        notes.append(tr(POINT, number=found[0], value=value, digits=found[0].replace(".", "")))
    if found := WITH_SPACE.search(code):
        notes.append(tr(SPACE, digits="".join(found[0].split())))
    return notes


def is_split_number(value: Any) -> bool:
    """Whether commas inside one number could have made this value.

    >>> is_split_number((36, 3)), is_split_number((0.5, 0.25)), is_split_number([36, 3])
    (True, False, False)
    """
    if not isinstance(value, tuple) or len(value) < 2 or not all(map(_is_number, value)):
        return False
    first, *rest = value
    if not isinstance(first, int) and not float(first).is_integer():
        return False
    if len(rest) == 1:
        return bool(rest[0] >= 0)
    return len(rest) <= 3 and all(0 <= group < 1000 for group in rest)  # as in 1,000,000


def has_split_numbers(items: Any, wanted: int) -> bool:
    """Whether decimal commas would explain why a list has more items than `wanted`.

    >>> has_split_numbers([0, 5, 0, 25], 2), has_split_numbers([0.5, 0.25, 0.1], 2)
    (True, False)
    """
    if not isinstance(items, list) or len(items) <= wanted:
        return False
    place = 0
    for _ in range(wanted):
        place += 2 if is_split_number(tuple(items[place : place + 2])) else 1
    return place == len(items) and all(map(_is_number, items))


def _is_number(value: object) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool)
