"""The live histogram of squares reached, by itself and beside the chance of giving up."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain
from numbers import Real
from typing import Any

from knightlib.board import Board, BoardLike, OrderLike, Square, SquareLike, as_order
from knightlib.dice import as_patience
from knightlib.experiments.tally import Tally
from knightlib.plots.chart_layers import Chart, Layer
from knightlib.plots.histogram_layers import histogram_chart
from knightlib.plots.patience_layers import (
    LAYERS,
    ample_patience,
    as_layers,
    patience_chart,
    patience_layers,
)
from knightlib.position import Rule, as_rule
from knightlib.rules import at_random
from knightlib.scenes import Scene
from knightlib.support.arguments import Seed, seed_number, whole_number
from knightlib.support.translation import grouped, later, tr
from knightlib.walks import Walk
from knightlib.widgets.controls import BoardSliders, choice_slider, move_to_choice, slider, switch
from knightlib.widgets.panel import Panel, buttons, column, stage, two_columns
from knightlib.widgets.piles import Pile
from knightlib.widgets.views import BoardView, ChartView
from knightlib.widgets.walkers import Mistake, Solver, Walker

ROUND_NUMBERS = [0, *(10**power for power in range(1, 7))]
MOST_WALKS = ROUND_NUMBERS[-1]
PLAY = 1800  # milliseconds for a walk to play itself on the board
NO_WALKS = later("No walks yet. Press + 1 walk.")
POINT = later("Point at a bar for its count. Choose it to see such a walk.")
FULL = later("This chart holds up to {most:,} walks. Press Clear to start again.")
SECOND_LABELS = later("Second row"), later("Second column")


class Histogram(Panel):
    """Walks pile up as the sliders and buttons ask. `piles[0]` is from the chosen start."""

    def __init__(
        self,
        board: BoardLike,
        start: SquareLike,
        walks: int,
        walker: Walker,
        guess: object,
        lengths: Iterable[int],
        seed: Seed,
    ) -> None:
        super().__init__()
        self.walker, self.guess, self.seed = walker, guess, seed_number(seed)
        self.size = BoardSliders(board)
        self.start = self.square_sliders(self.size, start)
        self._first_board, lengths = self.size.board, list(lengths)
        self._own = Tally.from_lengths(lengths, board, start) if lengths else None
        walks = whole_number(walks, "walks", least=0, most=MOST_WALKS)
        self.walks = choice_slider(tr("Walks"), walks, ROUND_NUMBERS)
        self.log_scale = switch(tr("Log scale"), False)
        self.chart, self.view = ChartView(), BoardView(200)
        self.chart.on_action("pick", lambda length: self.act(lambda: self._replay(length)))
        self.views = [self.chart, self.view]
        self.buttons = buttons(
            self.button(tr("+ 1 walk"), lambda: self._add(1)),
            self.button("+ 10", lambda: self._add(10)),
            self.button(f"+ {grouped(1000)}", lambda: self._add(1000)),
            self.button(tr("Clear"), self._clear),
        )
        self.piles: list[Pile] = []
        self._settings: object = None
        self._asked_for, self._dropping = 0, list[int]()

    @property
    def tally(self) -> Tally:
        """The walks so far."""
        return self.piles[0].tally

    def pile_up(self, starts: list[Square], patience: int | None = None) -> Iterator[None]:
        """A job that makes whatever walks are still owed.

        More walks are added to the pile. Fewer walks, or new settings, start it again.
        """
        board, walks = self.size.board, self.walks.value
        move_to_choice(self.walks, walks, ROUND_NUMBERS)  # a stop such as 1,001 goes when left
        settings = board, starts[0], patience
        if settings != self._settings or walks < self._asked_for:
            self._settings, self.piles = settings, []
            self.view.shown = None
        self.piles = self.piles[:1] + [p for p in self.piles[1:] if p.start in starts[1:]]
        if self.piles and walks > self._asked_for:
            self._add_to_piles(walks - self._asked_for)
        for start in starts[len(self.piles) :]:
            self.piles.append(pile := Pile(board, start, self.walker, patience))
            pile.to_do = pile.add(walks, self.seed)
        self._asked_for = walks
        while [pile for pile in self.piles if next(pile.to_do, False)]:
            yield

    def _add_to_piles(self, walks: int) -> None:
        for pile in self.piles:
            job = pile.add(walks, self.seed + self._asked_for)
            if walks > 10:
                pile.to_do = chain(pile.to_do, job)
            else:  # few enough to watch one by one
                list(job)
                self._dropping = self.piles[0].latest[-walks:]

    def _add(self, walks: int) -> None:
        wanted = self.walks.value + walks
        if wanted > MOST_WALKS:
            self.say(tr(FULL, most=MOST_WALKS))
        move_to_choice(self.walks, min(wanted, MOST_WALKS), ROUND_NUMBERS)

    def _clear(self) -> None:
        move_to_choice(self.walks, 0, ROUND_NUMBERS)
        self._settings = None

    def _replay(self, length: int, milliseconds: int = PLAY) -> None:
        if walk := next(filter(None, (pile.example(length) for pile in self.piles)), None):
            self.view.show(replace(walk.scene(), status=_ending(walk)), play_in=milliseconds)

    def paint(self) -> None:
        tally, *second = (pile.tally for pile in self.piles)
        others = [(tr("From {start}", start=other.start), other) for other in second]
        if self._own and (self._own.board, self._own.start) == (tally.board, tally.start):
            # Translators: the student's own walks, in a legend.
            others.append((tr("Yours"), self._own))
        guess: Any = self.guess if tally.board == self._first_board else None
        guess = guess if isinstance(guess, Real) and 0 <= guess <= tally.board.area else None  # type: ignore[operator]
        chart = histogram_chart(tally, others, log=self.log_scale.value, guess=guess)
        chart = replace(chart, notes=[tr(POINT if tally.walks else NO_WALKS)])
        drops, self._dropping = self._dropping, []
        wait = PLAY // len(drops) if drops else 0
        if drops:
            self._replay(drops[-1], wait)
        self.chart.show(chart, [(n, int(tally.count_array[n - 1]) - 1) for n in drops], wait)

    def settle(self) -> None:
        super().settle()
        if not self.view.shown:
            self.view.show(Scene(self.size.board, [self.start.square], tr("The start.")))

    def show_mistake(self, mistake: Mistake) -> None:
        self.paint()
        super().show_mistake(mistake)

    def pictured(self) -> list[Scene | Chart]:
        return [part for part in super().pictured() if isinstance(part, Chart)]


def _ending(walk: Walk) -> str:
    if walk.is_tour:
        return tr("Closed tour.") if walk.is_closed else tr("Tour.")
    if walk.open_moves:
        return tr("Stopped after {length} with a move still open.", length=len(walk))
    return tr("Stuck after {length}.", length=len(walk))


class HistogramExplorer(Histogram):
    def __init__(self, *settings: Any) -> None:
        super().__init__(*settings)
        self.compare = switch(tr("Second start"), False)
        middle = (self.size.board.rows // 2, self.size.board.cols // 2)
        self.second = self.square_sliders(self.size, middle, SECOND_LABELS)
        left = [*self.size.sliders, *self.start.sliders, self.walks]
        right = [self.log_scale, self.compare, *self.second.sliders]
        controls = two_columns([*left, self.buttons], right)
        self.arrange(controls, stage(self.chart, self.view), watch=left + right)

    def redraw(self) -> None:
        for control in self.second.sliders:
            control.layout.display = None if self.compare.value else "none"
        starts = [self.start.square, self.second.square]
        self.grow(self.pile_up(starts[: 1 + self.compare.value]))


class PatienceExplorer(Histogram):
    def __init__(self, patience: int, layers: Iterable[str], *settings: Any) -> None:
        super().__init__(*settings)
        self.layers, self._first_patience = as_layers(layers), as_patience(patience)
        step = 10 if patience % 10 == 0 else 1
        self.patience = slider(tr("Patience"), patience, step, max(step, patience), step=step)
        self.curve, self._curve_layers = ChartView(), list[Layer]()
        self._curve_of: object = None
        self.views.append(self.curve)
        controls = [self.patience, self.walks, *self.size.sliders, *self.start.sliders]
        top = stage(column(*controls, self.buttons), self.view).add_class("kl-short")
        self.arrange(top, stage(self.chart, self.curve), watch=controls)

    def redraw(self) -> None:
        board, start = self.size.board, self.start.square
        self.patience.max = max(ample_patience(board), self._first_patience)
        if self._curve_of != (settings := (board, start, self._curve_walks())):
            self._curve_of, self._curve_layers = settings, []
            self._curve_job = self._fill_curve(board, start)
        self.grow(chain(self.pile_up([start], self.patience.value), self._curve_job))

    def _curve_walks(self) -> int:
        """Ten patiences are tried, so on a large board each gets fewer walks."""
        walks: int = max(10, self.walks.value)
        while walks * self.size.board.area > 6_400_000:
            walks //= 10
        return walks

    def _fill_curve(self, board: Board, start: Square) -> Iterator[None]:
        settings = self._curve_walks(), self.patience.max, self.seed
        for layers in patience_layers(board, start, self.layers, *settings):
            self._curve_layers = layers
            yield

    def paint(self) -> None:
        super().paint()
        # Its name goes in the legend, because a curve may pass through any place beside it.
        at = [self.patience.value]
        mine = Layer("links", at, [1e-9], "ink", tr("your patience"), x2=at, y2=[1])
        layers, up_to = [mine, *self._curve_layers], self.patience.max
        self.curve.show(
            patience_chart(self.size.board, layers, self.layers, self._curve_walks(), up_to)
        )


def histogram_explorer(
    board: BoardLike = 8,
    start: SquareLike = (0, 0),
    *,
    walks: int = 1000,
    rule: Rule = at_random,
    order: OrderLike = "clockwise",
    seed: Seed = None,
    solver: Solver | None = None,
    guess: object = None,
    lengths: Iterable[int] = (),
) -> HistogramExplorer:
    """The histogram of squares reached, with sliders, a log scale and a second start.

    With `walks=0` it starts empty. In place of a rule, a `solver` is any function from a board
    and a start to a path. A `guess` that is a number is marked, and `lengths` are laid on top.
    """
    if solver is not None and rule is not at_random:
        raise ValueError(tr("Choose one way to walk: a rule, or a solver."))
    walker = Walker(as_rule(rule), as_order(order), solver)
    return HistogramExplorer(board, start, walks, walker, guess, lengths, seed)


def patience_explorer(
    board: BoardLike = 8,
    start: SquareLike = (0, 0),
    *,
    patience: int = 1000,
    walks: int = 1000,
    layers: Iterable[str] = LAYERS,
    seed: Seed = None,
    guess: object = None,
    lengths: Iterable[int] = (),
) -> PatienceExplorer:
    """The histogram split into stuck and gave up, beside the layers of `kl.plots.patience`."""
    walker = Walker(at_random)
    return PatienceExplorer(patience, layers, board, start, walks, walker, guess, lengths, seed)
