"""Checks on lines and dots, with their error bars and their legend."""

import re
from collections.abc import Callable, Iterable, Sequence

import numpy as np

from knightlib.course.checks.calls import Wrong, short
from knightlib.course.checks.figures.drawn import Drawn, Point
from knightlib.course.checks.labels import Meaning, are_swapped
from knightlib.course.checks.pictures import are_close
from knightlib.support.translation import tr

TWO_ERRORS = re.compile(r"95 ?%|± ?(2|1\.96)\b|\b2 ?(?:×|SE|s\.e|standard|errores)")


def series_of(drawn: Drawn) -> list[tuple[list[Point], str]]:
    """Each thing that a reader may see as one series, with its name in the legend."""
    series = list(zip(drawn.curves, drawn.names, strict=True))
    for most_points in 1, 2:  # drawn a dot at a time, or a piece of line at a time
        pieces = [(points, name) for points, name in series if len(points) <= most_points]
        joined = {point for points, _ in pieces for point in points}
        series.append((list(joined), next((name for _, name in pieces if name), "")))
    series.append(([((left + right) / 2, height) for left, right, height in drawn.bars], ""))
    return [(sorted(points), name) for points, name in series if points]


def names_of(drawn: Drawn, xs: Iterable[float], ys: Iterable[float]) -> list[str]:
    """The name of each series that has just these points. They may be slightly rounded."""
    wanted = np.array(sorted(zip(xs, ys, strict=True)), dtype=float)
    leeway = np.array([1e-8, min(0.0051, np.ptp(wanted[:, 1]) / 100)])
    return [name for points, name in series_of(drawn) if are_close(points, wanted, leeway)]


def shows(drawn: Drawn, xs: Iterable[float], ys: Iterable[float]) -> bool:
    return bool(names_of(drawn, xs, ys))


def must_have_points(drawn: Drawn) -> None:
    if drawn.has_unseen_dots and not drawn.curves:
        raise Wrong(
            tr(
                "Nothing can be seen, because a line needs at least two points. "
                "Give plt.plot all the points at once, after the loop."
            )
        )
    if not drawn.curves and not drawn.bars:
        raise Wrong(tr("It has no line and no dots. Draw them with plt.plot."))


def errors_at(drawn: Drawn, x: float, y: float) -> list[float]:
    """How far each error bar that is centred on this point reaches from it."""
    centred = [
        bar for bar in drawn.error_bars if are_close([bar[0], sum(bar[1:]) / 2], [x, y], 0.01)
    ]
    return [(high - low) / 2 for _, low, high in centred]


def has_error_bars(drawn: Drawn, points: list[Point]) -> bool:
    return all(errors_at(drawn, x, y) for x, y in points)


def nearest_to(truth: Callable[[float], float], series: list[list[Point]]) -> list[Point]:
    """Of several series on one chart, the one that is meant as the answer."""
    return min(series, key=lambda points: max(abs(y - truth(x)) for x, y in points))


def error_at(drawn: Drawn, x: float, y: float) -> float:
    """The standard error on show. A legend may say that the bars are twice as long."""
    if found := errors_at(drawn, x, y):
        return min(found) / (2 if TWO_ERRORS.search(" ".join(drawn.names)) else 1)
    raise Wrong(
        tr("The point at {x:g} has no error bar. Use plt.errorbar, and give it yerr=.", x=x)
    )


def must_show_with_errors(
    drawn: Drawn, xs: Sequence[float], ys: Sequence[float], errors: Sequence[float]
) -> None:
    if shows(drawn, ys, xs):
        raise Wrong(tr("The axes are swapped. The means go up y."))
    if not shows(drawn, xs, ys):
        raise Wrong(
            tr("It does not show the means {means} at {xs}.", means=short(np.round(ys, 2)), xs=xs)
        )
    for x, y, error in zip(xs, ys, errors, strict=True):
        found = error_at(drawn, x, y)
        if not are_close(found, error, 0.0051):
            message = tr(
                "The error bar at {x:g} reaches {found:.3g} up and down, "
                "but the error in its table is {error:.3g}.",
                x=x,
                found=found,
                error=error,
            )
            raise Wrong(message)


def must_have_legend(first: list[str], second: list[str], one: Meaning, other: Meaning) -> None:
    """`first` and `second` are the names found for the two curves."""
    first_name, second_name = (max(names, key=len) for names in (first, second))
    if not first_name or not second_name:
        raise Wrong(
            tr(
                "A reader cannot tell which curve is which. "
                "Give each one a label=, and then call plt.legend()."
            )
        )
    if first_name == second_name or are_swapped(first_name, second_name, one, other):
        message = tr(
            'The legend has "{first}" for {one}, and "{second}" for {other}. Correct it.',
            first=first_name,
            one=tr(one.name),
            second=second_name,
            other=tr(other.name),
        )
        raise Wrong(message)
