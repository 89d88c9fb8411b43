"""What is on a histogram of squares reached."""

from collections.abc import Sequence
from itertools import compress
from math import ceil

import numpy as np
from numpy.typing import ArrayLike

from knightlib.experiments.tally import Tally
from knightlib.plots.chart_layers import Chart, Colour, Layer

OUTLINES: tuple[Colour, ...] = ("orange", "ink")
ROOM = 1.35  # the chart's height over its tallest bar's, which leaves room for the pins' labels


def histogram_chart(
    tally: Tally,
    others: Sequence[tuple[str, Tally | ArrayLike]] = (),
    *,
    log: bool = False,
    guess: float | None = None,
) -> Chart:
    """Bars for a tally. Each of the `others`, a tally or chances, is an outline scaled to fit."""
    area, lengths = tally.board.area, list(range(1, tally.board.area + 1))
    counts, early = tally.count_array.tolist(), tally.gave_up_array.tolist()
    if tally.patience is None:
        layers = [Layer("bars", lengths, counts, "blue", _summary(f"From {tally.start}", tally))]
    else:
        stuck = tally.walks - sum(early) - tally.tours
        layers = [
            Layer("bars", lengths, early, "orange", f"Gave up: {sum(early):,}"),
            Layer("bars", lengths, counts, "blue", f"Stuck: {stuck:,}", y2=early),
        ]
    colours = OUTLINES if tally.patience is None else OUTLINES[::-1]
    for (name, other), colour in zip(others, colours, strict=False):
        heights = np.asarray(other.count_array if isinstance(other, Tally) else other)
        if tally.walks and heights.any():
            heights = heights * tally.walks / (other.walks if isinstance(other, Tally) else 1)
        label = _summary(name, other) if isinstance(other, Tally) else name
        across = list(range(1, len(heights) + 1))
        layers.append(Layer("outline", across, heights.tolist(), colour, label))
    tallest = max(max(layer.y) for layer in layers)
    # On a large board no walk may get near the end, and the bars would huddle in a corner.
    longest = max(max(compress(layer.x, layer.y), default=0) for layer in layers)
    right = min(area, max(144, 100 * ceil(max(longest, guess or 0) / 100)))

    if tally.walks:
        layers.append(Layer("pin", [tally.mean], [0.98], "ink", f"mean {tally.mean:.1f}"))
        if not tally.tours:
            layers.append(Layer("pin", [tally.best], [0.71], "grey", f"best {tally.best}"))
    if right == area:
        layers.append(Layer("pin", [area], [0.89], "green", f"tours: {tally.tours:,}"))
    if guess is not None:
        layers.append(Layer("pin", [float(guess)], [0.8], "purple", "your guess"))

    walks = f"{tally.walks:,} walks" if tally.walks != 1 else "1 walk"
    patient = "" if tally.patience is None else f", patience {tally.patience:,}"
    return Chart(
        f"{walks} on {tally.board}{patient}",
        f"Histogram of squares reached. {tally!r}." if tally.walks else "An empty histogram.",
        layers,
        (0, 1.01 * right + 0.6),
        (0.5, max(12, (2 * tallest) ** ROOM / 2)) if log else (0, max(5, ROOM * tallest)),
        "squares reached",
        "walks",
        log,
        _picks(tally, [(name, other) for name, other in others if isinstance(other, Tally)]),
    )


def _summary(name: str, tally: Tally) -> str:
    if not tally.walks:
        return name
    return f"{name}: mean {tally.mean:.1f}, best {tally.best}, full tours {tally.tours:,}"


def _picks(tally: Tally, others: list[tuple[str, Tally]]) -> list[tuple[int, str]]:
    """A line about each length that some walk reached."""
    picks = []
    others = [(name, other) for name, other in others if other.board == tally.board]
    for place in np.flatnonzero(sum((t.count_array for _, t in others), tally.count_array)):
        parts = [f"Walks of length {place + 1}: {tally.count_array[place]:,}."]
        if tally.patience is not None:
            parts.append(f"Gave up: {tally.gave_up_array[place]:,}.")
        parts += [f"{name}: {t.count_array[place]:,} of {t.walks:,}." for name, t in others]
        picks.append((int(place) + 1, " ".join(parts)))
    return picks
