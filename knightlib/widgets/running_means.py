"""Knuth's estimate of the number of tours, as it changes from walk to walk."""

from collections.abc import Iterator
from functools import cache

import numpy as np

from knightlib.board import Board, BoardLike, Square, SquareLike
from knightlib.experiments.counting.approximate import estimate_tours
from knightlib.experiments.counting.exact import count_tours
from knightlib.experiments.fast_walks.batches import batches
from knightlib.plots.chart_layers import Chart, Layer, number_text
from knightlib.support.arguments import Seed, seed_number, whole_number
from knightlib.support.translation import later, tr
from knightlib.widgets.controls import BoardSliders, choice_slider, live_board
from knightlib.widgets.panel import Panel, buttons, stage, two_columns
from knightlib.widgets.views import ChartView

MOST, MOST_WALKS = 8, 10**7
OFF_THE_TOP = later("Early on, the line goes off the top of the chart, up to {peak}.")
LARGEST_COUNTED = 36  # squares. On a larger board the tours are estimated
POINTS = 400  # on the curve, and at most as many jumps besides


class KnuthExplorer(Panel):
    """`tours` holds the number of each walk that was a tour, and `scores` its weight."""

    def __init__(self, board: BoardLike, start: SquareLike, walks: int, seed: Seed) -> None:
        super().__init__()
        self.seed = seed_number(seed)
        self.size = BoardSliders(live_board(board, MOST), MOST)
        self.start = self.square_sliders(self.size, start)
        walks = whole_number(walks, "walks", most=MOST_WALKS)
        self.walks = choice_slider(tr("Walks"), walks, [10**power for power in range(2, 8)])
        self.chart = ChartView()
        self.views = [self.chart]
        left = [*self.size.sliders, *self.start.sliders]
        right = [self.walks, buttons(self.button(tr("New run"), self._next_seed))]
        self.arrange(two_columns(left, right), stage(self.chart), watch=[*left, self.walks])

    def _next_seed(self) -> None:
        self.seed += 1

    def redraw(self) -> None:
        self.made, self.tours, self.scores = 0, list[int](), list[float]()
        self._target: Layer | None = None
        self.grow(self._run(self.size.board, self.start.square))

    def _run(self, board: Board, start: Square) -> Iterator[None]:
        for batch in batches(board, start, self.walks.value, self.seed):
            scores = batch.scores()
            self.tours += (self.made + 1 + np.flatnonzero(scores)).tolist()
            self.scores += scores[scores > 0].tolist()
            self.made += batch.size
            yield
        self._target = _target(board, start)  # slow on a large board, so it waits for the slider

    def paint(self) -> None:
        tours, totals = np.array(self.tours, dtype=int), np.cumsum([0, *self.scores])
        jumps = tours[:POINTS]
        along = np.linspace(1, self.made, POINTS, dtype=int)
        walks = np.unique(np.concatenate([along, jumps, jumps - 1]).clip(1))
        means = totals[np.searchsorted(tours, walks, side="right")] / walks
        layers = [Layer("line", walks.tolist(), means.tolist(), "blue", tr("mean weight so far"))]
        layers += [self._target] if self._target else []
        # A very early tour makes a peak so high that it would flatten everything else.
        peak = means[walks >= self.made / 10].max()
        top = float(max(1, 1.1 * peak, 2.5 * self._target.y[0] if self._target else 0))
        notes = [tr(OFF_THE_TOP, peak=number_text(means.max()))] if means.max() > top else []
        mean = number_text(means[-1]) if means[-1] >= 100 else f"{means[-1]:.1f}"
        title = tr(
            "Walks: {walks:,}. Tours among them: {tours:,}. Mean weight: {mean}.",
            walks=self.made,
            tours=len(tours),
            mean=mean,
        )
        ranges = (0, self.walks.value), (-top / 30, top)  # a mean of 0 must not hide under the axis
        description = tr("The mean of Knuth's weights, walk by walk.")
        labels = tr("walks"), tr("mean weight")
        self.chart.show(Chart(title, description, layers, *ranges, *labels, notes=notes))


def _target(board: Board, start: Square) -> Layer:
    count = _tours_from(board, start)
    if board.area <= LARGEST_COUNTED:
        label = tr("the exact count: {count:,}", count=count)
    else:
        label = tr("a better method's estimate: {count:.2g}", count=count)
    return Layer("level", [0], [count], "green", label)


@cache
def _tours_from(board: Board, start: Square) -> float:
    if board.area <= LARGEST_COUNTED:
        return count_tours(board, start)
    return estimate_tours(board, start, samples=20_000, seed=0).value


def knuth_explorer(
    board: BoardLike = 5, start: SquareLike = (0, 0), *, walks: int = 10_000, seed: Seed = None
) -> KnuthExplorer:
    """The running mean of Knuth's weights, which jumps at each tour, beside the true count."""
    return KnuthExplorer(board, start, walks, seed)
