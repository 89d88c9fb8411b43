"""Judge a student's own estimate by its standard error, so that honest work hardly ever fails."""

from collections.abc import Mapping
from functools import partial
from math import hypot, sqrt
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from knightlib.course.checks import curves, labels
from knightlib.course.checks.calls import Wrong, short
from knightlib.course.checks.figures.drawn import Drawn
from knightlib.course.homework.records import FORMAT, Record, judge_plot
from knightlib.support.translation import later, tr

PRECISION = 0.1  # the largest standard error that the questions allow
TOLERANCE = 0.45  # four standard errors of the gap between such a mean and the key's
KEY_WALKS = 100_000
WALKS_PER_POINT = 1000  # the fewest that the question about the plot allows
MOST_PER_POINT = 100_000  # with no such limit, an error bar could never be called too short
WIDTH = labels.Meaning(later("the number of columns"), later("col|width|wide|size|board"))


def estimate_of(lengths: NDArray[np.int64]) -> list[float]:
    return [float(lengths.mean()), float(lengths.std()) / sqrt(len(lengths)), len(lengths)]


def compare_estimates(given: Any, key: list[float]) -> None:
    is_three = isinstance(given, list) and len(given) == 3
    if not is_three or not all(isinstance(n, Real) and 0 < float(n) < 1e15 for n in given):
        raise Wrong(tr("Answer with [mean, error, walks], and not {value}.", value=short(given)))
    mean, error, walks = given
    if abs(mean - key[0]) > max(TOLERANCE, 4 * key[1] * sqrt(key[2] / walks)):
        raise Wrong(tr("{mean:.4g} is not the mean for your settings.", mean=mean))
    true_error = key[1] * sqrt(key[2] / walks)
    if abs(error - true_error) > 0.15 * true_error + 0.005:
        message = tr(
            "{error:.3g} is not the standard error of {walks:,.0f} walks.", error=error, walks=walks
        )
        raise Wrong(message)
    if error > 1.05 * PRECISION or abs(mean - key[0]) > TOLERANCE:
        raise Wrong(tr("That is not yet precise enough. Make more walks."))


def sweep_key(lengths: Mapping[int, NDArray[np.int64]]) -> Record:
    """Its error bars are those of the fewest walks allowed."""
    points = [(width, float(each.mean())) for width, each in lengths.items()]
    errors = [float(each.std()) / sqrt(WALKS_PER_POINT) for each in lengths.values()]
    bars = [(x, y - error, y + error) for (x, y), error in zip(points, errors, strict=True)]
    drawn = {"x_label": "columns", "y_label": "mean length", "error_bars": bars}
    return {"plot": drawn | {"curves": [points], "names": [""]}} | FORMAT


def judge_sweep(given: list[Record], key: Record) -> tuple[Record, Wrong | None]:
    must_fit = partial(_must_fit, true=Drawn(**key["plot"]))
    must_be_labelled = partial(labels.must_be_labelled, x=WIDTH, y=labels.MEAN_LENGTH)
    return judge_plot(given, [curves.must_have_points, must_fit, must_be_labelled])


def _must_fit(drawn: Drawn, true: Drawn) -> None:
    widths = [x for x, _ in true.curves[0]]
    series = [points for points, _ in curves.series_of(drawn) if [x for x, _ in points] == widths]
    if not series:
        raise Wrong(tr("It needs one point for each of work.widths, with those along x."))
    measured = [points for points in series if curves.has_error_bars(drawn, points)]
    answer = curves.nearest_to(dict(true.curves[0]).__getitem__, measured or series)
    for (width, mean), (_, low, high) in zip(answer, true.error_bars, strict=True):
        error, largest = curves.error_at(drawn, width, mean), (high - low) / 2
        smallest = largest * sqrt(WALKS_PER_POINT / MOST_PER_POINT)
        if not smallest / 1.25 < error < 1.25 * largest:
            message = tr(
                "The error bar at {x:g} is not the standard error of {fewest:,} to {most:,} walks.",
                x=width,
                fewest=WALKS_PER_POINT,
                most=MOST_PER_POINT,
            )
            raise Wrong(message)
        # The key has twenty times the fewest walks.
        if abs(mean - (low + high) / 2) > 4.5 * hypot(error, largest / sqrt(20)):
            raise Wrong(tr("The point at {x:g} is not the mean for your settings.", x=width))
