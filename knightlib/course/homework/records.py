"""The homework's plots and tables.

Each is first turned into a record of plain values. The notebook saves that record, so that marking
can judge it again without running any code.
"""

from collections.abc import Callable
from dataclasses import asdict, replace
from functools import partial
from typing import Any, TypeAlias

import numpy as np

from knightlib.course.checks import histograms, labels, maps
from knightlib.course.checks.calls import Wrong, short
from knightlib.course.checks.figures.drawn import Bar, Drawn
from knightlib.course.checks.labels import Meaning
from knightlib.course.checks.pictures import Test, are_close, best_of, charts_given
from knightlib.course.checks.tables import columns_of, must_have_headings, sorted_by
from knightlib.experiments.tally import Tally
from knightlib.support.translation import ENGLISH, later, speaking, tr

Record: TypeAlias = dict[str, Any]  # {"plot": ...} or {"table": ...}
# From an answer's records and the key's, to the record that is judged and its fault.
Judge: TypeAlias = Callable[[list[Record], Record], tuple[Record, Wrong | None]]

# A record without this was saved by release 1.2. It was not held to the wording of its labels and
# headings, nor to the number of walks, and it keeps the grade that it got.
FORMAT = {"format": 2}
LEEWAY = 0.03  # between two running totals of shares. 10,000 walks are always closer than this
FEWEST_WALKS = 10_000
MOST_POINTS = 500  # in a saved curve
FIXED = Meaning(later("the fixed table's lengths"), later("fix|static|empty"))
UPDATED = Meaning(later("Warnsdorff's lengths"), later("war|updat|onward"))


def records_of(answer: Any) -> list[Record]:
    """A record of a table, or one for each chart of a figure."""
    if isinstance(answer, dict) and answer.keys() - FORMAT.keys() in ({"plot"}, {"table"}):
        return [answer]
    if hasattr(answer, "reset_index"):
        columns = columns_of(answer).items()
        return [
            {"table": {_plain(name): list(map(_plain, cells)) for name, cells in columns}} | FORMAT
        ]
    if charts := charts_given(answer):
        return [{"plot": _saved(drawn)} | FORMAT for drawn in charts]
    message = tr(
        "{value} is not a plot or a table. Read how the question asks for it.", value=short(answer)
    )
    raise Wrong(message)


