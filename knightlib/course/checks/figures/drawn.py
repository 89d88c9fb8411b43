"""What a student's figure shows, as plain numbers and text."""

from dataclasses import dataclass, field
from typing import TypeAlias

Point: TypeAlias = tuple[float, float]  # x, y
Bar: TypeAlias = tuple[float, float, float]  # left edge, right edge, height


@dataclass(frozen=True)
class Drawn:
    """`curves` holds each line or set of dots, and `cells` the rows of an image."""

    x_label: str = ""
    y_label: str = ""
    log_y: bool = False
    bars: list[Bar] = field(default_factory=list)
    curves: list[list[Point]] = field(default_factory=list)
    cells: list[list[float]] = field(default_factory=list)
    has_colour_bar: bool = False
    colour_label: str = ""
