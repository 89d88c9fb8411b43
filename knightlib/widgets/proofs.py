"""The two arguments that rule tours out: counting colours, and counting islands."""

from itertools import cycle
from string import ascii_letters
from typing import Any

import ipywidgets as widgets

from knightlib.board import Board, BoardLike, Square, SquareLike, landings
from knightlib.scenes import FAULT, Line, Mark, Scene
from knightlib.support.translation import later, tr
from knightlib.widgets.controls import BoardSliders, Stepper, live_board
from knightlib.widgets.panel import Panel, buttons, column, stage
from knightlib.widgets.views import BoardView

MOST = 9  # both arguments are about counting, which gets no clearer on a larger board
LAID = {
    True: later("Step {step} needs a light square. Left: {light} light, {dark} dark."),
    False: later("Step {step} needs a dark square. Left: {light} light, {dark} dark."),
}
RUN_OUT = later("Step {step} needs a dark square, and there is none left!")
FITS = later("Every step has a square of its colour, and no square is left over.")


class ColourExplorer(Panel):
    def __init__(self, board: BoardLike, start: SquareLike) -> None:
        super().__init__()
        self.size = BoardSliders(live_board(board, MOST), MOST)
        self.start = self.square_sliders(self.size, start)
        self.view = BoardView()
        hint = self.start_by_click(self.view, self.start)
        self.views, self.stepper = [self.view], Stepper(self.view)
        settings = [*self.size.sliders, *self.start.sliders]
        self.arrange(stage(self.view, column(*settings, self.stepper, hint)), watch=settings)

    def redraw(self) -> None:
        board, start = self.size.board, self.start.square
        left = {light: [s for s in board.squares if board.is_light(s) == light] for light in LAID}
        light, marks, frames = board.is_light(start), dict[Square, Mark](), []
        for step in range(1, board.area + 1):
            if not left[light]:
                spare = dict.fromkeys(left[not light], FAULT)
                frames.append(Scene(board, (), tr(RUN_OUT, step=step), marks | spare, [start]))
                break
            square = start if step == 1 else left[light][0]
            left[light].remove(square)
            marks[square] = Mark(str(step))
            status = tr(LAID[light], step=step, light=len(left[True]), dark=len(left[False]))
            status = tr(FITS) if step == board.area else status
            frames.append(Scene(board, (), status, dict(marks), [square]))
            light = not light
        at = None if self.view.shown else 1
        self.view.show(frames[-1], frames)
        self.stepper.reset(len(frames), at=at)


def colour_explorer(board: BoardLike = 5, start: SquareLike = (0, 1)) -> ColourExplorer:
    """Give each step of a tour a square of the colour that it needs, with no regard for jumps."""
    return ColourExplorer(board, start)


class IslandExplorer(Panel):
    """`blocked` is the squares that were clicked."""

    def __init__(self, board: BoardLike) -> None:
        super().__init__()
        self.size = BoardSliders(live_board(board, MOST), MOST)
        self.blocked: set[Square] = set()
        self.view = BoardView()
        self.view.on_square(lambda square: self.update(lambda: self._toggle(square)))
        self.views = [self.view]
        how_to_block = tr("Click a square to block it, and again to open it.")
        advice = widgets.HTML(f"<p>{how_to_block}</p>")
        clear = buttons(self.button(tr("Open all"), self.blocked.clear))
        self.arrange(
            stage(self.view, column(*self.size.sliders, clear, advice)), watch=self.size.sliders
        )

    def _toggle(self, square: Square) -> None:
        self.blocked ^= {square}

    def redraw(self) -> None:
        board = self.size.board
        self.blocked &= set(board.squares)
        marks = dict.fromkeys(self.blocked, Mark("■"))
        islands = _islands(board, self.blocked)
        tones: Any = cycle(["good", "cool", "warning", "bad"])
        for island, letter in zip(islands, ascii_letters.swapcase(), strict=False):
            marks |= dict.fromkeys(island, Mark(letter, next(tones)))
        jumps = [
            Line(a, b, "edge")
            for island in islands
            for a in island
            for b in landings(board, a)
            if a < b and b in island
        ]
        status = tr(
            "Blocked squares: {blocked}. Islands: {islands}.",
            blocked=len(self.blocked),
            islands=len(islands),
        )
        self.view.show(Scene(board, status=status, marks=marks, jumps=jumps))


def _islands(board: Board, blocked: set[Square]) -> list[list[Square]]:
    islands, seen = [], set(blocked)
    for first in board.squares:
        if first not in seen:
            seen.add(first)
            island = [first]
            for square in island:  # the list grows as we go
                island += (fresh := [s for s in landings(board, square) if s not in seen])
                seen.update(fresh)
            islands.append(island)
    return islands


def island_explorer(board: BoardLike = 4) -> IslandExplorer:
    """Block squares, and see which of the others a knight can still travel between."""
    return IslandExplorer(board)
