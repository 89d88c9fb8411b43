"""What the room's three faces show. No text comes from a student's line."""

from collections import Counter
from dataclasses import replace
from html import escape
from math import ceil, sqrt

import numpy as np

from knightlib.course.checks.registry import Exercise
from knightlib.course.room.gathering import Runs, Standing, spread_of
from knightlib.experiments.tally import Tally
from knightlib.plots.chart_layers import Chart, Layer
from knightlib.plots.histogram_layers import histogram_chart
from knightlib.support.translation import tr

MOST_ROWS = 6


def guesses_face(prediction: Exercise, guesses: list[float], is_revealed: bool) -> str:
    groups = _options(prediction, guesses) if prediction.options else _ranges(guesses)
    most, rows = max(1, *groups.values()), []
    for label, count in groups.items():
        bar = f'<span class="kl-guessed" style="width: {80 * count / most:.1f}%"></span>'
        rows.append(f"<tr><th>{escape(label)}</th><td>{bar} {count}</td></tr>")
    truth = f'<p class="kl-truth">{escape(tr(prediction.finding))}</p>' if is_revealed else ""
    return f"<table>{''.join(rows)}</table>{truth}"


def _options(prediction: Exercise, guesses: list[float]) -> dict[str, int]:
    numbers = range(1, prediction.options + 1)
    return {tr("Option {number}", number=number): guesses.count(number) for number in numbers}


def _ranges(guesses: list[float]) -> dict[str, int]:
    """Each guess by itself if there are few, and otherwise in equal ranges."""
    counts = Counter(guesses)
    if len(counts) <= MOST_ROWS:
        return {f"{guess:g}": counts[guess] for guess in sorted(counts)}
    # A few wild guesses must not squeeze all the others into one range.
    low, high = int(min(guesses)), np.quantile(guesses, 0.9)
    width = max(1, ceil((high + 1 - low) / (MOST_ROWS - 1)))
    places = Counter(min(int(guess - low) // width, MOST_ROWS - 1) for guess in guesses)
    groups = {}
    for place in range(max(places) + 1):
        first = low + place * width
        label = f"{first}–{first + width - 1}" if width > 1 else str(first)
        groups[f"{first}+" if place == MOST_ROWS - 1 else label] = places[place]
    return groups


def progress_face(standings: list[Standing]) -> str:
    """The exercises that somebody has tried."""
    key = tr("✓ right   ✗ wrong   ○ not there yet")
    rows = [f'<p class="kl-key">{escape(key)}</p>']
    for standing in (each for each in standings if each.right or each.wrong):
        parts = [
            ("right", "✓", standing.right),
            ("wrong", "✗", standing.wrong),
            ("not-yet", "○", standing.not_yet),
        ]
        bar = "".join(
            f'<span class="kl-{kind}" style="flex: {count}">{symbol} {count}</span>'
            for kind, symbol, count in parts
            if count
        )
        rows.append(
            f'<div class="kl-standing"><b>{escape(standing.name)}</b><div>{bar}</div></div>'
        )
        for words, count in standing.mistakes[:2]:
            rows.append(f'<p class="kl-mistake">{count} × {escape(words)}</p>')
    return "".join(rows)


def histogram_of(runs: Runs) -> Chart:
    nothing = np.zeros(runs.true.board.area, int)
    pooled = runs.pooled() or Tally(nothing, nothing, runs.true.board, runs.true.start)
    chart = histogram_chart(pooled, [(tr("true shape"), runs.true.count_array / runs.true.walks)])
    bars, outline, *_ = chart.layers
    top = 1.25 * max(*bars.y, *outline.y)
    layers = [replace(bars, label=tr("the room")), outline]
    if runs.unfair:
        means = [run.mean for run in runs.unfair]
        layers.append(Layer("dots", means, [0.93 * top] * len(means), "purple", tr("not fair")))
    return replace(chart, layers=layers, y_range=(0, top), picks=())


def means_of(runs: Runs) -> Chart:
    """A dot for each fair run, stacked where they are close."""
    true = runs.true.mean
    error = spread_of(runs.true) / sqrt(np.median([run.walks for run in runs.fair] or [1000]))
    means = sorted(run.mean for run in runs.fair)
    reach = max([1.2, 4 * error, *(1.1 * abs(mean - true) for mean in means)])
    stacks, heights = Counter[int](), []
    for mean in means:
        stacks[column := round(8 * (mean - true) / reach)] += 1
        heights.append(stacks[column])
    layers = [
        Layer("dots", means, heights, "blue"),
        Layer("pin", [true], [0.98], "orange", tr("true mean")),
        Layer("pin", [true - 2 * error, true + 2 * error], [0.6, 0.6], "grey"),
    ]
    title = tr("Each student's mean")
    x_label = tr("grey lines: ± 2 standard errors of {error:.2f}", error=error)
    y_range = 0, 1.3 * max([5, *heights])
    return Chart(title, title, layers, (true - reach, true + reach), y_range, x_label)


def walks_note(runs: Runs) -> str:
    notes = [tr("Runs in the pool: {count}.", count=len(runs.fair))]
    if pooled := runs.pooled():
        error = spread_of(pooled) / sqrt(pooled.walks)
        notes.append(tr("Their mean is {mean:.2f} ± {error:.2f}.", mean=pooled.mean, error=error))
    for count, note in (
        (len(runs.unfair), tr("Left out as not fair: {count}.", count=len(runs.unfair))),
        (runs.repeats, tr("Left out as copies: {count}.", count=runs.repeats)),
        (runs.elsewhere, tr("On another board or start: {count}.", count=runs.elsewhere)),
    ):
        notes += [note] if count else []
    return f'<p class="kl-small">{escape(" ".join(notes))}</p>'
