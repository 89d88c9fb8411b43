"""Checks for lesson 9."""

from collections.abc import Callable
from functools import partial
from math import comb, pi, sqrt
from numbers import Real
from pathlib import Path
from typing import Any

import numpy as np

from knightlib.course.checks import curves
from knightlib.course.checks.calls import Call, Wrong, in_case, short
from knightlib.course.checks.figures.drawn import Drawn, Point
from knightlib.course.checks.functions import fixed_seed, has_loop
from knightlib.course.checks.histograms import (
    filled_bars,
    must_count,
    must_draw_once,
    must_have_bars,
)
from knightlib.course.checks.kinds import choice, predict_number
from knightlib.course.checks.labels import DISTANCE, HOW_MANY, STEPS, Meaning, must_be_labelled
from knightlib.course.checks.pictures import DrawingCall, Test, are_close, best_of, charts_given
from knightlib.course.checks.registry import exercise
from knightlib.course.checks.sliders import Controls, Move
from knightlib.course.checks.tables import numbers_under, table_from
from knightlib.support.translation import later, tr

MEASURED = Meaning(later("your results"), later("measur|simul|experiment|trial|result|data"))
THEORY = Meaning(later("the theory"), later("theor|formula|calcul|predict|exact"))
LUCK = 5.5  # standard errors. Chance alone does not go this far
LEAST_SAVED = 0.95  # a whole figure comes to 0.98 or more, and one with no labels to about 0.8
PICTURE, TABLE = Path("city.png"), Path("city.csv")


def _mean_and_spread(steps: int) -> tuple[float, float]:
    """The exact mean and standard deviation of the distance."""
    ways = sum(comb(steps, heads) * abs(2 * heads - steps) for heads in range(steps + 1))
    mean = ways / 2**steps
    return mean, sqrt(steps - mean**2)


def _must_be_distances(distances: Any, steps: int, answer: Any) -> None:
    if min(distances) < 0:
        message = tr(
            "{value} is not a distance. abs({value}) removes the minus sign.",
            value=short(min(distances)),
        )
        raise Wrong(message)
    for distance in distances:
        if distance > steps or (steps - distance) % 2:
            message = tr(
                "No walk of {steps} steps ends at a distance of {value}. "
                "Start at 0, and add -1 or 1 exactly that many times.",
                steps=steps,
                value=short(distance),
            )
            raise Wrong(message)
    if set(distances) == {steps}:
        raise Wrong(tr("Every step leads away from home. Take abs only of the last position."))
    if len(set(distances)) == 1:
        why = fixed_seed(answer) or tr("Toss the coin again for every step of every trial.")
        raise Wrong(tr("They are all the same.") + " " + why)
    mean, spread = _mean_and_spread(steps)
    if abs(np.mean(distances) - mean) > LUCK * spread / sqrt(len(distances)):
        message = tr(
            "After {steps} steps your distances average {mean:.1f}, which a fair coin would not "
            "give. Each step is -1 or 1 with equal chances, and only the last position counts.",
            steps=steps,
            mean=np.mean(distances),
        )
        raise Wrong(message)


@exercise(
    "one-trial",
    later("one trial"),
    later("Begin with position = 0. Then loop `steps` times."),
    later(
        "In the loop, add random.choice([-1, 1]) to the position. After it, return abs(position)."
    ),
)
def one_trial(function: Any) -> str:
    for steps in 5, 30:
        calls = [Call(function, steps) for _ in range(500)]
        for call in calls:
            if not isinstance(call.result, Real):
                raise call.wrong(tr("It should return one number: the distance."))
        _must_be_distances([call.result for call in calls], steps, function)
    return tr("One trial is all that an experiment needs. The rest is repeating it.")


def _must_show_a_shape(drawn: Drawn) -> None:
    if len(drawn.bars) < 4:
        raise Wrong(tr("It has too few bars to show a shape. Use bins=range(0, 61, 2)."))


@exercise(
    "many-trials",
    later("many trials"),
    later("It is like your experiment of lesson 2: a list, a loop, and then the picture."),
    later("plt.hist(distances, bins=range(0, 61, 2)) gives each distance its own bar."),
)
def many_trials(function: Any) -> str:
    must_draw_once(DrawingCall(function, 10, 5), 5)
    for steps, trials in (10, 200), (80, 300):
        call = DrawingCall(function, steps, trials)
        call.must_return("distances")
        call.must_be_numbers(trials)
        with in_case(tr("The check called {call}.", call=call)):
            _must_be_distances(call.result, steps, function)
        call.must_draw(
            tr("The distances are right. Now draw them, with plt.hist."),
            must_have_bars,
            _must_show_a_shape,
            partial(must_count, values=call.result),
            partial(must_be_labelled, x=DISTANCE, y=HOW_MANY),
        )
    return tr("The same three steps work for any problem: one trial, many, and a picture.")


