"""Charts of many walks, with sliders."""

from collections.abc import Iterable

import ipywidgets as widgets
from matplotlib.axes import Axes

from knightlib.board import BoardLike, OrderLike, SquareLike, as_order
from knightlib.dice import as_patience
from knightlib.experiments.sampling import squares_reached
from knightlib.plots import charts
from knightlib.plots.figures import DescribedFigure, loose_figure
from knightlib.position import Rule, as_rule
from knightlib.rules import at_random
from knightlib.support.arguments import Seed, seed_number, whole_number
from knightlib.widgets.controls import BoardSliders, SquareSliders, choice_slider, slider, switch
from knightlib.widgets.panel import Panel, guarded, row


class ChartPanel(Panel):
    """Sliders for the board, the start and the number of walks, above a chart."""

    def __init__(
        self, board: BoardLike, start: SquareLike, walks: int, most_walks: int, seed: Seed
    ) -> None:
        super().__init__()
        self.seed = seed_number(seed)
        self.size = BoardSliders(board, live=False)
        self.start = SquareSliders(self.size, start, live=False)
        choices = [10**power for power in range(1, 7) if 10**power <= most_walks]
        self.walks = choice_slider("Walks", whole_number(walks, "walks", most=most_walks), choices)
        self.chart = widgets.HTML().add_class("kl-chart")
        self.figure: DescribedFigure | None = None

    def draw(self) -> DescribedFigure:
        raise NotImplementedError

    def redraw(self) -> None:
        try:
            self.figure = self.draw()
        except BaseException:
            self.figure, self.chart.value = None, ""  # the old chart no longer fits the sliders
            raise
        self.chart.value = self.figure.bundle()["text/html"]

    def picture(self) -> DescribedFigure | None:
        return self.figure

    def affordable_walks(self, most_squares: int) -> int:
        """The slider's number of walks, or fewer if that many would keep the class waiting."""
        walks: int = self.walks.value
        while walks > 10 and walks * self.size.board.area > most_squares:
            walks //= 10
        if walks < self.walks.value:
            self.say(f"To stay quick on this board, the chart uses {walks:,} walks.")
        return walks


class HistogramExplorer(ChartPanel):
    def __init__(
        self,
        board: BoardLike,
        start: SquareLike,
        walks: int,
        rule: Rule,
        order: OrderLike,
        seed: Seed,
    ) -> None:
        super().__init__(board, start, walks, 1_000_000, seed)
        self.rule, self.order = as_rule(rule), as_order(order)
        self.log_scale, self.compare = switch("Log scale", False), switch("Second start", False)
        middle = (self.size.board.rows // 2, self.size.board.cols // 2)
        self.second = SquareSliders(self.size, middle, "Second", live=False)
        left = [*self.size.sliders, *self.start.sliders, self.walks]
        right = [self.log_scale, self.compare, *self.second.sliders]
        self.arrange(row(widgets.VBox(left), widgets.VBox(right)), self.chart, watch=left + right)

    def draw(self) -> DescribedFigure:
        starts = [self.start.fitted(), self.second.fitted()][: 1 + self.compare.value]
        for control in self.second.sliders:
            control.disabled = not self.compare.value
        walks = self.affordable_walks(64_000_000 if self.rule is at_random else 100_000)
        rule, board = guarded(self.rule), self.size.board
        self.tally, *second = (
            squares_reached(board, start, walks=walks, rule=rule, order=self.order, seed=self.seed)
            for start in starts
        )
        figure = _chart((7.6, 3.2), left=0.12, right=0.72, bottom=0.15)
        compare = second[0] if second else None
        charts.histogram(
            self.tally, compare=compare, log=self.log_scale.value, ax=figure.add_subplot()
        )
        return figure


class PatienceExplorer(ChartPanel):
    def __init__(
        self,
        board: BoardLike,
        start: SquareLike,
        patience: int,
        walks: int,
        layers: Iterable[str],
        seed: Seed,
    ) -> None:
        super().__init__(board, start, walks, 100_000, seed)
        self.layers, patience = charts.as_layers(layers), as_patience(patience)
        most, step = max(1000, patience), 10 if patience % 10 == 0 else 1
        self.patience = slider("Patience", patience, step, most, step=step, continuous_update=False)
        left, right = [self.patience, self.walks], [*self.size.sliders, *self.start.sliders]
        self.arrange(row(widgets.VBox(left), widgets.VBox(right)), self.chart, watch=left + right)

    def draw(self) -> DescribedFigure:
        board, start, patience = self.size.board, self.start.fitted(), self.patience.value
        walks = self.affordable_walks(6_400_000)
        self.tally = squares_reached(board, start, walks=walks, patience=patience, seed=self.seed)
        figure = _chart((9, 3.9), left=0.08, right=0.98, bottom=0.33, wspace=0.42)
        left, right = figure.subplots(1, 2)
        charts.histogram(self.tally, ax=left)
        up_to = self.patience.max
        charts.patience(
            board, start, layers=self.layers, walks=walks, up_to=up_to, seed=self.seed, ax=right
        )
        right.axvline(patience, color="#999999", linewidth=1, label="your patience", zorder=0)
        for ax in left, right:
            _legend_below(ax)
        return figure


def _chart(size: tuple[float, float], **margins: float) -> DescribedFigure:
    """A figure with fixed margins. Fitting them to the labels would double the wait."""
    figure = loose_figure(size)
    figure.set_layout_engine(None)
    figure.subplots_adjust(top=0.91, **margins)
    return figure


def _legend_below(ax: Axes) -> None:
    ax.legend(loc="upper center", bbox_to_anchor=(0.45, -0.2), ncols=2, frameon=False, fontsize=9)


def histogram_explorer(
    board: BoardLike = 8,
    start: SquareLike = (0, 0),
    *,
    walks: int = 1000,
    rule: Rule = at_random,
    order: OrderLike = "clockwise",
    seed: Seed = None,
) -> HistogramExplorer:
    """The histogram of squares reached, with sliders, a log scale and a second start."""
    return HistogramExplorer(board, start, walks, rule, order, seed)


def patience_explorer(
    board: BoardLike = 8,
    start: SquareLike = (0, 0),
    *,
    patience: int = 1000,
    walks: int = 1000,
    layers: Iterable[str] = charts.LAYERS,
    seed: Seed = None,
) -> PatienceExplorer:
    """Walks split into trapped and gave up, beside the layers of `kl.plots.patience`."""
    return PatienceExplorer(board, start, patience, walks, layers, seed)
