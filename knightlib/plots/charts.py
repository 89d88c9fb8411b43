"""Charts of many walks: how far they get, how often they give up, how often they succeed."""

from collections.abc import Iterable
from functools import lru_cache
from math import log10

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import FuncFormatter, MaxNLocator, NullLocator, PercentFormatter

from knightlib.board import Board, BoardLike, Square, SquareLike, as_board
from knightlib.dice import as_patience
from knightlib.experiments.aborts import abort_chances
from knightlib.experiments.fast_walks.batches import all_miss_chances
from knightlib.experiments.sampling import squares_reached
from knightlib.experiments.tally import Tally
from knightlib.experiments.uncertainty import binomial_interval
from knightlib.plots.figures import BLUE, GREEN, GREY, INK, ORANGE, PURPLE, axes, describe, tidy
from knightlib.support.arguments import Seed, seed_number

LAYERS = ("claim", "simulated", "position", "walk")
CLAIM = 15 / 1000  # the dice post's figure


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
    if not isinstance(tally, Tally):
        raise TypeError(
            f"histogram needs a Tally, not a {type(tally).__name__}. "
            "To make one from a list, write kl.Tally.from_lengths(lengths)."
        )
    ax = ax or axes()
    area, counts = tally.board.area, tally.counts.to_numpy()
    if tally.patience is None:
        _bars(ax, counts, 0 * counts, color=BLUE, label=f"from {tally.start}")
    else:
        early = tally.gave_up_early.to_numpy()
        hatched = {"facecolor": "#f5b57f", "edgecolor": ORANGE, "hatch": "////"}
        _bars(ax, early, 0 * counts, label=f"gave up: {early.sum():,}", **hatched)
        _bars(ax, counts, early, color=BLUE, label=f"trapped: {(counts - early)[:-1].sum():,}")
    if isinstance(compare, Tally):
        label = label or f"from {compare.start}, mean {compare.mean:.1f}"
        compare = compare.counts / compare.walks
    if compare is not None:
        edges = np.arange(len(compare) + 1) + 0.5
        width = 1.8 if area <= 100 else 0.6
        ax.stairs(compare * tally.walks, edges, color=ORANGE, lw=width, label=label or "exact")

    ax.axvline(tally.mean, color=INK, linestyle="--", linewidth=1.2, label=f"mean {tally.mean:.1f}")
    for length, height, marker, colour, text in (
        (tally.best, 0.86, "v", INK, f"best {tally.best}"),
        (area, 0.95, "*", GREEN, f"full tours: {tally.tours:,}"),
    ):  # each is a pin stuck in the axis, so that its head is not read as a count
        ax.axvline(
            length,
            0,
            height,
            color=colour,
            lw=0.6,
            ls=":",
            marker=marker,
            markevery=[1],
            ms=8,
            label=text,
        )
    ax.set(xlim=(-0.01 * area, 1.02 * area + 1), xlabel="squares reached", ylabel="walks")
    ax.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
    if log:
        ax.set_yscale("log")
        ax.set_ylim(0.5, max(12, counts.max() * 2))
        ax.yaxis.set_minor_locator(NullLocator())
    else:
        ax.yaxis.set_major_locator(MaxNLocator(5, integer=True))
    ax.yaxis.set_major_formatter(FuncFormatter(lambda count, _: f"{count:,.0f}"))
    patient = "" if tally.patience is None else f", patience {tally.patience:,}"
    _finish(ax, f"{tally.walks:,} walks on {tally.board}{patient}")
    describe(ax, f"Histogram of squares reached. {tally!r}.")
    return ax


