"""Answers to each drawing exercise, put together from independent choices.

The choices are the library's style, the form of the chart, what else is drawn, where show() stands,
the wording of the labels, and one planted mistake or none. They imply the verdict.
"""

from textwrap import indent
from typing import NamedTuple

SETUP = """
import random
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from ipywidgets import IntSlider, Output, VBox, interact, interactive, interactive_output
import knightlib as kl

def distance_after(steps):
    return abs(sum(random.choices([-1, 1], k=steps)))

def in_the_city(steps, trials):
    moves = np.array([1, -1, 1j, -1j])[RNG.integers(4, size=(trials, steps))]
    return abs(moves.sum(axis=1))

def error_of(values):
    return np.std(values) / np.sqrt(len(values))

RNG = np.random.default_rng(1)
"""


class Exercise(NamedTuple):
    """`data` sets xs and ys, or values, or grid. `forms` are right ways to draw them on `ax`."""

    opening: str
    data: str
    forms: list[str]
    labels: list[tuple[str, str]]
    mistakes: dict[str, tuple[str, str]]  # a part of its reply, and the text to change in the cell
    closing: str
    finish: str = ""
    saving: str = ""


def in_a_function(signature, id, returned=""):
    name = signature.split("(")[0]
    ending = f"    return {returned}\n" if returned else ""
    return {"opening": f"def {signature}:", "closing": f'{ending}kl.check("{id}", {name})'}


def in_homework(title, id):
    opening = f'work = kl.homework("{title}", "A", version=2)\nif True:'
    return {"opening": opening, "closing": f'work.check("{id}", kept)'}


BINS = "range(1, max(values) + 2)"
COUNTS = "pd.Series(values).value_counts().sort_index()"
HISTOGRAMS = [
    f"ax.hist(values, bins={BINS})",
    f"ax.hist(values, bins={BINS}, density=True, histtype='step')",
    "ax.hist(values, bins=np.arange(0.5, max(values) + 1), rwidth=0.8)",
    "ax.bar(*np.unique(values, return_counts=True))",
    f"pd.Series(values).plot.hist(bins={BINS}, ax=ax)",
    f"{COUNTS}.plot.bar(ax=ax)",
    f"{COUNTS}.plot.bar(ax=ax)\nax.set_xticks(range(0, len({COUNTS}), 4), {COUNTS}.index[::4])",
]
CURVES = [
    "ax.plot(xs, ys)",
    "ax.scatter(xs, ys)",
    "[ax.plot(x, y, 'o') for x, y in zip(xs, ys)]",
    "ax.plot([str(x) for x in xs], ys)",
    "pd.Series(ys, xs).plot(ax=ax)",
    "ax.plot(xs, ys)\nax.axhline(0.5)",
]
WITH_ERRORS = [
    "ax.errorbar(xs, ys, yerr=errors, fmt='o', capsize=3, label=NAME)",
    "pd.Series(ys, xs).plot(yerr=errors, ax=ax, label=NAME)",
    "ax.plot(xs, ys, 'o', label=NAME)\nax.vlines(xs, np.subtract(ys, errors), np.add(ys, errors))",
    # A fitted line, or other results to compare with, may come first.
    "ax.plot(xs, np.add(ys, 0.2))\nax.errorbar(xs, ys, errors, label=NAME)",
    "ax.errorbar(xs, np.add(ys, 40), errors)\nax.errorbar(xs, ys, errors, label=NAME)",
]
MAPS = [
    "ax.imshow(grid)",
    "ax.matshow(grid)",
    "ax.pcolor(grid)",
    "ax.pcolormesh(grid)\nax.invert_yaxis()",
]
LENGTH_LABELS = [
    ("length", "walks"),
    ("Squares reached", "Frequency"),
    ("longitud del paseo", "número de paseos"),
    ("length of the walks", "number of walks with that length"),
]
MAP_LABELS = [("column", "row"), ("start col", "start row"), ("columna", "fila")]
DISTANCE_LABELS = [("steps", "mean distance"), ("número de pasos", "distancia media")]
COLOUR_BAR = "ax.figure.colorbar(kept, ax=ax)"
MAP_MISTAKES = {
    "does not show": ("(grid)", "(grid % 7)"),
    "colorbar": (COLOUR_BAR, "pass"),
}
ERROR_MISTAKES = {
    "error bar": ("error_of(each)", "np.std(each)"),
    "not the standard error": ("error_of(each)", "np.std(each) / len(each)"),
}
SAVE = "plt.savefig('city.png')"
SWEEP = "\nys, errors = [np.mean(each) for each in runs], [error_of(each) for each in runs]"

