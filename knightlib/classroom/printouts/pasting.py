"""Paste or upload what a program printed, and see it on a board."""

from typing import Any

import anywidget
import ipywidgets as widgets
import traitlets

from knightlib.board import Board, BoardLike
from knightlib.classroom.printouts.walk_reader import (
    CHOOSER,
    board_named,
    checked_options,
    read_walk,
)
from knightlib.files.text import as_text
from knightlib.scenes import Scene
from knightlib.support.translation import later, tr
from knightlib.walks import IllegalWalk, Walk
from knightlib.widgets.controls import Stepper
from knightlib.widgets.panel import Panel, buttons, column, stage, still_picture
from knightlib.widgets.views import BoardView, fits_live, script

MOST_BYTES = 1_000_000
MOST_IN_BOX = 50_000  # letters. A browser is slow to lay out a longer text
INVITATION = later("Paste a board or a list of squares")
NOT_IN_BOX = later(
    "The text was read, but it is too long to show here. Type or paste to replace it."
)
TOO_LARGE = later(
    "That text has {size:,} bytes, and this box takes up to {most:,}. For a larger file, use "
    'kl.read_walk(pathlib.Path("its name")), or the command knightlib check.'
)


class Upload(anywidget.AnyWidget):
    """ipywidgets' own button sends a file of any size, which can end the connection."""

    _esm = script("upload.js")

    label = traitlets.Unicode().tag(sync=True)
    most_bytes = traitlets.Int(MOST_BYTES).tag(sync=True)
    most_in_box = traitlets.Int(MOST_IN_BOX).tag(sync=True)


class PasteBoard(Panel):
    """`walk` is the walk last read, if it was legal."""

    def __init__(self, text: str, board: BoardLike | None, first: int | None) -> None:
        super().__init__()
        board, first = checked_options(board, first)
        self.walk: Walk | None = None
        self.text = widgets.Textarea(rows=7).add_class("kl-paste")
        self._take(text)
        self.text.observe(lambda _: self.update(self._forget_long_text), "value")
        self.upload = Upload(label=tr("Upload a file"))
        self.upload.on_msg(lambda _, *file: self.update(lambda: self._take_upload(*file)))
        self.size = widgets.Text(
            str(board or ""),
            description=tr("Board size"),
            placeholder=tr("work it out; or 8, or 3x4"),
        )
        # Translators: the choice in a menu that leaves the widget to decide.
        automatic = tr("work it out"), None
        numberings = [automatic, ("0", 0), ("1", 1)]
        self.first = widgets.Dropdown(options=numberings, description=tr("Counting from"))
        self.first.index = 0 if first is None else first + 1
        layouts = [automatic, *((name, name) for name in CHOOSER.names())]
        self.layouts = widgets.Dropdown(options=layouts, description=tr("Layout"))
        self.layouts.index = 0  # a value of None would show as no choice at all
        self.view, self.large = BoardView(), widgets.HTML()
        self.views, self.stepper = [self.view], Stepper(self.view)
        options = [self.size, self.first, self.layouts]
        controls = column(self.text, buttons(self.upload), *options, self.stepper)
        self.arrange(stage(self.view, self.large, controls), watch=options)

    def _take(self, text: str) -> None:
        fits = len(text) <= MOST_IN_BOX
        self._long_text = "" if fits else text
        self.text.value = text if fits else ""
        self.text.placeholder = tr(INVITATION if fits else NOT_IN_BOX)

    def _forget_long_text(self) -> None:
        self._long_text, self.text.placeholder = "", tr(INVITATION)

    def _take_upload(self, about: dict[str, Any], content: list[memoryview]) -> None:
        try:
            if about["size"] > MOST_BYTES:
                raise ValueError(tr(TOO_LARGE, size=about["size"], most=MOST_BYTES))
            self._take(as_text(b"".join(content), MOST_BYTES))
        except ValueError:
            self.walk = None
            self._show(_nothing())
            raise

    def redraw(self) -> None:
        self.walk, scene, text = None, _nothing(), self._long_text or self.text.value
        try:
            board = board_named(self.size.value) if self.size.value.strip() else None
            if text.strip():
                self.walk = read = read_walk(
                    text, board=board, first=self.first.value, layout=self.layouts.value
                )
                scene = read.scene()
                self.say(" ".join(read.assumed))
        except IllegalWalk as error:
            scene = error.scene()
            self.say(" ".join(error.assumed))
        finally:
            self._show(scene)

    def _show(self, scene: Scene) -> None:
        live = fits_live(scene.board)
        self.large.value = "" if live else still_picture(scene)["text/html"]
        self.view.layout.display = self.stepper.layout.display = None if live else "none"
        if live:
            self.view.show(scene)
            self.stepper.reset(len(scene.path))


def _nothing() -> Scene:
    return Scene(Board(8), status=tr("No walk to show."))


def paste_board(
    text: str = "", *, board: BoardLike | None = None, first: int | None = None
) -> PasteBoard:
    """Replay a pasted or uploaded walk, with its first fault marked."""
    return PasteBoard(text, board, first)
