"""Step through a walk."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

import ipywidgets as widgets

from knightlib.board import Board, BoardLike, OrderLike, Square, SquareLike, as_order
from knightlib.dice import as_patience, dice_walk
from knightlib.experiments.obstacles import NoTour
from knightlib.experiments.sweeps import named_rules
from knightlib.plots.chart_layers import Chart
from knightlib.position import Rule
from knightlib.rules import at_random
from knightlib.scenes import Scene
from knightlib.support.arguments import Seed, check_flags, seed_number
from knightlib.support.translation import tr
from knightlib.walks import IllegalWalk, Walk, scene_of
from knightlib.widgets.controls import BoardSliders, Stepper, rule_menu
from knightlib.widgets.panel import Panel, buttons, column, stage, still_picture
from knightlib.widgets.views import BoardView, fits_live
from knightlib.widgets.walkers import Mistake, Solver, Walker


class Replay(Panel):
    """Makes a walk for whatever the sliders say. `walk` is the one on show."""

    def __init__(
        self,
        board: BoardLike,
        start: SquareLike,
        rule: Rule,
        rules: Mapping[str, Rule],
        order: OrderLike,
        seed: Seed,
        onward: bool,
        patience: int | None,
        solver: Solver | None,
    ) -> None:
        super().__init__()
        self.order, self.seed = as_order(order), seed_number(seed)
        self.onward, self.solver = onward, solver
        self.patience = None if patience is None else as_patience(patience)
        self.walk: Walk | None = None
        self.size = BoardSliders(board)
        self.start = self.square_sliders(self.size, start)
        self.menu = rule_menu(rule, rules)
        self.view = BoardView()
        hint = self.start_by_click(self.view, self.start)
        self.views, self.stepper = [self.view], Stepper(self.view)
        self.again = self.button(tr("New walk"), self._next_seed)
        self.again.layout.display = None if self.patience else "none"
        settings = [self.menu, *self.size.sliders, *self.start.sliders]
        controls = column(*settings, self.stepper, buttons(self.again), hint)
        self.arrange(stage(self.view, controls), watch=settings)

    def _next_seed(self) -> None:
        self.seed += 1

    def redraw(self) -> None:
        board, start, self.walk = self.size.board, self.start.square, None
        try:
            self.walk = self._make_walk(board, start)
            scene = self.walk.scene()
        except NoTour as proof:
            scene = Scene(board, [start], tr("No tour starts here."))
            self.say(str(proof))
        self.view.show(replace(scene, onward=self.onward))
        self.stepper.reset(len(scene.path), subject=(board, start, self.seed))

    def show_mistake(self, mistake: Mistake) -> None:
        self.view.show(replace(mistake.scene, onward=self.onward))
        self.stepper.reset(len(mistake.scene.path))

    def _make_walk(self, board: Board, start: Square) -> Walk:
        if self.patience:
            return dice_walk(board, start, patience=self.patience, seed=self.seed)
        walker = Walker(self.menu.value, self.order, self.solver)
        squares = walker.squares(board, start, self.seed)
        self.again.layout.display = None if walker.used_chance else "none"
        return Walk(board, squares, seed=self.seed)


class Recording(Panel):
    """Steps through a scene that is already made, or shows it still if it is too large."""

    def __init__(
        self, scene: Scene, frames: Sequence[Scene] = (), walk: Walk | None = None
    ) -> None:
        super().__init__()
        self.scene, self.frames, self.walk = scene, frames, walk
        self.view = BoardView()
        self.views = [self.view]
        self.stepper = Stepper(self.view, name=tr("Frame") if frames else tr("Step"))
        self.arrange(
            stage(self.view, column(self.stepper))
            if fits_live(scene.board)
            else widgets.HTML(still_picture(scene)["text/html"]),
            watch=[],
        )

    def redraw(self) -> None:
        if fits_live(self.scene.board):
            self.view.show(self.scene, self.frames)
            self.stepper.reset(len(self.frames or self.scene.path), at=1 if self.frames else None)

    def pictured(self) -> list[Scene | Chart]:
        return [self.scene]


def replay(
    board_or_walk: BoardLike | Walk | IllegalWalk = 8,
    /,
    start: SquareLike | None = None,
    *,
    rule: Rule | None = None,
    order: OrderLike | None = None,
    seed: Seed = None,
    onward: bool = False,
    rules: Iterable[Rule] | Mapping[str, Rule] | None = None,
    patience: int | None = None,
    solver: Solver | None = None,
) -> Replay | Recording:
    """Replay a finished walk, or the walks of a rule with sliders for the board and the start.

    `onward=True` writes the onward counts on the open moves, and `rules` adds a menu. In place
    of a rule, `patience` replays the dice, and `solver` any function from a board and a start
    to a path or a Walk, such as `kl.find_tour`.
    """
    check_flags(onward=onward)
    by_rule = any(option is not None for option in (rule, rules, order))
    methods = by_rule + (patience is not None) + (solver is not None)
    if isinstance(board_or_walk, Walk | IllegalWalk):
        if methods or start is not None or seed is not None:
            raise ValueError(
                tr(
                    "A finished walk has its start and its moves already. Pass the walk alone, "
                    "or pass a board size in its place."
                )
            )
        walk = board_or_walk if isinstance(board_or_walk, Walk) else None
        return Recording(replace(scene_of(board_or_walk), onward=onward), walk=walk)
    if methods > 1:
        raise ValueError(tr("Choose one way to walk: a rule and its order, patience, or a solver."))
    menu = named_rules(rules or [])
    return Replay(
        board_or_walk,
        (0, 0) if start is None else start,
        next(iter(menu.values()), at_random) if rule is None else rule,
        menu,
        "clockwise" if order is None else order,
        seed,
        onward,
        patience,
        solver,
    )