def _bars(ax: Axes, tops: np.ndarray, bottoms: np.ndarray, **style: object) -> None:
    """All the bars as one shape, which draws far faster than hundreds of rectangles."""
    used = int(np.flatnonzero(np.append(1, tops))[-1]) or 1
    half = 0.42 if len(tops) <= 100 else 0.5
    edges = np.add.outer(np.arange(1, used + 1), [-half, half]).ravel()
    heights, floors = np.zeros((2, 2 * used - 1))
    heights[::2], floors[::2] = tops[:used], bottoms[:used]
    ax.stairs(heights, edges, baseline=floors, fill=True, linewidth=0).update(style)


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
    ax = ax or axes()
    patiences = _spread(up_to, 50)
    floor = 1e-7 if {"position", "walk"} & set(layers) else min(0.1 / walks, 1e-3)
    if "claim" in layers:
        ax.axhline(CLAIM, color=GREY, linestyle=":", linewidth=2, label="claim: 15 in 1,000")
    if "simulated" in layers:
        _draw_simulated(ax, _count_aborts(board, start, walks, up_to, seed), walks)
    if "position" in layers:
        chances = [all_miss_chances(board, p)[1] for p in patiences]
        ax.plot(patiences, chances, "--", color=ORANGE, label="one position, one move")
    if "walk" in layers:
        chances = _walk_curve(board, start, patiences, seed)
        ax.plot(patiences, chances, color=PURPLE, label="a whole walk")
    ax.set(xlim=(0, up_to * 1.03), ylim=(floor, 2), yscale="log", xlabel="patience")
    ax.set_ylabel("chance of giving up early")
    ax.yaxis.set_minor_locator(NullLocator())
    ax.yaxis.set_major_formatter(FuncFormatter(_one_in))
    _finish(ax, f"Giving up early on {board}")
    shown = ", ".join(ax.get_legend_handles_labels()[1])
    describe(ax, f"The chance of giving up early against patience, on a log axis: {shown}.")
    return ax


def as_layers(layers: Iterable[str]) -> tuple[str, ...]:
    chosen = (layers,) if isinstance(layers, str) else tuple(layers)
    if not chosen or not set(chosen) <= set(LAYERS):
        raise ValueError(f"layers must be some of {LAYERS}, but it is {layers!r}.")
    return chosen


def _spread(up_to: int, count: int) -> tuple[int, ...]:
    return tuple(sorted({max(1, up_to * i // count) for i in range(count + 1)}))


# Remembered, so that moving a widget's patience slider repeats none of this work.
@lru_cache(maxsize=16)
def _count_aborts(board: Board, start: Square, walks: int, up_to: int, seed: int) -> dict[int, int]:
    tallies = {
        p: squares_reached(board, start, walks=walks, patience=p, seed=seed + p)
        for p in _spread(up_to, 10)[1:]
    }
    return {p: int(tally.gave_up_early.sum()) for p, tally in tallies.items()}


@lru_cache(maxsize=16)
def _walk_curve(board: Board, start: Square, patiences: tuple[int, ...], seed: int) -> list[float]:
    return [chance.value for chance in abort_chances(board, start, patiences, 5000, seed)]


def _draw_simulated(ax: Axes, aborts: dict[int, int], walks: int) -> None:
    tried, hits = np.array(list(aborts.items())).reshape(-1, 2).T
    low, high = np.array([binomial_interval(hit, walks) for hit in hits]).reshape(-1, 2).T
    seen = hits > 0
    ax.vlines(tried[seen], low[seen], high[seen], color=BLUE)
    ax.plot(tried[seen], hits[seen] / walks, "o", color=BLUE, label="simulated walks", zorder=3)
    if not seen.all():
        ax.plot(tried[~seen], high[~seen], "v", color=BLUE, mfc="white", label="none seen: at most")


def _one_in(chance: float, _: object) -> str:
    if chance >= 1:
        return "1"
    return f"1 in {1 / chance:,.0f}" if log10(chance) > -5.5 else f"1 in {1e-6 / chance:g} million"


def success(rates: pd.DataFrame, *, label: str = "measured", ax: Axes | None = None) -> Axes:
    """The share of walks that were tours against board size, from `kl.success_rates`."""
    ax = ax or axes()
    drawn = len(ax.containers)  # a second table on the same axes gets another marker
    bars = np.array([rates["rate"] - rates["low"], rates["high"] - rates["rate"]])
    marker = "os^D"[drawn % 4] + "-"
    ax.errorbar(rates.index, rates["rate"], bars, fmt=marker, markersize=4, label=label)
    ax.set(ylim=(0, 1.04), xlabel="board size", ylabel="walks that were tours")
    ax.yaxis.set_major_formatter(PercentFormatter(1))
    _finish(ax, "Success by board size, with 95% intervals")
    first, last = rates["rate"].iloc[[0, -1]]
    describe(ax, f"Success against board size, {label}: from {first:.0%} to {last:.0%}.")
    return ax


def _finish(ax: Axes, title: str) -> None:
    tidy(ax)
    ax.set_title(title, fontsize=10.5, loc="left")
    ax.legend(loc="upper left", bbox_to_anchor=(1, 1), frameon=False, fontsize=9)
