"""Step through a walk."""

import random
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace

import ipywidgets as widgets

from knightlib.board import Board, BoardLike, OrderLike, Square, SquareLike, as_order
from knightlib.dice import as_patience, dice_walk
from knightlib.experiments.obstacles import NoTour
from knightlib.experiments.sweeps import named_rules
from knightlib.plots.boards import still
from knightlib.plots.figures import DescribedFigure
from knightlib.position import Rule, follow
from knightlib.rules import at_random
from knightlib.scenes import Scene, scene_of, walk_scene
from knightlib.support.arguments import Seed, seed_number
from knightlib.support.deadline import limited
from knightlib.support.progress import progress
from knightlib.walks import IllegalWalk, Walk
from knightlib.widgets.board_view import BoardView, fits_live
from knightlib.widgets.controls import (
    BoardSliders,
    SquareSliders,
    Stepper,
    live_board,
    rule_menu,
)
from knightlib.widgets.panel import Panel, guarded, row

Solver = Callable[[Board, Square], Walk]
MAX_FRAMES = 2000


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
        self.order, self.seed, self.onward, self.solver = (
            as_order(order),
            seed_number(seed),
            onward,
            solver,
        )
        self.patience = None if patience is None else as_patience(patience)
        self.walk: Walk | None = None
        self.size = BoardSliders(board)
        self.start = SquareSliders(self.size, start)
        self.menu = rule_menu(rule, rules)
        self.view = BoardView()
        self.view.on_square(lambda square: self.update(lambda: self.start.move_to(square)))
        self.views, self.stepper = [self.view], Stepper(self.view)
        self.again = self.button("New walk", self._next_seed)
        self.again.layout = {"display": "none", "margin": "2px 2px 2px 110px"}
        settings = [self.menu, *self.size.sliders, *self.start.sliders]
        controls = widgets.VBox([*settings, self.stepper, self.again])
        self.arrange(row(self.view, controls), watch=settings)

    def _next_seed(self) -> None:
        self.seed += 1

    def redraw(self) -> None:
        board, start = self.size.board, self.start.fitted()
        scene, self.walk = Scene(board, [start], "No walk to show."), None
        try:
            self.walk = self._make_walk(board, start)
            scene = walk_scene(self.walk)
        except NoTour as proof:
            scene = replace(scene, status=f"No tour. {proof}")
        finally:
            self.view.show(replace(scene, onward=self.onward))
            self.stepper.reset(len(scene.path))

    def _make_walk(self, board: Board, start: Square) -> Walk:
        if self.solver:
            return limited(self.solver, board, start, times=8)
        if self.patience:
            self.again.layout.display = None
            return dice_walk(board, start, patience=self.patience, seed=self.seed)
        rng, squares = random.Random(self.seed), []
        before = rng.getstate(), random.getstate()
        with progress(board.area, "squares") as advance:
            for square in follow(guarded(self.menu.value), board, start, self.order, rng):
                squares.append(square)
                advance(1)
        drew_a_number = before != (rng.getstate(), random.getstate())
        self.again.layout.display = None if drew_a_number else "none"
        return Walk(board, squares, seed=self.seed)


class Recording(Panel):
    """Steps through a scene that is already made, or shows it still if it is too large."""

    def __init__(
        self, scene: Scene, frames: Sequence[dict[str, object]] = (), walk: Walk | None = None
    ) -> None:
        super().__init__()
        self.scene, self.frames, self.walk = scene, frames, walk
        self.view = BoardView()
        self.views, self.stepper = [self.view], Stepper(self.view)
        self.live = fits_live(scene.board)
        self._picture = None if self.live else still(scene)
        self.arrange(
            widgets.HTML(self._picture.bundle()["text/html"])
            if self._picture
            else row(self.view, self.stepper),
            watch=[],
        )

    def redraw(self) -> None:
        if self.live:
            self.view.show(self.scene, self.frames)
            self.stepper.reset(len(self.frames or self.scene.path), at=1 if self.frames else None)

    def picture(self) -> DescribedFigure | None:
        return self._picture or super().picture()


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
    to a Walk, such as `kl.find_tour`.
    """
    by_rule = any(option is not None for option in (rule, rules, order))
    methods = by_rule + (patience is not None) + (solver is not None)
    if isinstance(board_or_walk, Walk | IllegalWalk):
        if methods or start is not None or seed is not None:
            raise ValueError(
                "A finished walk has its start and its moves already. Pass the walk alone, "
                "or pass a board size in its place."
            )
        walk = board_or_walk if isinstance(board_or_walk, Walk) else None
        return Recording(replace(scene_of(board_or_walk), onward=onward), walk=walk)
    if methods > 1:
        raise ValueError("Choose one way to walk: a rule and its order, patience, or a solver.")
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


def flipbook(board: BoardLike, paths: Iterable[Iterable[SquareLike]]) -> Recording:
    """Step through a list of paths, such as the states of a search. Each frame names its change."""
    board = live_board(board)
    frames: list[dict[str, object]] = []
    before: tuple[Square, ...] = ()
    for path in paths:
        if len(frames) == MAX_FRAMES:
            raise ValueError(f"A flipbook holds {MAX_FRAMES:,} paths. Pass paths[:{MAX_FRAMES}].")
        walk = Walk(board, path)
        frames.append({"path": walk.squares, "note": _change(before, walk)})
        before = walk.squares
    if not frames:
        raise ValueError("There are no paths to show: the list is empty.")
    return Recording(Scene(board, before, f"The last of {len(frames)} frames."), frames)


def _change(before: tuple[Square, ...], walk: Walk) -> str:
    after = walk.squares
    if after[: len(before)] == before:
        change = "Forward" if before else "Start"
    else:
        change = "Retreat" if before[: len(after)] == after else "Rearranged"
    ending = "a tour" if walk.is_tour else "going on" if walk.open_moves else "a dead end"
    return f"{change}: {len(after)} of {walk.board.area} squares, {ending}."
