"""Paste or upload what a program printed, and see it on a board."""

import ipywidgets as widgets

from knightlib.board import Board, BoardLike
from knightlib.files.text import as_text
from knightlib.printouts.reader import MAX_BYTES, board_named, checked_options, read_walk
from knightlib.scenes import Scene
from knightlib.walks import IllegalWalk, Walk
from knightlib.widgets.controls import Stepper
from knightlib.widgets.panel import Panel, buttons, column, stage, still_picture
from knightlib.widgets.views import BoardView, fits_live

NOTHING = Scene(Board(8), status="No walk to show.")


class PasteBoard(Panel):
    """`walk` is the walk last read, if it was legal."""

    def __init__(self, text: str, board: BoardLike | None, first: int | None) -> None:
        super().__init__()
        board, first = checked_options(board, first)
        self.walk: Walk | None = None
        self.text = widgets.Textarea(text, placeholder="Paste a board or a list of squares", rows=8)
        self.text.add_class("kl-paste")
        self.upload = widgets.FileUpload(description="Upload a file")
        self.upload.observe(lambda _: self.update(self._take_upload), "value")
        self.size = widgets.Text(
            str(board or ""), description="Board size", placeholder="work it out; or 8, or 3x4"
        )
        numberings = [("work it out", None), ("0", 0), ("1", 1)]
        self.first = widgets.Dropdown(options=numberings, description="Counting from")
        self.first.index = 0 if first is None else first + 1
        self.view, self.large = BoardView(), widgets.HTML()
        self.views, self.stepper = [self.view], Stepper(self.view)
        controls = column(self.text, buttons(self.upload), self.size, self.first, self.stepper)
        self.arrange(
            stage(self.view, self.large, controls), watch=[self.text, self.size, self.first]
        )

    def _take_upload(self) -> None:
        files, self.upload.value = self.upload.value, ()  # so that the same file counts as new
        self.walk = None
        self._show(NOTHING)  # the file may be refused
        for file in files:
            self.text.value = as_text(bytes(file["content"]), MAX_BYTES)

    def redraw(self) -> None:
        self.walk, scene = None, NOTHING
        try:
            board = board_named(self.size.value) if self.size.value.strip() else None
            if self.text.value.strip():
                self.walk = read = read_walk(self.text.value, board=board, first=self.first.value)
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


def paste_board(
    text: str = "", *, board: BoardLike | None = None, first: int | None = None
) -> PasteBoard:
    """Replay a pasted or uploaded walk, with its first fault marked."""
    return PasteBoard(text, board, first)
