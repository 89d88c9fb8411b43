"""Read back what is on a matplotlib figure, however it was drawn."""

from contextlib import suppress
from itertools import pairwise
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PathCollection, QuadMesh
from matplotlib.container import BarContainer
from matplotlib.figure import Figure
from matplotlib.patches import Polygon, StepPatch

from knightlib.course.checks.figures.drawn import Bar, Drawn, Point


def figure_of(thing: object) -> Figure | None:
    """The figure behind a figure, its axes, or whatever a drawing call returned."""
    for _ in range(3):  # plt.hist returns a tuple, whose last item is a tuple of bars
        if isinstance(thing, list | tuple | np.ndarray) and np.iterable(thing) and len(thing):
            thing = thing[-1]
    figure = thing.figure if isinstance(thing, Artist) else None
    return figure if isinstance(figure, Figure) else None


def read_figure(figure: Figure) -> Drawn | None:
    """What its last chart shows, or None if it is empty."""
    charts = [ax for ax in figure.axes if ax.has_data() and ax.get_label() != "<colorbar>"]
    if not charts:
        return None
    ax = charts[-1]
    images: list[Any] = [*ax.images, *(c for c in ax.collections if isinstance(c, QuadMesh))]
    colour_bars = [image.colorbar.ax for image in images if image.colorbar]
    return Drawn(
        x_label=ax.get_xlabel().strip(),
        y_label=ax.get_ylabel().strip(),
        log_y=ax.get_yscale() == "log",
        bars=_at_their_labels(_bars(ax), ax),
        curves=_curves(ax),
        cells=_rounded(images[-1].get_array()) if images else [],
        has_colour_bar=bool(colour_bars),
        colour_label="".join(bar.get_ylabel() for bar in colour_bars),
    )


def _bars(ax: Axes) -> list[Bar]:
    bars = []
    for group in (group for group in ax.containers if isinstance(group, BarContainer)):
        for left, bottom, width, height in (patch.get_bbox().bounds for patch in group):
            if group.orientation == "horizontal":
                bars.append((bottom, bottom + height, width))
            else:
                bars.append((left, left + width, height))
    for outline in (patch for patch in ax.patches if isinstance(patch, Polygon | StepPatch)):
        corners = np.asarray(outline.get_path().vertices)
        bars += [(a[0], b[0], a[1]) for a, b in pairwise(corners) if b[0] > a[0]]
    return sorted(map(tuple, _rounded(bars)))


def _at_their_labels(bars: list[Bar], ax: Axes) -> list[Bar]:
    """pandas stands its bars at 0, 1, 2 and so on, and writes the real values under them."""
    values = {}
    for place, label in zip(ax.get_xticks(), ax.get_xticklabels(), strict=False):
        with suppress(ValueError):
            values[float(place)] = float(label.get_text())
    centres = [round((left + right) / 2, 6) for left, right, _ in bars]
    if not all(centre in values for centre in centres):
        return bars
    shifts = [values[centre] - centre for centre in centres]
    return [(a + by, b + by, height) for (a, b, height), by in zip(bars, shifts, strict=True)]


def _curves(ax: Axes) -> list[list[Point]]:
    curves: list[Any] = []
    for lines in (c for c in ax.collections if isinstance(c, LineCollection)):
        curves.append([point for segment in lines.get_segments() for point in segment])
    curves += [line.get_xydata() for line in ax.lines]
    curves += [dots.get_offsets() for dots in ax.collections if isinstance(dots, PathCollection)]
    return [list(map(tuple, _rounded(curve))) for curve in curves if len(curve)]


def _rounded(numbers: Any) -> Any:
    """As lists, without the last digits that drawing leaves on an edge such as 39.6."""
    return np.asarray(numbers, dtype=float).round(12).tolist()