EXERCISES = {
    "own-histogram": Exercise(
        data="values = kl.squares_reached(board, walks=walks, seed=RNG).lengths.tolist()",
        forms=HISTOGRAMS,
        labels=LENGTH_LABELS,
        mistakes={
            "has 8 squares": (".lengths.tolist()", ".lengths.__sub__(1).tolist()"),
            "should hold": ("walks=walks", "walks=150"),
        },
        **in_a_function("experiment(board, walks)", "own-histogram", "values"),
    ),
    "length-histogram": Exercise(
        data="values = kl.squares_reached(work.board, work.start, walks=10_000, seed=RNG).lengths",
        forms=HISTOGRAMS,
        labels=LENGTH_LABELS,
        mistakes={"at least 10,000": ("10_000", "2000"), "your board": ("work.board,", "20,")},
        **in_homework("homework-1-random-walks", "length-histogram"),
    ),
    "many-trials": Exercise(
        data="values = [distance_after(steps) for trial in range(trials)]",
        forms=[
            "ax.hist(values)",
            "ax.hist(values, bins=range(0, steps + 3, 2))",
            "ax.hist(values, bins=range(0, steps + 3, 2), rwidth=0.9)",
            *HISTOGRAMS[3:4],
        ],
        labels=[("distance", "trials"), ("distancia", "frecuencia")],
        mistakes={
            "No walk of": ("after(steps)", "after(steps + 1)"),
            "too few bars": ("kept = ", "ax.hist(values, bins=2)  # "),
        },
        **in_a_function("many(steps, trials)", "many-trials", "values"),
    ),
    "patience-table": Exercise(
        data="xs = patiences\n"
        "tallies = [kl.squares_reached(walks=walks, patience=x, seed=RNG) for x in xs]\n"
        "ys = [tally.gave_up_early.sum() / walks for tally in tallies]\n"
        "table = pd.DataFrame({'patience': xs, 'share': ys}).sort_values('share')",
        forms=CURVES,
        finish="ax.set_yscale('log')",
        labels=[("patience", "share"), ("paciencia", "proporción"), ("max misses", "gave up")],
        mistakes={
            "yscale": ("ax.set_yscale('log')", "pass"),
            "headed": ("'patience': xs", "'size': xs"),
            "counts or percentages": (" / walks", ""),
        },
        **in_a_function("experiment(patiences, walks)", "patience-table", "table"),
    ),
    "running-mean": Exercise(
        data="xs = list(range(1, len(values) + 1))\nys = [np.mean(values[:x]) for x in xs]",
        forms=CURVES,
        labels=[("number of values", "running mean"), ("cantidad", "promedio")],
        mistakes={"the totals": ("np.mean", "np.sum")},
        **in_a_function("plot(values)", "running-mean"),
    ),
    "own-map": Exercise(
        data="grid = kl.start_map(n)",
        forms=MAPS,
        finish=COLOUR_BAR,
        labels=MAP_LABELS,
        mistakes=MAP_MISTAKES,
        **in_a_function("length_map(n)", "own-map", "grid"),
    ),
    "length-map": Exercise(
        data="grid = kl.start_map(work.board, order=work.order)",
        forms=MAPS,
        finish=COLOUR_BAR,
        labels=MAP_LABELS,
        mistakes=MAP_MISTAKES | {"turned over": ("(grid)", "(grid.T)")},
        **in_homework("homework-3-parity-and-symmetry", "length-map"),
    ),
    "two-curves": Exercise(
        data="xs, ys, errors = (list(luck[name]) for name in ('size', 'mean', 'error'))\n"
        "NAME = 'random'",
        forms=WITH_ERRORS,
        finish="ax.errorbar(xs, rule['mean'], rule['error'], label='Warnsdorff')\nax.legend()",
        labels=[("board size", "mean length"), ("tamaño", "longitud media")],
        mistakes={
            "which curve is which": ("ax.legend()", "pass"),
            "no error bar": ("rule['error'], ", ""),
            "The legend has": ("'Warnsdorff'", "'random'"),
        },
        **in_a_function("plot_both(luck, rule)", "two-curves"),
    ),
    "own-sweep": Exercise(
        data="xs, NAME = counts, 'mine'\n"
        "runs = [[distance_after(x) for trial in range(trials)] for x in xs]" + SWEEP,
        forms=WITH_ERRORS,
        finish="ax.plot(xs, np.sqrt(2 * np.array(xs) / np.pi), label='theory')\nax.legend()",
        labels=DISTANCE_LABELS,
        mistakes={
            "not the standard error": ERROR_MISTAKES["error bar"],
            "its brackets": ("2 * np", "np"),
            "follows the theory": ("ax.plot(xs, np.sqrt", "dict(xs=xs, ys=np.sqrt"),
            "Histograms are": ("ax.legend()", "ax.legend()\n    ax.hist(runs)"),
        },
        **in_a_function(
            "sweep(counts, trials)",
            "own-sweep",
            "pd.DataFrame({'steps': xs, 'mean': ys, 'error': errors})",
        ),
    ),
    "city-walk": Exercise(
        opening="if True:",
        data="xs, NAME = [10, 50, 100, 400], 'measured'\n"
        "runs = [in_the_city(x, 300) for x in xs]" + SWEEP,
        forms=WITH_ERRORS,
        finish="ax.plot(xs, np.sqrt(np.pi * np.array(xs)) / 2, label='theory')\nax.legend()",
        saving=f"{SAVE}\npd.Series(ys).to_csv('city.csv')",
        labels=DISTANCE_LABELS,
        mistakes=ERROR_MISTAKES
        | {
            "in the city": ("(x, 300)", "(2 * x, 3000)"),
            "lacks a part": (SAVE, "plt.figure().add_subplot().plot(ys)\n    " + SAVE),
        },
        closing='kl.check("city-walk", kept)',
    ),
    "width-plot": Exercise(
        data="from knightlib.course.homework.leapers import Leaper\n"
        "xs, NAME = work.widths, 'mine'\n"
        "runs = [Leaper(work.jump, work.rows, x, work.holes).lengths(work.start, 2000) for x in xs]"
        + SWEEP,
        forms=WITH_ERRORS,
        labels=[("columns", "mean length"), ("ancho", "longitud media")],
        mistakes=ERROR_MISTAKES | {"not the mean": ("work.rows, x", "work.rows + 3, x")},
        **in_homework("homework-4-your-own-piece", "width-plot"),
    ),
}
AXES = [
    "ax = plt.gca()",
    "figure, ax = plt.subplots()",
    "figure, (other, ax) = plt.subplots(1, 2)\nother.plot([1, 2], [3, 1])",
    "figure, (ax, other) = plt.subplots(2)\nother.imshow([[1, 2]])",
]
BEFORE = ["", "", "plt.plot([1, 2], [2, 1])\nplt.show()"]
AFTER = ["", "plt.show()", "plt.show()\nplt.bar([1, 2], [2, 1])", "ax.twinx().plot([5], [5], 'o')"]
LABELS = "ax.set(xlabel={!r}, ylabel={!r})"