def _on_a_line(steps: float) -> float:
    return sqrt(2 * steps / pi)


def _in_a_city(steps: float) -> float:
    return sqrt(pi * max(steps, 0)) / 2


def _must_have_theory(drawn: Drawn, points: list[Point], theory: Callable[[float], float]) -> None:
    names, misses = [], []
    for curve, name in curves.series_of(drawn):
        if len(curve) > 1 and curve[0][0] >= 0 and not are_close(curve, points, 0.0051):
            off = [(x, y) for x, y in curve if not are_close(y, theory(x), 0.05)]
            misses += off[-1:]
            names += [] if off else [name]
    if not names and not misses:
        raise Wrong(tr("No curve follows the theory. Add it with plt.plot, on the same chart."))
    if not names:
        steps, found = misses[0]
        message = tr(
            "No curve follows the theory. It gives {true:.3g} after {steps:g} steps, and you have "
            "a curve at {found:.3g}. Check the formula and its brackets.",
            true=theory(steps),
            steps=steps,
            found=found,
        )
        raise Wrong(message)
    curves.must_have_legend(
        curves.names_of(drawn, *zip(*points, strict=True)), names, MEASURED, THEORY
    )


def _must_have_no_histogram(drawn: Drawn) -> None:
    if len(drawn.bars) > len(drawn.error_bars):
        raise Wrong(tr("Histograms are on the same chart. Collect the distances without drawing."))


@exercise(
    "own-sweep",
    later("a sweep"),
    later(
        "For each number of steps, make a list of distances. Keep its mean and its standard error."
    ),
    later("Lesson 4's size_table and plot_both do the same for the knight."),
    later("The theory's values are np.sqrt(2 * np.array(step_counts) / np.pi)."),
)
def own_sweep(function: Any) -> str:
    for step_counts, trials in ([10, 40, 90], 400), ([20, 60], 100):
        call = DrawingCall(function, step_counts, trials)
        _, columns = table_from(call, step_counts)
        _, means, errors = numbers_under(call, columns, "steps", "mean", "error")
        for steps, mean, error in zip(step_counts, means, errors, strict=True):
            _must_be_an_estimate(call, steps, trials, mean, error)
        points = list(zip(map(float, step_counts), means, strict=True))
        call.must_draw(
            tr("The table is right. Now draw it, with plt.errorbar."),
            curves.must_have_points,
            partial(curves.must_show_with_errors, xs=step_counts, ys=means, errors=errors),
            _must_have_no_histogram,
            partial(_must_have_theory, points=points, theory=_on_a_line),
            partial(must_be_labelled, x=STEPS, y=DISTANCE),
        )
    return tr("The error bars let a reader judge whether the theory fits.")


def _must_be_an_estimate(call: Call, steps: int, trials: int, mean: float, error: float) -> None:
    true_mean, spread = _mean_and_spread(steps)
    true_error = spread / sqrt(trials)
    if abs(mean - true_mean) > LUCK * true_error:
        why = tr(
            "{mean:.3g} is not the mean distance after {steps} steps. "
            "Start a new list of distances for each number of steps.",
            mean=mean,
            steps=steps,
        )
        raise call.wrong(why)
    if not 0.55 * true_error < error < 1.55 * true_error:
        why = tr(
            "{error:.3g} is not the standard error of {trials} trials of {steps} steps. "
            "Divide their standard deviation by the square root of trials.",
            error=error,
            trials=trials,
            steps=steps,
        )
        raise call.wrong(why)


@exercise(
    "steps-slider",
    later("a slider"),
    later("Write a function of steps alone. It calls distance_histogram, and returns nothing."),
    later("Then keep what interact returns: slider = interact(your_function, steps=(10, 200))."),
)
def steps_slider(answer: Any) -> str:
    controls = Controls(answer)
    named = [slider for slider in controls.sliders if STEPS.is_named_in(slider.description)]
    slider = next(iter(named + controls.sliders), None)
    if slider is None or not 1 <= slider.min <= 10 or slider.max < 200:
        raise Wrong(tr("It needs a slider of whole numbers, from 10 to 200."))
    with controls.put_back([slider]):
        Move(controls, {slider: 100})
        for steps in 10, 200:
            move = Move(controls, {slider: steps})
            move.must_draw(
                tr("{call} draws nothing. Draw the histogram in that function.", call=move),
                must_have_bars,
                partial(_must_suit, steps=steps),
                partial(must_be_labelled, x=DISTANCE, y=HOW_MANY),
            )
    return tr("Now you can ask the experiment a new question in a second.")