def _saved(drawn: Drawn) -> dict[str, Any]:
    thinned = [points[:: 1 + len(points) // MOST_POINTS] for points in drawn.curves]
    return asdict(drawn) | {"curves": thinned}


def _plain(value: object) -> object:
    """What Python can write down and read back, the same in every language."""
    if isinstance(value, int | float) and np.isfinite(value):
        return value
    with speaking(ENGLISH):
        return str(value)


def judge_plot(given: list[Record], tests: list[Test]) -> tuple[Record, Wrong | None]:
    """The chart that best answers the question, and its fault if it has one."""
    if "plot" not in given[0]:
        return given[0], Wrong(tr("That is a table, and the question asks for a plot."))
    place, fault = best_of([Drawn(**record["plot"]) for record in given], tests)
    return given[place], fault


def histogram_key(tally: Tally) -> Record:
    bars = [(n, n + 1, count) for n, count in enumerate(tally.count_array.tolist(), 1) if count]
    return {"plot": {"x_label": "squares reached", "y_label": "walks", "bars": bars}} | FORMAT


def judge_histogram(given: list[Record], key: Record) -> tuple[Record, Wrong | None]:
    has_bars = histograms.must_have_bars
    has_shape = partial(_must_have_shape, true_bars=key["plot"]["bars"])
    if "format" not in given[0]:
        return judge_plot(given, [has_bars, has_shape, labels.must_have_labels])
    tests: list[Test] = [
        has_bars,
        partial(_must_span_the_lengths, true_bars=key["plot"]["bars"]),
        _must_have_enough_walks,
        has_shape,
        partial(labels.must_be_labelled, x=labels.LENGTH, y=labels.HOW_MANY),
    ]
    return judge_plot(given, tests)


def _must_span_the_lengths(drawn: Drawn, true_bars: list[Bar]) -> None:
    """Bins that leave walks out would otherwise be taken for too few walks."""
    if len(histograms.filled_bars(drawn)) == 1:
        return  # it is of one number, which a later test explains
    first, last = min(drawn.bars)[0], max(drawn.bars)[1]
    lengths, _, counts = np.array(true_bars).T
    is_left_out = (lengths < first) | (lengths > last)
    if counts[is_left_out].sum() > LEEWAY * counts.sum():
        message = tr(
            "The bars go only from {first:g} to {last:g}. "
            "Many walks for your board and start have other lengths. Check the board and the bins.",
            first=first,
            last=last,
        )
        raise Wrong(message)


def _must_have_enough_walks(drawn: Drawn) -> None:
    """Shares show the number of walks too: it is what turns them all into whole numbers."""
    heights = np.array([height for _, _, height in histograms.filled_bars(drawn)])
    if histograms.why_too_few(drawn, FEWEST_WALKS // 50):
        return  # it is not of the walks at all, which the next test explains
    walks = np.arange(1, FEWEST_WALKS)
    counts = np.outer(walks, heights / heights.sum())
    fitting = walks[np.all(abs(counts - counts.round()) < 1e-5, axis=1)]
    if len(heights) > 10 and len(fitting):
        message = tr(
            "It shows {walks:,} walks, and the question asks for at least {fewest:,}.",
            walks=fitting[0],
            fewest=FEWEST_WALKS,
        )
        raise Wrong(message)


def _must_have_shape(drawn: Drawn, true_bars: list[Bar]) -> None:
    histograms.must_be_in_order(drawn)
    bars, longest = histograms.filled_bars(drawn), histograms.length_of(true_bars[-1])
    if why := histograms.why_too_few(drawn, FEWEST_WALKS // 50):
        raise Wrong(why)
    if any(right - left > 1.001 for left, right, _ in bars):
        raise Wrong(tr("The bins merge lengths. Give each length a bar of its own."))
    histograms.must_have_even_bins(drawn)

    def shares_up_to_each_length(bars: list[Bar]) -> Any:
        lengths = np.clip([histograms.length_of(bar) for bar in bars], 0, longest)
        heights = np.bincount(lengths, [height for _, _, height in bars], longest + 1)
        return heights.cumsum() / heights.sum()

    gaps = shares_up_to_each_length(bars) - shares_up_to_each_length(true_bars)
    if abs(gaps).max() > LEEWAY:
        raise Wrong(tr("That is not the histogram of all the walks for your board and start."))


def judge_rules_table(given: list[Record], key: Record) -> tuple[Record, Wrong | None]:
    try:
        _must_compare_rules(given[0], key)
    except Wrong as wrong:
        return given[0], wrong
    return given[0], None


def _must_compare_rules(given: Record, key: Record) -> None:
    if "table" not in given:
        raise Wrong(tr("That is a plot, and the question asks for a table."))
    starts, fixed, updated = key["table"].values()
    _, columns = sorted_by(given["table"], starts) or (None, {})
    holders = []
    for heading, wanted in key["table"].items():
        holders.append([name for name, cells in columns.items() if are_close(cells, wanted)])
        if not holders[-1]:
            message = tr(
                'No column holds the right values of "{heading}" for your settings.',
                heading=tr(heading),
            )
            raise Wrong(message)
    must_have_headings(columns)
    if "format" in given and fixed != updated:
        labels.must_be_headed(holders[1][0], holders[2][0], FIXED, UPDATED)


def map_key(lengths: Any) -> Record:
    drawn = {"x_label": "column", "y_label": "row", "has_colour_bar": True}
    return {"plot": drawn | {"cells": lengths.tolist()}} | FORMAT


def judge_map(given: list[Record], key: Record) -> tuple[Record, Wrong | None]:
    tests = maps.map_tests(key["plot"]["cells"])
    if "format" not in given[0]:
        tests[-1] = lambda drawn: maps.must_be_explained(_with_plain_labels(drawn))
    return judge_plot(given, tests)


def _with_plain_labels(drawn: Drawn) -> Drawn:
    """Release 1.2 took any two labels on a map, unless both were the wrong way round."""
    if labels.ROW.is_named_in(drawn.x_label) and labels.COLUMN.is_named_in(drawn.y_label):
        return drawn
    return replace(drawn, x_label=drawn.x_label and "column", y_label=drawn.y_label and "row")
