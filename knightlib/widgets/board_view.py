"""The live board. Python sends it a scene; board.js draws it and sends back clicks."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import anywidget
import traitlets

from knightlib.board import Board, Square, file_letters
from knightlib.scenes import Scene
from knightlib.support.notebook import scale

MAX_LIVE_SIDE = 30
_HERE = Path(__file__).with_name("browser")


def fits_live(board: Board) -> bool:
    """Whether a board is small enough to draw live."""
    return max(board.rows, board.cols) <= MAX_LIVE_SIDE


class BoardView(anywidget.AnyWidget):
    _esm = (_HERE / "board.js").read_text(encoding="utf-8")
    _css = (_HERE / "board.css").read_text(encoding="utf-8")

    scene = traitlets.Dict().tag(sync=True)
    step = traitlets.Int(0).tag(sync=True)  # 0 shows the whole path

    def __init__(self, pixels: int = 360) -> None:
        super().__init__()
        self.pixels, self.scale = pixels, scale()
        self.shown: Scene | None = None

    def show(self, scene: Scene, frames: Sequence[dict[str, Any]] = ()) -> None:
        """Draw a scene. With `frames`, each step has a path and a note of its own."""
        self.shown = scene
        self.scene = {
            "rows": scene.board.rows,
            "cols": scene.board.cols,
            "files": [file_letters(col) for col in range(scene.board.cols)],
            "pixels": self.pixels,
            "scale": self.scale,
            "path": list(scene.path),
            "status": scene.status,
            "marks": [(square, *mark) for square, mark in scene.marks.items()],
            "outlined": list(scene.outlined),
            "false_jump": list(scene.false_jump),
            "rolls": list(scene.rolls),
            "onward": scene.onward,
            "frames": list(frames),
        }

    def on_square(self, chosen: Callable[[Square], None]) -> None:
        """Call `chosen` with each square that is clicked, or picked by keyboard."""

        def receive(_: object, message: dict[str, Any], __: object) -> None:
            if "square" in message:
                row, col = message["square"]
                chosen((row, col))

        self.on_msg(receive)

    def on_undo(self, undo: Callable[[], None]) -> None:
        self.on_msg(lambda _, message, __: undo() if "undo" in message else None)
