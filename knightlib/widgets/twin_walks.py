"""Two walks that symmetry says should be the same, side by side."""

from dataclasses import replace

import ipywidgets as widgets

from knightlib.board import BoardLike, OrderLike, SquareLike
from knightlib.experiments.symmetry import symmetries
from knightlib.position import Rule, as_rule
from knightlib.rules import warnsdorff
from knightlib.scenes import Scene
from knightlib.support.arguments import Seed, seed_number
from knightlib.support.translation import later, tr
from knightlib.walks import Walk
from knightlib.widgets.controls import (
    BoardSliders,
    Stepper,
    order_menu,
    switch,
)
from knightlib.widgets.panel import Panel, stage, two_columns
from knightlib.widgets.views import BoardView
from knightlib.widgets.walkers import Mistake, Walker

SYMMETRY_MENU = [
    later("identity"),
    later("quarter turn right"),
    later("half turn"),
    later("quarter turn left"),
    later("flip top-bottom"),
    later("flip left-right"),
    later("flip on main diagonal"),
    later("flip on other diagonal"),
]


class SideBySide(Panel):
    def __init__(
        self,
        board: BoardLike,
        start: SquareLike,
        symmetry: str,
        rule: Rule,
        order: OrderLike,
        seed: Seed,
    ) -> None:
        super().__init__()
        self.rule, self.seed = as_rule(rule), seed_number(seed)
        self.size = BoardSliders(board)
        self.start = self.square_sliders(self.size, start)
        names = list(symmetries(self.size.board))
        if symmetry not in names:
            raise ValueError(
                tr(
                    "symmetry must be one of {names}, but it is {symmetry!r}.",
                    names=names,
                    symmetry=symmetry,
                )
            )
        menu = [(tr(name), name) for name in SYMMETRY_MENU if name in names]
        self.symmetry = widgets.Dropdown(options=menu, value=symmetry, description=tr("Symmetry"))
        self.order, self.map_back = order_menu(order), switch(tr("Undo the symmetry"), False)
        self.view, self.twin = BoardView(280), BoardView(280)
        hint = self.start_by_click(self.view, self.start)
        self.views, self.stepper = [self.view, self.twin], Stepper(self.view, self.twin)
        left = [*self.size.sliders, *self.start.sliders, self.symmetry]
        right = [self.order, self.map_back]
        controls = two_columns([*left, self.order], [self.stepper, self.map_back, hint])
        self.arrange(controls, stage(*self.views), watch=left + right)

    def redraw(self) -> None:
        self._show(*self._scenes(), subject=(self.size.board, self.start.square))

    def show_mistake(self, mistake: Mistake) -> None:
        self._show(mistake.scene, Scene(self.size.board))

    def _show(self, left: Scene, right: Scene, subject: object = None) -> None:
        self.view.show(left)
        self.twin.show(right)
        self.stepper.reset(max(len(left.path), len(right.path)), subject=subject)

    def _scenes(self) -> tuple[Scene, Scene]:
        board, start = self.size.board, self.start.square
        there, walker = symmetries(board)[self.symmetry.value], Walker(self.rule, self.order.value)
        left, right = (
            Walk(board, walker.squares(board, square, self.seed))
            for square in (start, there.square(start))
        )
        back_to = {there.square(square): square for square in board.squares}
        mapped_back = Walk(board, [back_to[square] for square in right])
        pairs = enumerate(zip(left, mapped_back, strict=False))
        parting = next((index for index, (a, b) in pairs if a != b), None)
        if parting is None:
            self.say(tr("The two walks are images of each other all the way."))
        else:
            self.say(
                tr(
                    "The first difference is step {step}, outlined. "
                    "Go to step {before} to see the choice that each knight had.",
                    step=parting + 1,
                    before=parting,
                )
            )

        scenes = []
        shown = mapped_back if self.map_back.value else right
        for walked, first in (left, start), (shown, right.squares[0]):
            scene = walked.scene()
            outlined = [] if parting is None else [walked.squares[parting]]
            if walked is mapped_back:
                heading = tr("From {start}, moved back:", start=first)
            else:
                heading = tr("From {start}:", start=first)
            scene = replace(scene, heading=heading, status=f"{heading} {walked.outcome}.")
            scenes.append(replace(scene, outlined=outlined, onward=True))
        return scenes[0], scenes[1]


def side_by_side(
    board: BoardLike = 5,
    start: SquareLike = (0, 0),
    *,
    symmetry: str = "flip top-bottom",
    rule: Rule = warnsdorff,
    order: OrderLike = "clockwise",
    seed: Seed = None,
) -> SideBySide:
    """Replay a rule from a start and from its image, and mark where the two walks part."""
    return SideBySide(board, start, symmetry, rule, order, seed)
