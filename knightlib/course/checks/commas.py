"""A number typed with a comma, such as 0,5 or 1,000, which Python reads as a tuple."""

import re
from numbers import Real
from typing import Any

from knightlib.support.translation import later

COMMA = later(
    "To Python, a comma inside a number splits it in two. "
    "Write a decimal with a point, as in 0.5, and thousands with no comma, as in 1000."
)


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


def is_comma_error(error: BaseException | None) -> bool:
    """Python refuses 0,05 before any check can see it, and speaks only of leading zeros."""
    if not isinstance(error, SyntaxError) or "leading zeros" not in str(error):
        return False
    return bool(re.search(r"[0-9],0[0-9]", error.text or ""))


def _is_number(value: object) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool)
