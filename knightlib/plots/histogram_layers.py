"""What is on a histogram of squares reached."""

from collections.abc import Sequence
from itertools import compress
from math import ceil

import numpy as np
from numpy.typing import ArrayLike

from knightlib.experiments.tally import Tally
from knightlib.plots.chart_layers import Chart, Colour, Layer
from knightlib.support.translation import tr, tr_plural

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
        label = _summary(tr("From {start}", start=tally.start), tally)
        layers = [Layer("bars", lengths, counts, "blue", label)]
    else:
        stuck = tally.walks - sum(early) - tally.tours
        layers = [
            Layer("bars", lengths, early, "orange", tr("Gave up: {walks:,}", walks=sum(early))),
            Layer("bars", lengths, counts, "blue", tr("Stuck: {walks:,}", walks=stuck), y2=early),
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
        label = tr("mean {mean:.1f}", mean=tally.mean)
        layers.append(Layer("pin", [tally.mean], [0.98], "ink", label))
        if not tally.tours:
            label = tr("best {best}", best=tally.best)
            layers.append(Layer("pin", [tally.best], [0.71], "grey", label))
    if right == area:
        label = tr("tours: {tours:,}", tours=tally.tours)
        layers.append(Layer("pin", [area], [0.89], "green", label))
    if guess is not None:
        layers.append(Layer("pin", [float(guess)], [0.8], "purple", tr("your guess")))

    if tally.walks:
        description = tr("Histogram of squares reached. {tally!r}.", tally=tally)
    else:
        description = tr("An empty histogram.")
    return Chart(
        _title(tally),
        description,
        layers,
        (0, 1.01 * right + 0.6),
        (0.5, max(12, (2 * tallest) ** ROOM / 2)) if log else (0, max(5, ROOM * tallest)),
        tr("squares reached"),
        tr("walks"),
        log,
        _picks(tally, [(name, other) for name, other in others if isinstance(other, Tally)]),
    )


def _title(tally: Tally) -> str:
    if tally.patience is None:
        return tr_plural(
            "{count:,} walk on {board}",
            "{count:,} walks on {board}",
            tally.walks,
            board=tally.board,
        )
    return tr_plural(
        "{count:,} walk on {board}, patience {patience:,}",
        "{count:,} walks on {board}, patience {patience:,}",
        tally.walks,
        board=tally.board,
        patience=tally.patience,
    )


def _summary(name: str, tally: Tally) -> str:
    if not tally.walks:
        return name
    return tr(
        "{name}: mean {mean:.1f}, best {best}, full tours {tours:,}",
        name=name,
        mean=tally.mean,
        best=tally.best,
        tours=tally.tours,
    )


def _picks(tally: Tally, others: list[tuple[str, Tally]]) -> list[tuple[int, str]]:
    """A line about each length that some walk reached."""
    picks = []
    others = [(name, other) for name, other in others if other.board == tally.board]
    for place in np.flatnonzero(sum((t.count_array for _, t in others), tally.count_array)):
        length, walks = int(place) + 1, tally.count_array[place]
        parts = [tr("Walks of length {length}: {walks:,}.", length=length, walks=walks)]
        if tally.patience is not None:
            parts.append(tr("Gave up: {walks:,}.", walks=tally.gave_up_array[place]))
        for name, other in others:
            some = other.count_array[place]
            parts.append(tr("{name}: {some:,} of {all:,}.", name=name, some=some, all=other.walks))
        picks.append((length, " ".join(parts)))
    return picks
