"""Numbers as a spreadsheet shows them, in any country."""

import re

SIMPLE = re.compile(r"(?P<units>[0-9]*)(?:[.,](?P<fraction>[0-9]+))?")
GROUPED = re.compile(
    r"(?P<units>[0-9]{1,3}(?P<mark>[,.'’\s])[0-9]{3}(?:(?P=mark)[0-9]{3})*)"
    r"(?:[.,](?P<fraction>[0-9]{1,2}))?"
)


def decimal_number(cell: str) -> float | None:
    """The number in a cell, or None if it holds anything else.

    >>> decimal_number("1,5"), decimal_number("1.250"), decimal_number("1,000.00")
    (1.5, 1.25, 1000.0)
    """
    units, fraction = _parts(cell, SIMPLE, GROUPED)
    return float(f"{units}.{fraction}") if units or fraction else None


def whole_digits(cell: str) -> str | None:
    """The digits of a whole number, or None. They stay text, as a student number may begin with 0.

    >>> whole_digits("1.250"), whole_digits("007.0"), whole_digits("1,5")
    ('1250', '007', None)
    """
    units, fraction = _parts(cell, GROUPED, SIMPLE)
    return units if units and fraction in ("", "0", "00") else None


def _parts(cell: str, *forms: re.Pattern[str]) -> tuple[str, str]:
    """The digits before and after the point. 1.250 fits both forms, so their order matters."""
    for form in forms:
        if match := form.fullmatch(cell):
            return re.sub(r"[^0-9]", "", match["units"]), match["fraction"] or ""
    return "", ""
