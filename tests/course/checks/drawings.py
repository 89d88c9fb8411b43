"""For each exercise that draws: right ways, wrong ways with their replies, and a second opinion."""

from collections import Counter

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from ipywidgets import IntSlider, interactive

import knightlib as kl


def label(x="across", y="up"):
    plt.xlabel(x)
    plt.ylabel(y)


def histogram(draw, finish=label):
    def experiment(board, walks):
        lengths = kl.squares_reached(board, walks=walks, seed=1).lengths
        draw(lengths, board.area)
        finish()
        return lengths

    return experiment


def hist(**options):
    return lambda lengths, area: plt.hist(lengths, **{"bins": range(1, area + 2)} | options)


def bars(lengths, area):
    plt.subplots()[1].bar(*np.unique(lengths, return_counts=True))


def label_and_show():
    label()
    plt.show()
    plt.close("all")


def patience(draw, share=lambda count, walks: count / walks, columns=("patience", "share")):
    def experiment(patiences, walks):
        tallies = [kl.squares_reached(walks=walks, patience=p, seed=p) for p in patiences]
        rows = [(t.patience, share(t.gave_up_early.sum(), walks)) for t in tallies]
        table = pd.DataFrame(rows, columns=columns)
        draw(table)
        label()
        return table

    return experiment


def semilog(table):
    plt.semilogy(*table.to_numpy().T)


def start_map(draw=plt.imshow, change=np.array, finish=label, key=plt.colorbar):
    def length_map(n):
        lengths = change(kl.start_map(n))
        draw(lengths)
        finish()
        key()
        return lengths

    return length_map


def running(draw, finish=label):
    def plot(values):
        draw(np.cumsum(values), np.arange(1, len(values) + 1))
        finish()

    return plot


def means(totals, counts):
    plt.plot(counts, totals / counts)


def sliders(show=kl.plots.walk, setting=lambda *given: given, guarded=True, **ranges):
    """Returns a function that makes them, since making sliders draws."""

    def show_walk(size, row, col):
        if guarded and max(row, col) >= size:
            return print("Off the board.")
        size, row, col = setting(size, row, col)
        return show(kl.walk(size, (row, col), rule=kl.rules.warnsdorff))

    ranges = {"size": (4, 12), "row": (0, 11), "col": (0, 11)} | ranges
    return lambda: interactive(show_walk, **ranges)


def linked_sliders():
    size, row, col = IntSlider(6, 4, 12), IntSlider(0, 0, 5), IntSlider(0, 0, 5)
    for slider in row, col:
        size.observe(lambda change, s=slider: setattr(s, "max", change.new - 1), "value")
    return sliders(guarded=False, size=size, row=row, col=col)()


