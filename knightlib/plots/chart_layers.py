"""What is on a chart. Still pictures and live widgets both draw from this."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil, floor, log10
from typing import Literal, TypeAlias

from knightlib.support.translation import grouped, tr, tr_plural

Colour: TypeAlias = Literal["blue", "orange", "green", "purple", "ink", "grey", "pale"]
Kind: TypeAlias = Literal[
    "bars", "outline", "line", "dashes", "dots", "limits", "links", "trail", "pin", "level"
]


@dataclass(frozen=True)
class Layer:
    """Items at (x, y), all drawn alike. Item i shows from step `since[i]` until step `until[i]`.

    Bars stand on y2. Links, and the thicker trail, run to (x2, y2). A pin is stuck in the x axis,
    and its y is a share of the chart's height. A level runs right across.
    """

    kind: Kind
    x: Sequence[float]
    y: Sequence[float]
    colour: Colour
    label: str = ""
    x2: Sequence[float] = ()
    y2: Sequence[float] = ()
    since: Sequence[int] = ()
    until: Sequence[int] = ()


@dataclass(frozen=True)
class Chart:
    """An axis with no label is not drawn."""

    title: str
    description: str
    layers: Sequence[Layer]
    x_range: tuple[float, float]
    y_range: tuple[float, float]
    x_label: str = ""
    y_label: str = ""
    log: bool = False
    picks: Sequence[tuple[int, str]] = ()  # what to say when each x is pointed at
    notes: Sequence[str] = ()  # what to say otherwise, at each step


def ticks(low: float, high: float, *, log: bool = False, most: int = 5) -> list[tuple[float, str]]:
    """Round values from `low` to `high`, each with its text."""
    if log:
        values = [10.0**power for power in range(ceil(log10(low) - 1e-9), floor(log10(high)) + 1)]
    else:
        unit = 10 ** max(0, floor(log10((high - low) / most)))
        gap = next(unit * times for times in (1, 2, 5, 10) if unit * times * most >= high - low)
        values = [gap * count for count in range(ceil(low / gap), floor(high / gap) + 1)]
    return [(float(value), number_text(value)) for value in values]


def number_text(value: float, _: object = None) -> str:
    """A count, or a chance, as people say it.

    >>> [number_text(value) for value in (1500, 0.001, 1e-7, 2e15)]
    ['1,500', '1 in 1,000', '1 in 10 million', '2e+15']
    """
    if not 0 < value < 1:
        return grouped(value, ",.0f") if value < 1e8 else f"{value:.3g}"
    if value > 2e-6:
        return tr("1 in {number:,.0f}", number=1 / value)
    millions = 1e-6 / value
    return tr_plural(
        "1 in {millions:g} million", "1 in {millions:g} million", round(millions), millions=millions
    )
