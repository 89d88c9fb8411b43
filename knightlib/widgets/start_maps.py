"""A map of the starts from which a rule finds a tour, beside a replay of the chosen one."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

import numpy as np

from knightlib import rules as built_in
from knightlib.board import BoardLike, OrderLike, Square, SquareLike
from knightlib.experiments.obstacles import why_no_tour
from knightlib.experiments.sweeps import starts_scene
from knightlib.experiments.symmetry import symmetric_squares
from knightlib.position import Rule
from knightlib.support.arguments import Seed, check_flags, seed_number
from knightlib.support.translation import later, tr
from knightlib.walks import Walk
from knightlib.widgets.controls import (
    BoardSliders,
    Stepper,
    order_menu,
    rule_menu,
    switch,
)
from knightlib.widgets.panel import Panel, stage, two_columns
from knightlib.widgets.views import BoardView
from knightlib.widgets.walkers import Mistake, Walker

MENU = [built_in.warnsdorff, built_in.random_ties, built_in.pohl, built_in.roth]
MISSED = later("✗ A tour from here exists, but the rule did not find it.")
NO_TOUR = later("∅ No tour starts on {start}. {reason}")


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
        self.size = BoardSliders(board)
        self.start = self.square_sliders(self.size, start)
        self.rule, self.order = rule_menu(rule, rules), order_menu(order)
        self.reasons = switch(tr("Reasons"), reasons)
        self.symmetric = switch(tr("Outline symmetric squares"), symmetric)
        self.map, self.view = BoardView(280), BoardView(280)
        self.views = [self.map, self.view]
        hint = self.start_by_click(self.map, self.start)
        self.stepper = Stepper(self.view)
        self._settings: object = None
        # The walks behind the marks are kept, since a student's rule may not repeat itself.
        self._paths: dict[Square, list[Square]] = {}

        # A switch is offered only once the lesson has asked for it: it would give answers away.
        switches = [box for box in (self.reasons, self.symmetric) if box.value]
        left = [*self.size.sliders, self.rule, self.order, *switches]
        controls = two_columns([*left, hint], [*self.start.sliders, self.stepper])
        self.arrange(controls, stage(*self.views), watch=left + self.start.sliders)

    def redraw(self) -> None:
        board, start = self.size.board, self.start.square
        if self._settings != (settings := (board, self.rule.value, self.order.value)):
            self._settings, self._paths = settings, {}
        walk = Walk(board, self._path_from(start))
        self.view.show(replace(walk.scene(), onward=True))
        self.stepper.reset(len(walk), subject=(board, start))
        if self.reasons.value and not walk.is_tour:
            obstacle = why_no_tour(board, start)
            self.say(tr(NO_TOUR, start=start, reason=obstacle) if obstacle else tr(MISSED))
        self.grow(self._path_from(square) for square in board.squares)

    def _path_from(self, start: Square) -> list[Square]:
        if start not in self._paths:
            walker = Walker(self.rule.value, self.order.value)
            self._paths[start] = walker.squares(self.size.board, start, self.seed)
        return self._paths[start]

    def paint(self) -> None:
        board, start = self.size.board, self.start.square
        reached = np.array([len(self._paths.get(square, ())) for square in board.squares])
        scene = starts_scene(reached.reshape(board.rows, board.cols), self.reasons.value)
        outlined = symmetric_squares(board, start) if self.symmetric.value else [start]
        self.map.show(replace(scene, outlined=outlined))

    def show_mistake(self, mistake: Mistake) -> None:
        self.paint()
        self.view.show(mistake.scene)
        self.stepper.reset(len(mistake.scene.path))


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
    check_flags(reasons=reasons, symmetric=symmetric)
    menu = MENU if rules is None else rules
    return StartExplorer(board, start, rule, menu, order, seed, reasons, symmetric)
