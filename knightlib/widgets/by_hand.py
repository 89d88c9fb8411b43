"""Move the knight yourself."""

import re
from dataclasses import replace

import ipywidgets as widgets

from knightlib.board import Board, BoardLike, Square, SquareLike
from knightlib.scenes import Scene
from knightlib.support.notebook import shell
from knightlib.support.translation import later, tr
from knightlib.walks import Walk
from knightlib.widgets.controls import BoardSliders, live_board
from knightlib.widgets.kept_games import as_line, from_line, game_file, read_game, write_game
from knightlib.widgets.panel import Panel, buttons, column, stage
from knightlib.widgets.views import BoardView

KEYS = later(
    "<p>Click a ring to jump there.</p> <p>Or, with the board selected:<br>"
    "<b>arrow keys</b> pick a square,<br> <b>Enter</b> jumps,<br><b>Backspace</b> undoes.</p>"
)
MOVING = later("Move this game to another notebook")
HOW_TO_MOVE = later('Click this text and copy it. Paste it between the quotes of <b>saved=""</b>.')
NOT_KEPT = later(
    "This game cannot be kept, because the folder is read-only or the disk is full. "
    "It will be lost when the cell runs again."
)
UNREADABLE = later("Your last game could not be read from {file}. A new move will replace it.")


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
        self._file = game_file(f"{self.board} {first} {saved}") if shell() else None
        is_readable = self._go_on_from_file()
        self._is_shown = False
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
        self._is_shown = True
        if not is_readable:
            self.say(tr(UNREADABLE, file=self._file), "error")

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
        board, squares = from_line(saved)
        self.size = BoardSliders(board, most=12)
        self._histories[board] = [squares[:length] for length in range(1, len(squares) + 1)]

    def _go_on_from_file(self) -> bool:
        """Take up the game that this cell had when it last ran. Returns False if it is damaged."""
        try:
            if self._file and self._file.exists():
                histories, board = read_game(self._file)
                self.size.move_to(live_board(board))
                self._histories = histories
        except (OSError, ValueError):
            return False
        return True

    def _keep(self) -> None:
        if self._file and self._is_shown:  # merely running a notebook writes nothing
            try:
                write_game(self._file, self._histories, self.board)
            except OSError:
                self.say(tr(NOT_KEPT), "error")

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
        self.advice.value = tr(KEYS) + (_how_to_move(walk) if walk and len(walk) > 1 else "")
        self._keep()


def _how_to_move(walk: Walk) -> str:
    summary, advice, line = tr(MOVING), tr(HOW_TO_MOVE), as_line(walk.board, list(walk))
    inside = f"<summary>{summary}</summary>{advice}<code>{line}</code>"
    return f'<details class="kl-keep">{inside}</details>'


def play(board: BoardLike = 8, start: SquareLike | None = None, *, saved: str = "") -> Game:
    """Walk the knight by mouse or keyboard. The result's `.walk` is the walk so far.

    The game comes back whenever its cell runs again, also after a restart. For another notebook,
    it offers a text to give as `saved`.
    """
    return Game(board, start, saved)
