"""Two walks that symmetry says should be the same, side by side."""

from dataclasses import replace

import ipywidgets as widgets

from knightlib.board import BoardLike, OrderLike, SquareLike
from knightlib.experiments.symmetry import symmetries
from knightlib.position import Rule, as_rule
from knightlib.rules import warnsdorff
from knightlib.scenes import Scene, walk_scene
from knightlib.support.arguments import Seed, seed_number
from knightlib.walks import Walk, walk
from knightlib.widgets.board_view import BoardView
from knightlib.widgets.controls import (
    BoardSliders,
    SquareSliders,
    Stepper,
    labelled,
    order_menu,
    switch,
)
from knightlib.widgets.panel import Panel, guarded, row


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
        self.start = SquareSliders(self.size, start)
        names = list(symmetries(self.size.board))
        if symmetry not in names:
            raise ValueError(f"symmetry must be one of {names}, but it is {symmetry!r}.")
        self.symmetry = widgets.Dropdown(options=names, value=symmetry, **labelled("Symmetry"))
        self.order, self.map_back = order_menu(order), switch("Map the right board back", False)
        self.views = [BoardView(280), BoardView(280)]
        self.views[0].on_square(lambda square: self.update(lambda: self.start.move_to(square)))
        self.stepper = Stepper(*self.views)
        left = [*self.size.sliders, *self.start.sliders, self.symmetry, self.order]
        right = widgets.VBox([self.stepper, self.map_back])
        self.arrange(row(widgets.VBox(left), right), row(*self.views), watch=[*left, self.map_back])

    def redraw(self) -> None:
        scenes = [Scene(self.size.board)] * 2
        try:
            scenes = self._scenes()
        finally:
            for view, scene in zip(self.views, scenes, strict=True):
                view.show(scene)
            self.stepper.reset(max(len(scene.path) for scene in scenes))

    def _scenes(self) -> list[Scene]:
        board, start = self.size.board, self.start.fitted()
        there = symmetries(board)[self.symmetry.value]
        left, right = (
            walk(board, square, rule=guarded(self.rule), order=self.order.value, seed=self.seed)
            for square in (start, there.square(start))
        )
        back_to = {there.square(square): square for square in board.squares}
        mapped_back = Walk(board, [back_to[square] for square in right])
        pairs = enumerate(zip(left, mapped_back, strict=False))
        parting = next((index for index, (a, b) in pairs if a != b), None)
        if parting is None:
            self.say("The two walks are images of each other all the way.")
        else:
            self.say(
                f"The first difference is step {parting + 1}, outlined. "
                f"Go to step {parting} to see the choice that each knight had."
            )

        scenes = []
        shown = mapped_back if self.map_back.value else right
        for walked, first in (left, start), (shown, right.squares[0]):
            scene = walk_scene(walked)
            outlined = [] if parting is None else [walked.squares[parting]]
            note = ", mapped back" if walked is mapped_back else ""
            status = f"From {first}{note}. {scene.status}"
            scenes.append(replace(scene, status=status, outlined=outlined, onward=True))
        return scenes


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