def drawing(id, rng):
    """The cell, and a part of the reply that it must get. That is empty for a right answer."""
    exercise = EXERCISES[id]
    x, y = rng.choice(exercise.labels)
    plain_x, plain_y = rng.choice(exercise.labels[:3])  # one that names both axes tells nothing
    label_mistakes = {
        "swapped": LABELS.format(plain_y, plain_x),
        "no label": LABELS.format(x, ""),
        "left over": LABELS.format("total of two dice", y),
        "ends a figure": "plt.show()\n" + rng.choice([LABELS.format(x, y), f"plt.xlabel({x!r})"]),
    }
    reply = rng.choice([*label_mistakes, *exercise.mistakes]) if rng.random() < 0.5 else ""
    labelling = label_mistakes.get(reply, LABELS.format(x, y))
    if reply == "ends a figure" and "kept" in exercise.closing:  # no other figure is in reach
        labelling = "plt.show()\n" + LABELS.format(x, y)
    parts = [exercise.data, rng.choice(BEFORE), rng.choice(AXES)]
    parts += [f"kept = {rng.choice(exercise.forms)}", exercise.finish, labelling]
    after = rng.choice(AFTER)
    parts += [exercise.saving, after] if "show" in after else [after, exercise.saving]
    body = indent("\n".join(filter(None, parts)), "    ")
    cell = f"{exercise.opening}\n{body}\n{exercise.closing}"
    if reply in exercise.mistakes:
        assert exercise.mistakes[reply][0] in cell
        cell = cell.replace(*exercise.mistakes[reply])
    return cell, reply


