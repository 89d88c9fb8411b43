"""Move the knight yourself."""

import re
from copy import deepcopy
from dataclasses import replace

import ipywidgets as widgets

from knightlib.board import Board, BoardLike, Square, SquareLike, as_board
from knightlib.scenes import Scene
from knightlib.support.notebook import running_cell, shell
from knightlib.support.translation import later, tr
from knightlib.walks import Walk
from knightlib.widgets.controls import BoardSliders
from knightlib.widgets.panel import Panel, buttons, column, stage
from knightlib.widgets.views import BoardView

KEYS = later(
    "<p>Click a ring to jump there.</p> <p>Or, with the board selected:<br>"
    "<b>arrow keys</b> pick a square,<br> <b>Enter</b> jumps,<br><b>Backspace</b> undoes.</p>"
)
KEEP = later(
    "To keep this game in the notebook, click this text and copy it. "
    'Paste it between the quotes of <b>saved=""</b> in the cell.'
)

_games: dict[object, "Game"] = {}


class Game(Panel):
    """`path` is the squares so far, on `board`."""

    def __init__(self, board: BoardLike, start: SquareLike | None, saved: str) -> None:
        super().__init__()
        self.size = BoardSliders(board, most=12)
        first = [] if start is None else [self.board.square(start)]
        # Every path so far on each board, so neither Start again nor the slider loses a game.
        self._histories = {self.board: [first]}
        if saved:
            self._load(saved)
        self._go_on_from(_last_game(self, (as_board(board), *first, saved)))
        self._refusal = ""
        self.advice = widgets.HTML()
        self.view = BoardView()
        self.view.on_square(lambda square: self.update(lambda: self._jump(square)))
        self.view.on_action("undo", lambda _: self.update(self._undo))
        self.views = [self.view]
        row = buttons(
            self.button(tr("Undo"), self._undo), self.button(tr("Start again"), self._restart)
        )
        for button in row.children:
            button.on_click(lambda _: self.view.send({"focus": True}))
        controls = column(*self.size.sliders, row, self.advice)
        self.arrange(stage(self.view, controls), watch=self.size.sliders)

    @property
    def board(self) -> Board:
        return self.size.board

    @property
    def path(self) -> list[Square]:
        return list(self._history[-1])

    @property
    def walk(self) -> Walk | None:
        """The walk so far, once the knight is on the board."""
        return Walk(self.board, self.path) if self.path else None

    @property
    def _history(self) -> list[list[Square]]:
        return self._histories.setdefault(self.board, [[]])

    def _load(self, saved: str) -> None:
        size, _, names = saved.partition(":")
        if not re.fullmatch(r"\s*[0-9]+x[0-9]+\s*", size) or not names.strip():
            raise ValueError(
                tr('saved must be text such as "8x8: a8 b6", but it is {saved!r}.', saved=saved)
            )
        board = Board(*map(int, size.split("x")))
        squares = list(Walk(board, names.split()))
        self.size = BoardSliders(board, most=12)
        self._histories[board] = [squares[:length] for length in range(1, len(squares) + 1)]

    def _go_on_from(self, earlier: "Game | None") -> None:
        if earlier:
            self._histories = deepcopy(earlier._histories)
            for mine, theirs in zip(self.size.sliders, earlier.size.sliders, strict=True):
                mine.value = theirs.value

    def _jump(self, square: Square) -> None:
        walk = self.walk
        if walk is None or square in walk.open_moves:
            self._history.append([*self.path, self.board.square(square)])
        elif square in self.path:
            self._refusal = tr("You have been on {square} already.", square=square)
        else:
            self._refusal = tr("{square} is not a knight's move away.", square=square)

    def _undo(self) -> None:
        if len(self._history) > 1:
            self._history.pop()
        else:
            self._history[0] = []  # even a given start can be taken back

    def _restart(self) -> None:
        if self.path != self._history[0]:
            self._history.append(self._history[0])

    def redraw(self) -> None:
        board, walk = self.size.board, self.walk
        if walk is None:
            scene = Scene(board, status=tr("Choose any square to start on."))
        elif walk.open_moves:
            so_far = tr("{step} of {area} squares so far.", step=len(walk), area=board.area)
            scene = Scene(board, walk.squares, so_far)
        else:
            scene = walk.scene()
            if not walk.is_tour:
                status = tr("Dead end! {caption} Undo, or start again.", caption=scene.status)
                scene = replace(scene, status=status)
        self.view.show(replace(scene, status=f"{self._refusal} {scene.status}".lstrip()))
        self._refusal = ""
        self.advice.value = _how_to_keep(walk) if walk and not walk.open_moves else tr(KEYS)


def _how_to_keep(walk: Walk) -> str:
    advice = tr(KEEP)
    return f'<p class="kl-keep">{advice}<code>{_as_saved(walk)}</code></p>'


def _as_saved(walk: Walk) -> str:
    board = walk.board
    return f"{board.rows}x{board.cols}: {' '.join(map(board.name, walk))}"


def _last_game(game: Game, settings: tuple[object, ...]) -> Game | None:
    """The game that this cell made with these settings when it last ran. This one replaces it."""
    if not shell():
        return None
    key = running_cell(), settings
    earlier, _games[key] = _games.get(key), game
    return earlier


def play(board: BoardLike = 8, start: SquareLike | None = None, *, saved: str = "") -> Game:
    """Walk the knight by mouse or keyboard. The result's `.walk` is the walk so far.

    Running the cell again keeps the game. To outlive the kernel too, a finished game offers a
    text to give as `saved`.
    """
    return Game(board, start, saved)
