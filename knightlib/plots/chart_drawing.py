"""Draw a chart with matplotlib."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patheffects import withStroke
from matplotlib.ticker import FuncFormatter, LogLocator, MaxNLocator, NullLocator
from matplotlib.transforms import ScaledTranslation

from knightlib.plots.chart_layers import Chart, Layer, number_text
from knightlib.plots.figures import COLOURS, describe, tidy

STYLES: dict[str, dict[str, Any]] = {
    "dashes": {"linestyle": "--"},
    "dots": {"linestyle": "", "marker": "o", "markersize": 4.5},
    "limits": {"linestyle": "", "marker": "v", "markerfacecolor": "white"},
    "trail": {"linewidth": 3},
}


def draw_chart(ax: Axes, chart: Chart) -> Axes:
    """Draw the chart as it is at its last step."""
    for layer in chart.layers:
        if not layer.until:
            _draw_layer(ax, layer, chart)
    ax.set(xlim=chart.x_range, ylim=chart.y_range)
    ax.set(yscale="log" if chart.log else "linear", xlabel=chart.x_label, ylabel=chart.y_label)
    for axis, label in (ax.xaxis, chart.x_label), (ax.yaxis, chart.y_label):
        even = MaxNLocator(7, integer=True, steps=[1, 2, 5, 10]) if label else NullLocator()
        axis.set_major_locator(LogLocator(numticks=9) if chart.log and axis is ax.yaxis else even)
        axis.set_minor_locator(NullLocator())
        axis.set_major_formatter(FuncFormatter(number_text))
    finish(ax, chart.title)
    describe(ax, chart.description)
    return ax


def finish(ax: Axes, title: str) -> None:
    """Add the title, and the legend under the chart."""
    tidy(ax)
    ax.set_title(title, fontsize=10.5, loc="left", parse_math=False)
    if labels := ax.get_legend_handles_labels()[1]:
        is_narrow = ax.bbox.width / ax.figure.dpi < 4  # inches
        columns = 1 if max(map(len, labels)) > (24 if is_narrow else 30) else 2
        below = ax.transAxes + ScaledTranslation(0, -0.42, ax.figure.dpi_scale_trans)
        place: dict[str, Any] = {"bbox_to_anchor": (0, 0), "bbox_transform": below}
        legend = ax.legend(loc="upper left", frameon=False, fontsize=9, ncols=columns, **place)
        for text in legend.get_texts():
            text.set_parse_math(False)


def _draw_layer(ax: Axes, layer: Layer, chart: Chart) -> None:
    x, y = np.asarray(layer.x, dtype=float), np.asarray(layer.y, dtype=float)
    style: dict[str, Any] = {"color": COLOURS[layer.colour], "label": layer.label}
    if layer.kind == "bars":  # one shape draws far faster than hundreds of rectangles
        half = 0.42 if len(x) <= 100 else 0.5
        heights, floors = np.zeros((2, 2 * len(x) - 1))
        heights[::2], floors[::2] = y, layer.y2 or 0
        edges = np.add.outer(x, [-half, half]).ravel()
        ax.stairs(heights, edges, baseline=floors, fill=True, linewidth=0, **style)
    elif layer.kind == "outline":
        ax.stairs(y, np.append(x, x[-1] + 1) - 0.5, lw=1.8 if len(x) <= 100 else 0.6, **style)
    elif layer.kind == "level":
        ax.axhline(y[0], linestyle=":", linewidth=2, **style)
    elif layer.kind == "pin":
        colour, side = style["color"], -1 if x[0] > sum(chart.x_range) / 2 else 1
        ax.axvline(x[0], 0, y[0], color=colour, linestyle="--", linewidth=1)
        ax.annotate(
            layer.label,
            (x[0], y[0]),
            (3 * side, -3),
            xycoords=ax.get_xaxis_transform(),
            textcoords="offset points",
            ha="left" if side > 0 else "right",
            color=colour,
            fontsize=9,
            path_effects=[withStroke(linewidth=3, foreground="white")],
        )
    else:
        if layer.kind in ("links", "trail"):  # a gap after each link
            x, y = (np.ravel([a, b, a * np.nan], "F") for a, b in ((x, layer.x2), (y, layer.y2)))
        ax.plot(x, y, **style, **STYLES.get(layer.kind, {}))