RIGHT = {
    "own-histogram": [
        histogram(hist()),
        histogram(hist(), label_and_show),
        histogram(hist(bins=np.arange(0.5, 70), density=True)),
        histogram(hist(align="left", rwidth=0.8)),
        histogram(hist(histtype="step")),
        histogram(hist(orientation="horizontal")),
        histogram(bars),
        histogram(lambda lengths, _: pd.Series(lengths).value_counts().sort_index().plot.bar()),
        histogram(lambda lengths, _: pd.Series(lengths).plot.hist(bins=range(66))),
        histogram(lambda lengths, _: plt.stairs(*np.histogram(lengths, range(66)))),
    ],
    "patience-table": [
        patience(semilog),
        patience(lambda table: table.plot(x="patience", y="share", logy=True)),
        patience(lambda table: table.plot.scatter("patience", "share", logy=True)),
        patience(lambda table: table.plot.bar(x="patience", logy=True)),
    ],
    "own-sliders": [
        sliders(),
        sliders(lambda walk: plt.imshow(walk.grid())),
        linked_sliders,
    ],
    "own-map": [start_map(), start_map(plt.pcolormesh), start_map(plt.matshow, np.ndarray.tolist)],
    "running-mean": [
        running(means, label_and_show),
        running(lambda totals, counts: plt.plot(totals / counts)),
        running(lambda totals, counts: pd.Series(totals / counts, counts).plot()),
    ],
}
WRONG = {
    "own-histogram": [
        (histogram(lambda *_: None, lambda: None), "Now draw them"),
        (histogram(lambda lengths, _: plt.hist(np.bincount(lengths))), "of the counts?"),
        (histogram(lambda lengths, _: plt.hist(Counter(lengths).values())), "of the counts?"),
        (histogram(hist(bins=10)), "merge lengths"),
        (histogram(lambda lengths, area: hist()(len(lengths), area)), "one number at most"),
        (histogram(hist(), lambda: (label(), plt.close())), "Leave out plt.close"),
        (histogram(hist(), lambda: (label(), plt.xlim(0, 9))), "limits of the axes"),
        (histogram(lambda lengths, _: plt.pie(np.bincount(lengths))), "cannot read"),
        (histogram(lambda lengths, area: [hist()([n], area) for n in lengths]), "each time round"),
        (histogram(lambda lengths, area: plt.hist(lengths, range(1, area + 1))), "11 and 12 share"),
        (histogram(hist(bins=range(20, 50))), "skip some lengths"),
        (histogram(hist(bins=range(2, 8))), "skip some lengths"),
        (histogram(hist(bins=77)), "false gaps"),
        (histogram(lambda lengths, _: plt.bar(range(len(lengths)), lengths)), "bar for each walk"),
        (histogram(lambda lengths, _: pd.Series(lengths).value_counts().plot.bar()), "in order"),
        (histogram(lambda lengths, _: plt.plot(lengths)), "no bars"),
        (
            histogram(lambda lengths, area: [hist()(lengths[:n], area) for n in (9, 99)]),
            "just once",
        ),
        (histogram(hist(), lambda: None), "no labels"),
        (histogram(hist(), lambda: label(y="")), "plt.ylabel"),
        (histogram(hist(), lambda: label("total of two dice")), "left over"),
        (lambda board, walks: [40] * walks, "all the same"),
        (lambda board, walks: [list(kl.walk(board))] * walks, "len(path)"),
    ],
    "patience-table": [
        (patience(lambda table: plt.plot(*table.to_numpy().T)), "yscale"),
        (patience(lambda table: plt.semilogy(table["share"], table["patience"])), "swapped"),
        (patience(lambda table: plt.semilogy(table["share"])), "against its patiences"),
        (patience(semilog, lambda count, walks: count), "counts or percentages"),
        (patience(semilog, lambda count, walks: 0), "No column holds"),
        (patience(semilog, lambda count, walks: 0.5), "cannot be shares of 7 walks"),
        (patience(semilog, columns=None), "no headings"),
        (lambda patiences, walks: {"patience": patiences}, "pd.DataFrame"),
    ],
    "own-sliders": [
        (sliders(guarded=False), "off a smaller board"),
        (sliders(setting=lambda size, row, col: (8, row, col)), "board of size 8"),
        (sliders(setting=lambda size, row, col: (size, 0, col)), "a walk from (0, 5)"),
        (sliders(setting=lambda size, row, col: (size, row, row)), "a walk from (0, 0)"),
        (sliders(setting=lambda size, row, col: (size, col, row)), "may be swapped"),
        (sliders(lambda walk: kl.plots.walk(kl.Walk(8, walk))), "board of size 8"),
        (sliders(print), "draws nothing"),
        (sliders(row=(0, 3)), "from 0 to 11"),
        (sliders(size=8), "runs from -8 to 24"),
        (sliders(col=(0.0, 8.0)), "whole numbers"),
    ],
    "own-map": [
        (start_map(change=np.transpose), "Rows and columns are swapped"),
        (start_map(lambda lengths: plt.imshow(lengths.T)), "Rows and columns are swapped"),
        (start_map(change=lambda lengths: lengths - 1), "has length 25"),
        (start_map(change=np.triu), "inside a loop"),
        (start_map(finish=lambda: None), "no labels"),
        (start_map(finish=lambda: label("row", "column")), "labels are swapped"),
        (start_map(key=lambda: None), "plt.colorbar"),
        (start_map(plt.plot, key=lambda: None), "plt.imshow"),
    ],
    "running-mean": [
        (running(lambda totals, counts: plt.plot(counts, totals)), "the totals"),
        (running(lambda totals, counts: plt.plot(totals / len(totals))), "the same number"),
        (running(lambda totals, counts: plt.plot(totals / counts, counts)), "swapped"),
        (running(lambda totals, counts: means(totals, counts[1:])), "equally long"),
        (running(means, lambda: None), "no labels"),
        (running(lambda *both: list(map(means, *both))), "Nothing can be seen"),
    ],
}


def axes_after(function, *arguments):
    """The result and the labelled axes, read with none of the checks' code."""
    plt.close("all")
    result = function(*arguments)
    ax = plt.gcf().axes[0]
    if not (ax.get_xlabel() and ax.get_ylabel()):
        raise ValueError("An axis has no label.")
    return result, ax


def counts_its_walks(experiment):
    lengths, ax = axes_after(experiment, kl.Board(3, 7), 500)
    drawn = {round(bar.get_x()): bar.get_height() for bar in ax.patches if bar.get_height()}
    chances = kl.exact_distribution((3, 7))
    is_fair = abs(np.mean(lengths) - (chances * chances.index).sum()) < 1
    return len(lengths) == 500 and drawn == Counter(lengths) and is_fair


def tabulates_patience(experiment):
    table, ax = axes_after(experiment, [64, 100, 267], 20_000)
    published = [[64, 0.8816], [100, 0.6332], [267, 0.0563]]
    is_drawn = np.allclose(ax.lines[0].get_xydata(), table) and ax.get_yscale() == "log"
    return np.allclose(table, published, atol=0.015) and is_drawn


def follows_its_sliders(function):
    size, row, col = function.widget.kwargs_widgets
    for n in size.min, 7:
        for start in (0, 1), (n - 1, 2), (2, n - 1):
            plt.close("all")
            function(n, *start)
            if f"{n}×{n} board, with a path from {start}" not in repr(plt.gcf()):
                return False
        function(n, n, 0), function(n, 0, n)
    return row.min == col.min == 0 and min(row.max, col.max) >= 11


def maps_every_start(length_map):
    lengths, ax = axes_after(length_map, 7)
    return (lengths == kl.start_map(7)).all() and (ax.images[0].get_array() == lengths).all()


def plots_each_mean(plot):
    values = np.random.default_rng(1).integers(9, size=30).tolist()
    _, ax = axes_after(plot, values)
    return np.allclose(ax.lines[0].get_ydata(), [np.mean(values[: n + 1]) for n in range(30)])
