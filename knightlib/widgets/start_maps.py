"""A map of the starts from which a rule finds a tour, beside a replay of the chosen one."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

import ipywidgets as widgets

from knightlib import rules as built_in
from knightlib.board import BoardLike, OrderLike, SquareLike
from knightlib.experiments.obstacles import why_no_tour
from knightlib.experiments.sweeps import start_map, starts_scene
from knightlib.experiments.symmetry import symmetric_squares
from knightlib.position import Rule
from knightlib.scenes import Scene, walk_scene
from knightlib.support.arguments import Seed, seed_number
from knightlib.walks import walk
from knightlib.widgets.board_view import BoardView
from knightlib.widgets.controls import (
    BoardSliders,
    SquareSliders,
    Stepper,
    order_menu,
    rule_menu,
    switch,
)
from knightlib.widgets.panel import Panel, guarded, row

MENU = [built_in.warnsdorff, built_in.random_ties, built_in.pohl, built_in.roth]
MISSED = "✗ A tour from here exists, but the rule did not find it."


class StartExplorer(Panel):
    def __init__(
        self,
        board: BoardLike,
        start: SquareLike,
        rule: Rule,
        rules: Iterable[Rule] | Mapping[str, Rule],
        order: OrderLike,
        seed: Seed,
        reasons: bool,
        symmetric: bool,
    ) -> None:
        super().__init__()
        self.seed = seed_number(seed)
        self.size = BoardSliders(board, most=20, live=False)
        self.start = SquareSliders(self.size, start)
        self.rule, self.order = rule_menu(rule, rules), order_menu(order)
        self.reasons = switch("Reasons", reasons)
        self.symmetric = switch("Outline symmetric squares", symmetric)
        self.map, self.view = self.views = [BoardView(280), BoardView(280)]
        self.map.on_square(lambda square: self.update(lambda: self.start.move_to(square)))
        self.stepper = Stepper(self.view)
        self._mapped: object = None

        # A switch is offered only once the lesson has asked for it: it would give answers away.
        switches = [box for box in (self.reasons, self.symmetric) if box.value]
        left = [*self.size.sliders, self.rule, self.order, *switches]
        right = widgets.VBox([*self.start.sliders, self.stepper])
        self.arrange(
            row(widgets.VBox(left), right), row(*self.views), watch=left + self.start.sliders
        )

    def redraw(self) -> None:
        board, start = self.size.board, self.start.fitted()
        rule, order = guarded(self.rule.value), self.order.value
        starts = chosen = Scene(board)
        try:
            if self._mapped != (settings := (board, self.rule.value, order)):
                self.reached = start_map(board, rule=rule, order=order, seed=self.seed)
                self._mapped = settings
            outlined = symmetric_squares(board, start) if self.symmetric.value else [start]
            starts = replace(starts_scene(self.reached, self.reasons.value), outlined=outlined)
            walked = walk(board, start, rule=rule, order=order, seed=self.seed)
            chosen = replace(walk_scene(walked), onward=True)
            if self.reasons.value and not walked.is_tour:
                obstacle = why_no_tour(board, start)
                reason = f"∅ No tour starts on {start}. {obstacle}" if obstacle else MISSED
                chosen = replace(chosen, status=f"{walked.outcome.capitalize()}. {reason}")
        finally:
            self.map.show(starts)
            self.view.show(chosen)
            self.stepper.reset(len(chosen.path))


def start_explorer(
    board: BoardLike = 8,
    start: SquareLike = (0, 0),
    *,
    rule: Rule = built_in.warnsdorff,
    rules: Iterable[Rule] | Mapping[str, Rule] | None = None,
    order: OrderLike = "clockwise",
    seed: Seed = None,
    reasons: bool = False,
    symmetric: bool = False,
) -> StartExplorer:
    """Mark every start as found or not found. Click one to replay it.

    `reasons` tells a failed rule from an impossible start, and `symmetric` outlines the squares
    that are symmetric to the chosen one.
    """
    menu = MENU if rules is None else rules
    return StartExplorer(board, start, rule, menu, order, seed, reasons, symmetric)
