"""Move the knight yourself."""

from dataclasses import replace

import ipywidgets as widgets

from knightlib.board import BoardLike, Square, SquareLike
from knightlib.scenes import Scene, walk_scene
from knightlib.walks import Walk
from knightlib.widgets.board_view import BoardView
from knightlib.widgets.controls import BoardSliders
from knightlib.widgets.panel import Panel, row

KEYS = """<p>Click a ring to jump there.</p>
<p>Or, with the board selected:<br><b>arrow keys</b> pick a square,<br>
<b>Enter</b> jumps,<br><b>Backspace</b> undoes.</p>"""


class Game(Panel):
    def __init__(self, board: BoardLike, start: SquareLike | None) -> None:
        super().__init__()
        self.size = BoardSliders(board, most=12)
        self.board = self.size.board
        self._first = [] if start is None else [self.board.square(start)]
        # One game per size, so a slip of the slider loses nothing.
        self._games = {self.board: list(self._first)}
        self._refusal = ""
        self.view = BoardView()
        self.view.on_square(lambda square: self.update(lambda: self._jump(square)))
        self.view.on_undo(lambda: self.update(self._undo))
        self.views = [self.view]
        buttons = row(self.button("Undo", self._undo), self.button("Start again", self._restart))
        controls = widgets.VBox([*self.size.sliders, buttons, widgets.HTML(KEYS)])
        self.arrange(row(self.view, controls), watch=self.size.sliders)

    @property
    def path(self) -> list[Square]:
        return self._games.setdefault(self.size.board, [])

    @property
    def walk(self) -> Walk | None:
        """The walk so far, once the knight is on the board."""
        return Walk(self.size.board, self.path) if self.path else None

    def _jump(self, square: Square) -> None:
        walk = self.walk
        if walk is None or square in walk.open_moves:
            self.path.append(self.size.board.square(square))
        elif square in self.path:
            self._refusal = f"You have been on {square} already. "
        else:
            self._refusal = f"{square} is not a knight's move away. "

    def _undo(self) -> None:
        del self.path[-1:]

    def _restart(self) -> None:
        self.path[:] = self._first if self.size.board == self.board else []

    def redraw(self) -> None:
        board, walk = self.size.board, self.walk
        if walk is None:
            scene = Scene(board, status="Choose any square to start on.")
        elif walk.open_moves:
            scene = Scene(board, walk.squares, f"{len(walk)} of {board.area} squares so far.")
        else:
            scene = walk_scene(walk)
            if not walk.is_tour:
                scene = replace(scene, status=f"Dead end! {scene.status} Undo, or start again.")
        self.view.show(replace(scene, status=self._refusal + scene.status))
        self._refusal = ""


def play(board: BoardLike = 8, start: SquareLike | None = None) -> Game:
    """Walk the knight by mouse or keyboard. The result's `.walk` is the walk so far."""
    return Game(board, start)
