"""The homework's plots and tables.

Each is first turned into a record of plain values. The notebook saves that record, so that marking
can judge it again without running any code.
"""

from dataclasses import asdict
from typing import Any, TypeAlias

import numpy as np

from knightlib.course.checks.calls import Wrong, short
from knightlib.course.checks.figures.drawn import Drawn
from knightlib.course.checks.histograms import (
    COUNTS,
    filled_bars,
    is_of_counts,
    length_of,
    must_have_even_bins,
)
from knightlib.course.checks.pictures import are_close, must_be_labelled, must_be_map
from knightlib.course.checks.tables import columns_of, must_have_headings
from knightlib.experiments.tally import Tally
from knightlib.support.translation import ENGLISH, speaking, tr

Record: TypeAlias = dict[str, Any]  # {"plot": ...} or {"table": ...}

LEEWAY = 0.03  # between two running totals of shares. 10,000 walks are always closer than this


def record_of(answer: Any) -> Record:
    if isinstance(answer, dict) and list(answer) in (["plot"], ["table"]):
        return answer
    if hasattr(answer, "reset_index"):
        return {"table": {_plain(k): list(map(_plain, v)) for k, v in columns_of(answer).items()}}
    from knightlib.course.checks.figures.reading import (  # marking needs no matplotlib
        figure_of,
        read_figure,
    )

    figure = figure_of(answer)
    if figure is None:
        raise Wrong(
            tr(
                "{value} is not a plot or a table. Read how the question asks for it.",
                value=short(answer),
            )
        )
    drawn = read_figure(figure)
    if drawn is None:
        raise Wrong(
            tr(
                "That figure is empty. After plt.show(), matplotlib starts a new one. "
                "So give the check what your drawing call returned, as the question shows."
            )
        )
    record: dict[str, Any] = asdict(drawn) | {"curves": []}
    record["cells"] = np.nan_to_num(drawn.cells).tolist()
    return {"plot": record}


def _plain(value: object) -> object:
    """What Python can write down and read back, the same in every language."""
    if isinstance(value, int | float) and np.isfinite(value):
        return value
    with speaking(ENGLISH):
        return str(value)


def _plot(record: Record) -> Drawn:
    if "plot" not in record:
        raise Wrong(tr("That is a table, and the question asks for a plot."))
    return Drawn(**record["plot"])


def histogram_key(tally: Tally) -> Record:
    bars = [(n, n + 1, count) for n, count in enumerate(tally.count_array.tolist(), 1) if count]
    return {"plot": {"x_label": "squares reached", "y_label": "walks", "bars": bars}}


def compare_histograms(given: Record, key: Record) -> None:
    drawn, true_bars = _plot(given), _plot(key).bars
    bars, longest = filled_bars(drawn), length_of(true_bars[-1])
    if is_of_counts(drawn, 2 * longest):
        raise Wrong(tr(COUNTS, total=sum(height for _, _, height in bars)))
    if any(right - left > 1.001 for left, right, _ in bars):
        raise Wrong(tr("The bins merge lengths. Give each length a bar of its own."))
    must_have_even_bins(drawn)

    def shares_up_to_each_length(bars: list[Any]) -> Any:
        lengths = np.clip([length_of(bar) for bar in bars], 0, longest)
        heights = np.bincount(lengths, [height for _, _, height in bars], longest + 1)
        return heights.cumsum() / heights.sum()

    gaps = shares_up_to_each_length(bars) - shares_up_to_each_length(true_bars)
    if abs(gaps).max() > LEEWAY:
        raise Wrong(tr("That is not the histogram for your settings, or it has too few walks."))
    must_be_labelled(drawn)


def compare_tables(given: Record, key: Record) -> None:
    if "table" not in given:
        raise Wrong(tr("That is a plot, and the question asks for a table."))
    columns = given["table"]
    for heading, wanted in key["table"].items():
        if not any(are_close(column, wanted) for column in columns.values()):
            raise Wrong(
                tr(
                    'No column holds the right values of "{heading}" for your settings.',
                    heading=tr(heading),
                )
            )
    must_have_headings(columns)


def map_key(lengths: Any) -> Record:
    labels = {"x_label": "column", "y_label": "row", "has_colour_bar": True}
    return {"plot": labels | {"cells": lengths.tolist()}}


def compare_maps(given: Record, key: Record) -> None:
    must_be_map(_plot(given), _plot(key).cells)
