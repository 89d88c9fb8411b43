"""Read each chart of a matplotlib figure as a person would, however it was drawn."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np
from matplotlib._pylab_helpers import Gcf
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.colorbar import Colorbar
from matplotlib.figure import Figure

from knightlib.course.checks.figures import shapes
from knightlib.course.checks.figures.drawn import Bar, Drawn

NUMBER = re.compile(r"[0-9]+(?:\.[0-9]+)?")
MOST_LAYERS = 3  # sets of bars that a reader can tell apart


def figure_of(thing: object) -> Figure | None:
    """The figure behind a figure, its axes, or whatever a drawing call returned."""
    for _ in range(4):  # plt.hist returns a tuple, whose last item is a tuple of bars
        if isinstance(thing, list | tuple | np.ndarray) and np.iterable(thing) and len(thing):
            thing = next(
                (item for item in thing[::-1] if not isinstance(item, tuple) or item), None
            )
    if isinstance(thing, Colorbar):
        thing = thing.ax
    figure = getattr(thing.figure, "figure", None) if isinstance(thing, Artist) else None
    return figure if isinstance(figure, Figure) else None


def charts_in(figure: Figure) -> list[Drawn]:
    """A chart for each pair of axes that has anything on it."""
    charts, colour_bars = [], _colour_bars(figure)
    for ax in figure.axes:
        if ax.has_data() and ax not in colour_bars:
            charts += _charts_on(ax) if ax.name == "rectilinear" else [Drawn()]
    return charts


def _colour_bars(figure: Figure) -> list[Axes]:
    images = [image for ax in figure.axes for image in shapes.images(ax)]
    return [image.colorbar.ax for image in images if image.colorbar]


def has_bare_labels(figure: Figure) -> bool:
    """Whether it is empty, but for what was meant for another figure."""
    if any(ax.has_data() for ax in figure.axes):
        return False
    return any(
        ax.get_xlabel() or ax.get_ylabel() or ax.get_legend() or ax.get_yscale() == "log"
        for ax in figure.axes
    )


def was_changed_after_show(figure: Figure) -> bool:
    """Whether anything was explained on a figure that a notebook had already shown and closed."""
    # A new figure takes over the number of a closed one, so the number does not tell.
    is_open = figure.canvas.manager in Gcf.get_all_fig_managers()
    drawn = [ax for ax in figure.axes if not ax.patch.stale]  # drawing a part ends its staleness
    if is_open or not drawn:
        return False
    words = [axis.label for ax in drawn if ax.axison for axis in (ax.xaxis, ax.yaxis)]
    for legend in filter(None, (ax.get_legend() for ax in drawn)):
        words += legend.get_texts()
    has_new_words = any(text.stale and text.get_text() and text.get_visible() for text in words)
    return has_new_words or any(ax not in drawn for ax in _colour_bars(figure))


def _charts_on(ax: Axes) -> list[Drawn]:
    """The whole chart. If it has a few sets of bars, each of those may also be meant alone."""
    sets, curves, images = shapes.bar_sets(ax), shapes.curves(ax), shapes.images(ax)
    bars = sorted({bar for bars in sets for bar in bars})
    is_sideways = shapes.lies_on_its_side(ax)
    across, up = ("y", "x") if is_sideways else ("x", "y")
    places = [_middle(bar) for bar in bars] or [x for curve in curves for x, _ in curve.points]
    written = _numbers_written(ax, across, places)
    value_at = _as_read(written)

    def moved(bars: list[Bar]) -> list[Bar]:
        shifts = [value_at(_middle(bar)) - _middle(bar) for bar in bars]
        return [(a + by, b + by, height) for (a, b, height), by in zip(bars, shifts, strict=True)]

    colour_bars = [image.colorbar.ax for image in images if image.colorbar]
    whole = Drawn(
        x_label=_label(ax, across),
        y_label=_label(ax, up),
        log_y=getattr(ax, f"get_{up}scale")() == "log",
        bars=moved(bars),
        bar_sets=sum(len(bars) > 1 for bars in sets),
        curves=[[(value_at(x), y) for x, y in curve.points] for curve in curves],
        names=[curve.name for curve in curves],
        error_bars=[(value_at(x), low, high) for x, low, high in shapes.error_bars(ax)],
        cells=shapes.cells_of(images[-1]) if images else [],
        has_colour_bar=bool(colour_bars),
        colour_label=" ".join(bar.get_ylabel() + bar.get_xlabel() for bar in colour_bars).strip(),
        named_xs=list(written.values()) if set(places) - set(written) else [],
        has_unseen_dots=shapes.has_unseen_dots(ax),
        is_out_of_view=_is_out_of_view(ax, across, bars, curves),
    )
    layers = sets if 1 < len(sets) <= MOST_LAYERS else []
    return [whole, *(replace(whole, bars=moved(sorted(bars)), bar_sets=0) for bars in layers)]


def _middle(bar: Bar) -> float:
    return round((bar[0] + bar[1]) / 2, 6)


def _label(ax: Axes, name: str) -> str:
    """An axis may share its label with a twin or with the panel beside it, or with the figure."""
    sharing = getattr(ax, f"get_shared_{name}_axes")().get_siblings(ax)
    labels = [getattr(each, f"get_{name}label")() for each in (ax, *sharing)]
    labels.append(getattr(ax.figure, f"get_sup{name}label")())
    return str(next(filter(None, map(str.strip, labels)), ""))


def _numbers_written(ax: Axes, name: str, places: list[float]) -> dict[float, float]:
    """pandas stands its bars at 0, 1, 2 and so on, and writes their values under them as text."""
    slots = sorted(set(places))
    if not slots or slots != list(np.arange(len(slots)) + slots[0]) or slots[0] not in (0, 1):
        return {}
    axis = getattr(ax, f"{name}axis")
    written = {}
    for place, label in zip(axis.get_ticklocs(), axis.get_ticklabels(), strict=False):
        numbers = NUMBER.findall(label.get_text().replace(",", ""))
        if place in slots and len(numbers) == 1:
            written[float(place)] = float(numbers[0])
    return written if any(place != value for place, value in written.items()) else {}


def _as_read(written: dict[float, float]) -> Callable[[float], float]:
    """From where something stands along the axis to the value that a reader takes it for."""
    places = sorted(written)
    shifts = [written[place] - place for place in places]
    return lambda x: x + float(np.interp(x, places, shifts)) if written else x


def _is_out_of_view(ax: Axes, across: str, bars: list[Bar], curves: list[Any]) -> bool:
    def within(name: str, value: float) -> bool:
        low, high = sorted(getattr(ax, f"get_{name}lim")())
        return bool(low <= value <= high)

    seen = [within(across, _middle(bar)) for bar in bars if bar[2]]
    for curve in curves:
        seen += [within("x", x) and (within("y", y) or not y) for x, y in curve.points]
    return 2 * sum(seen) < len(seen)