WALK = "walk = kl.walk(size, (row, col), rule=kl.rules.warnsdorff)"
GUARD = "if max(row, col) >= size:\n    return print('Off the board.')"
SHOWINGS = [
    "kl.plots.walk(walk)",
    "kl.plots.walk(walk)\nplt.show()",
    "display(walk)",
    "plt.plot([c for r, c in walk], [size - 1 - r for r, c in walk])",
    "figure, ax = plt.subplots()\nkl.plots.path(size, walk, ax=ax)\ndisplay(figure)\nplt.close()",
]
OWN = "a, b, c = IntSlider(8, 4, 12), IntSlider(0, 0, 11), IntSlider(0, 0, 11)\n"
RANGES = "size=(4, 12), row=(0, 11), col=(0, 11)"
WIRINGS = [
    f"sliders = interact(show, {RANGES})",
    f"sliders = interactive(show, {RANGES})",
    f"sliders = interact.options(manual=True)(show, {RANGES})",
    OWN + "sliders = interactive_output(show, dict(size=a, row=b, col=c))",
    OWN + "out = Output()\ndef redraw(change):\n    with out:\n"
    "        show(a.value, b.value, c.value)\n"
    "for each in a, b, c:\n    each.observe(redraw, 'value')\nsliders = VBox([a, b, c, out])",
]
SLIDER_MISTAKES = {
    "is not Warnsdorff's": (", rule=kl.rules.warnsdorff", ", rule=kl.rules.at_random, seed=1"),
    "may be swapped": ("(row, col), rule", "(col, row), rule"),
    "is on the 6×6 board": (">= size", ">= size - 1"),
    "off a smaller board": (">= size", "> size"),
    "no message": ("print('Off the board.')", "None"),
    "from 4 to 12": ("4, 12", "4, 9"),
}


def sliding(rng):
    showing = rng.choice(SHOWINGS)
    mistakes = SLIDER_MISTAKES | {
        "draws nothing": (indent(showing, "    "), "    print(walk)"),
        "shows nothing": (indent(showing, "    "), "    pass"),
        "no walk on it": (indent(showing, "    "), "    kl.plots.board(size, knight=(row, col))"),
    }
    body = indent("\n".join([GUARD, WALK, showing]), "    ")
    wiring = f"{rng.choice(WIRINGS)}\nkl.check('own-sliders', sliders)"
    cell = f"def show(size, row, col):\n{body}\n{wiring}"
    reply = rng.choice(list(mistakes)) if rng.random() < 0.5 else ""
    return cell.replace(*mistakes[reply]) if reply else cell, reply


def sliding_steps(rng):
    mistakes = {"not the histogram": ("after(steps)", "after(50)"), "10 to 200": ("200)", "99)")}
    cell = (
        "def show(steps):\n    plt.hist([distance_after(steps) for trial in range(500)])\n"
        "    plt.xlabel('distance')\n    plt.ylabel('trials')\n"
        f"    {rng.choice(['plt.show()', 'pass'])}\n"
        f"slider = {rng.choice(['interact', 'interactive'])}(show, steps=(10, 200))\n"
        "kl.check('steps-slider', slider)"
    )
    reply = rng.choice(["", "", *mistakes])
    return cell.replace(*mistakes[reply]) if reply else cell, reply


def answer_to(id, rng):
    makers = {"own-sliders": sliding, "steps-slider": sliding_steps}
    return makers[id](rng) if id in makers else drawing(id, rng)


IDS = [*EXERCISES, "own-sliders", "steps-slider"]
