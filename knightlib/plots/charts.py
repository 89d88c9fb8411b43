"""Charts of many walks: how far they get, how often they give up, how often they succeed."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter

from knightlib.board import BoardLike, SquareLike, as_board
from knightlib.dice import as_patience
from knightlib.experiments.tally import Tally
from knightlib.plots.chart_drawing import draw_chart, finish
from knightlib.plots.figures import axes, describe
from knightlib.plots.histogram_layers import histogram_chart
from knightlib.plots.patience_layers import LAYERS, as_layers, patience_chart, patience_layers
from knightlib.support.arguments import Seed, check_flags, seed_number
from knightlib.support.translation import later, tr

if TYPE_CHECKING:
    import pandas as pd

MEASURED = later("measured")


def histogram(
    tally: Tally,
    *,
    compare: "Tally | pd.Series[float] | None" = None,
    label: str | None = None,
    log: bool = False,
    ax: Axes | None = None,
) -> Axes:
    """Bars of how many walks reached each length, with the mean, the best and full tours marked.

    `compare` is a second tally, or a Series of chances by length. It is drawn as an outline
    called `label`, scaled to the same number of walks.
    """
    check_flags(log=log)
    if not isinstance(tally, Tally):
        raise TypeError(
            tr(
                "histogram needs a Tally, not a {kind}. "
                "To make one from a list, write kl.Tally.from_lengths(lengths).",
                kind=type(tally).__name__,
            )
        )
    name = tr("From {start}", start=compare.start) if isinstance(compare, Tally) else tr("exact")
    chart = histogram_chart(tally, [] if compare is None else [(label or name, compare)], log=log)
    return draw_chart(ax or axes(), chart)


def patience(
    board: BoardLike = 8,
    start: SquareLike = (0, 0),
    *,
    layers: Iterable[str] = LAYERS,
    walks: int = 1000,
    up_to: int = 1000,
    seed: Seed = None,
    ax: Axes | None = None,
) -> Axes:
    """The chance of giving up early against patience, on a log axis.

    The layers are the post's "claim", "simulated" walks with 95% intervals, the curve for one
    "position" with a single move, and the curve for a whole "walk".
    """
    board, seed, layers = as_board(board), seed_number(seed), as_layers(layers)
    start, up_to = board.square(start), as_patience(up_to)
    *_, drawn = patience_layers(board, start, layers, walks, up_to, seed)
    return draw_chart(ax or axes(), patience_chart(board, drawn, layers, walks, up_to))


def success(rates: "pd.DataFrame", *, label: str = MEASURED, ax: Axes | None = None) -> Axes:
    """The share of walks that were tours against board size, from `kl.success_rates`."""
    ax = ax or axes()
    if label == MEASURED:  # any other label is the student's own
        label = tr(MEASURED)
    drawn = len(ax.containers)  # a second table on the same axes gets another marker
    bars = np.array([rates["rate"] - rates["low"], rates["high"] - rates["rate"]])
    marker = "os^D"[drawn % 4] + "-"
    ax.errorbar(rates.index, rates["rate"], bars, fmt=marker, markersize=4, label=label)
    ax.set(ylim=(0, 1.04), xlabel=tr("board size"), ylabel=tr("walks that were tours"))
    ax.yaxis.set_major_formatter(PercentFormatter(1))
    finish(ax, tr("Success by board size, with 95% intervals"))
    first, last = rates["rate"].iloc[[0, -1]]
    description = tr(
        "Success against board size, {label}: from {first:.0%} to {last:.0%}.",
        label=label,
        first=first,
        last=last,
    )
    describe(ax, description)
    return ax
