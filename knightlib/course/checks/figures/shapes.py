"""The bars, lines, dots and coloured cells on one pair of axes, where they were drawn."""

from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PathCollection, PolyQuadMesh, QuadMesh
from matplotlib.colors import to_rgb
from matplotlib.container import BarContainer, ErrorbarContainer
from matplotlib.lines import Line2D
from matplotlib.patches import Polygon, StepPatch

from knightlib.course.checks.figures.drawn import Bar, ErrorBar, Point

NO_MARKER = ("None", "none", "", " ", None)


class Curve(NamedTuple):
    points: list[Point]
    name: str  # in the legend


def rounded(numbers: Any) -> Any:
    """As lists, without the last digits that drawing leaves on an edge such as 39.6."""
    return np.nan_to_num(np.asarray(numbers, dtype=float)).round(12).tolist()


def _bar_containers(ax: Axes) -> list[BarContainer]:
    return [group for group in ax.containers if isinstance(group, BarContainer)]


def lies_on_its_side(ax: Axes) -> bool:
    return any(group.orientation == "horizontal" for group in _bar_containers(ax))


def bar_sets(ax: Axes) -> list[list[Bar]]:
    """The bars of each drawing call."""
    sets: list[Any] = []
    for group in _bar_containers(ax):
        boxes = [patch.get_bbox() for patch in group]
        if group.orientation == "horizontal":
            sets.append([(box.ymin, box.ymax, box.width) for box in boxes])
        else:
            sets.append([(box.xmin, box.xmax, box.height) for box in boxes])
    for outline in ax.patches:
        if isinstance(outline, Polygon | StepPatch):
            corners = np.asarray(outline.get_path().vertices)
            sets.append([(a[0], b[0], a[1]) for a, b in pairwise(corners) if b[0] > a[0]])
    return [list(map(tuple, rounded(bars))) for bars in sets if bars]


def error_bars(ax: Axes) -> list[ErrorBar]:
    """Every upright line that stands alone."""
    segments: list[Any] = [line.get_xydata() for line in _lines(ax)]
    for lines in ax.collections:
        if isinstance(lines, LineCollection):
            segments += lines.get_segments()
    pairs = [rounded(segment) for segment in segments if len(segment) == 2]
    return [(a[0], min(a[1], b[1]), max(a[1], b[1])) for a, b in pairs if a[0] == b[0]]


def curves(ax: Axes) -> list[Curve]:
    """Each line or set of dots that can be seen."""
    groups = [group for group in ax.containers if isinstance(group, ErrorbarContainer)]
    labels: dict[Any, object] = {group.lines[0]: group.get_label() for group in groups}
    caps_and_bars = [part for group in groups for part in (*group.lines[1], *group.lines[2])]
    shapes: list[tuple[Any, Any]] = []
    for shape in ax.collections:
        if isinstance(shape, LineCollection):
            shapes.append((shape, [point for ends in shape.get_segments() for point in ends]))
        elif isinstance(shape, PathCollection):
            shapes.append((shape, shape.get_offsets()))
    shapes += [(line, line.get_xydata()) for line in _lines(ax) if not _is_unseen(line)]
    found = []
    for shape, points in shapes:
        if len(points) and shape not in caps_and_bars:
            name = _name_in_legend(ax, shape, str(labels.get(shape, shape.get_label())))
            found.append(Curve(list(map(tuple, rounded(points))), name))
    return found


def has_unseen_dots(ax: Axes) -> bool:
    return any(map(_is_unseen, _lines(ax)))


def _lines(ax: Axes) -> list[Line2D]:
    """All but those that run right across, as plt.axhline draws them."""
    return [line for line in ax.lines if line.get_transform() == ax.transData]


def _is_unseen(line: Line2D) -> bool:
    is_unjoined = np.size(line.get_xdata()) == 1 or line.get_linestyle() == "None"
    return is_unjoined and line.get_marker() in NO_MARKER


def _name_in_legend(ax: Axes, shape: Any, label: str) -> str:
    """A legend may have been given its names directly. A reader then goes by the colour."""
    legends = [*ax.figure.legends, *filter(None, (each.get_legend() for each in ax.figure.axes))]
    entries: list[tuple[Any, Any]] = []
    for legend in legends:
        entries += zip(legend.legend_handles, legend.get_texts(), strict=False)
    if label in [text.get_text() for _, text in entries]:
        return label
    alike = [text.get_text() for key, text in entries if key and _colour(key) == _colour(shape)]
    return alike[0] if len(alike) == 1 else ""


def _colour(shape: Any) -> object:
    if isinstance(shape, Line2D):
        return to_rgb(shape.get_color())
    colours = shape.get_color() if isinstance(shape, LineCollection) else shape.get_facecolor()
    return tuple(np.ravel(colours)[:3])


def images(ax: Axes) -> list[Any]:
    """Whatever colours a grid of cells by their numbers."""
    kinds = (QuadMesh, PolyQuadMesh, PathCollection)
    meshes = [shape for shape in ax.collections if isinstance(shape, kinds)]
    return [*ax.images, *(mesh for mesh in meshes if mesh.get_array() is not None)]


def cells_of(image: Any) -> list[list[float]]:
    values = np.asarray(image.get_array())
    if isinstance(image, PathCollection):  # a dot for each cell
        across, down = np.asarray(image.get_offsets()).T
        cols, rows = (np.unique(each, return_inverse=True)[1] for each in (across, down))
        if (rows.max(initial=0) + 1) * (cols.max(initial=0) + 1) != values.size:
            return []
        grid = np.zeros((rows.max() + 1, cols.max() + 1))
        grid[rows, cols] = values
        values = grid
    return list(rounded(values)) if values.ndim == 2 else []
