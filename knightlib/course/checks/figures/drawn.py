"""What one chart of a student's figure shows, as plain numbers and text."""

from dataclasses import dataclass, field
from typing import TypeAlias

Point: TypeAlias = tuple[float, float]  # x, y
Bar: TypeAlias = tuple[float, float, float]  # left edge, right edge, height
ErrorBar: TypeAlias = tuple[float, float, float]  # x, lower end, upper end


@dataclass(frozen=True)
class Drawn:
    """Handed-in homework holds these fields by name, so none may be renamed or removed."""

    x_label: str = ""
    y_label: str = ""
    log_y: bool = False
    bars: list[Bar] = field(default_factory=list)
    bar_sets: int = 0  # how many times a whole set of bars was drawn
    curves: list[list[Point]] = field(default_factory=list)  # each line or set of dots
    names: list[str] = field(default_factory=list)  # what the legend calls each of the curves
    error_bars: list[ErrorBar] = field(default_factory=list)
    cells: list[list[float]] = field(default_factory=list)  # the rows of an image
    has_colour_bar: bool = False
    colour_label: str = ""
    # If only some bars have their value written under them, these do. The others are estimated.
    named_xs: list[float] = field(default_factory=list)
    has_unseen_dots: bool = False  # a line of one point shows nothing unless it has a marker
    is_out_of_view: bool = False  # the limits of the axes hide most of it

    @property
    def is_readable(self) -> bool:
        return bool(self.bars or self.curves or self.cells or self.has_unseen_dots)