def _must_suit(drawn: Drawn, steps: int) -> None:
    bars, (mean, spread) = filled_bars(drawn), _mean_and_spread(steps)
    left, right, heights = np.array(bars or [(0, 0, 1)]).T
    if not any(heights % 1) and not 475 <= heights.sum() <= 500:  # the bins may miss a few
        raise Wrong(tr("The bars add up to {total:g} trials, and not 500.", total=heights.sum()))
    if abs(np.average(left, weights=heights) - mean) > 0.3 * spread + max(right - left):
        raise Wrong(
            tr("That is not the histogram of the distances after {steps} steps.", steps=steps)
        )


@exercise(
    "city-walk",
    later("on your own"),
    later("Follow the routine: one trial, many trials, a table, and the picture."),
    later("Keep x and y. Each step adds one of (1, 0), (-1, 0), (0, 1) and (0, -1) to them."),
    later("Save the figure after its labels and its legend, and before any plt.show()."),
)
def city_walk(answer: Any) -> str:
    charts = charts_given(answer)
    if charts is None:
        raise Wrong(tr("Keep what your drawing call returns: plot = plt.errorbar(...)."))
    tests: list[Test] = [
        curves.must_have_points,
        _measured,
        _must_have_no_histogram,
        _must_measure_the_city,
        lambda drawn: _must_have_theory(drawn, _measured(drawn), _in_a_city),
        partial(must_be_labelled, x=STEPS, y=DISTANCE),
    ]
    if fault := best_of(charts, tests)[1]:
        raise fault
    _must_be_saved(answer)
    return tr("That is a whole experiment. Open {name} to see what you saved.", name=PICTURE)


def _measured(drawn: Drawn) -> list[Point]:
    """The points that have error bars."""
    series = [points for points, _ in curves.series_of(drawn) if len(points) >= 4]
    if measured := [points for points in series if curves.has_error_bars(drawn, points)]:
        return curves.nearest_to(_in_a_city, measured)
    raise Wrong(tr("It needs at least four points, each with its error bar."))


def _must_measure_the_city(drawn: Drawn) -> None:
    for steps, mean in _measured(drawn):
        error, true_mean = curves.error_at(drawn, steps, mean), _in_a_city(steps)
        spread = 0.52 * true_mean
        if not spread / sqrt(10_000) / 1.5 < error < 1.5 * spread / sqrt(200):
            message = tr(
                "The error bar at {x:g} is not the standard error of 200 to 10,000 trials.", x=steps
            )
            raise Wrong(message)
        if abs(mean - true_mean) > LUCK * error + 0.01 * true_mean:
            message = tr(
                "{mean:.3g} is not the mean distance after {steps:g} steps in the city. "
                "Each step changes either x or y, and the distance is np.sqrt(x**2 + y**2).",
                mean=mean,
                steps=steps,
            )
            raise Wrong(message)


def _must_be_saved(plot: Any) -> None:
    from knightlib.course.checks.figures.saved import share_saved  # it loads matplotlib

    for path, call in (PICTURE, "plt.savefig"), (TABLE, "table.to_csv"):
        if not path.exists():
            message = tr(
                'The picture is right, but there is no file {name}. Add {call}("{name}").',
                name=path,
                call=call,
            )
            raise Wrong(message)
    share = share_saved(plot, PICTURE)
    if share == 0:
        raise Wrong(tr("{name} is blank. Save the figure before plt.show().", name=PICTURE))
    if share < LEAST_SAVED:
        message = tr(
            "{name} lacks a part of your figure. Save it after its labels and its legend, "
            'with plt.savefig("{name}", bbox_inches="tight").',
            name=PICTURE,
        )
        raise Wrong(message)


@exercise(
    "array-trials",
    later("all the trials at once"),
    later("Begin with rng = np.random.default_rng(). The size of the tosses is (trials, steps)."),
    later("The sum of a row is where that walker ends. np.abs works on a whole array."),
)
def array_trials(function: Any) -> str:
    for steps, trials in (5, 700), (30, 500):
        call = Call(function, steps, trials)
        call.must_be_numbers(trials, tr("With axis=1, .sum adds up each row."))
        with in_case(tr("The check called {call}.", call=call)):
            _must_be_distances(call.result, steps, function)
    if has_loop(function):
        raise Wrong(tr("The distances are right, but they come from a loop. Use one array."))
    return tr("NumPy does the looping, in code that is far quicker than Python's.")


choice(
    "four-times",
    [
        later("The standard error has the square root of the trials in it, so that is too few."),
        later("The standard error is divided by the square root of 4, which is 2."),
        later("That would make it a quarter of what it was."),
    ],
    right=2,
)
predict_number(
    "distance-prediction",
    later("prediction: how far from home"),
    {
        3: later("The position does average 0, but the distance is never below 0."),
        15: later("That is close."),
        100: later("That is high. Most steps are undone by others."),
    },
    finding=later("After 100 steps, the mean distance is only about 8."),
)
