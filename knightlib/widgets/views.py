"""The live board and the live chart. Python says what is on them, and browser/ draws it."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import anywidget
import traitlets

from knightlib.board import Board, Square, file_letters
from knightlib.plots.chart_layers import Chart, ticks
from knightlib.scenes import Scene
from knightlib.support.notebook import scale
from knightlib.support.translation import current_language, tr, tr_plural

MAX_LIVE_SIDE = 30
IMPORT = re.compile(r'^import [^;]+ from "\./(\w+\.js)";$', re.MULTILINE)
SAMPLE_COUNTS = 0, 1, 2, 3, 5, 11, 100  # enough for the six plural forms of Arabic


def browser_words() -> dict[str, Any]:
    """What the browser says by itself, in the current language. It fills the gaps too."""
    gaps = {"count": "{count}", "step": "{step}", "square": "{square}"}
    standing, rolls, misses = {}, {}, {}
    for count in SAMPLE_COUNTS:
        standing[str(count)] = tr_plural(
            "Step {step}: on {square}, {count} open move.",
            "Step {step}: on {square}, {count} open moves.",
            count,
            **gaps,
        )
        rolls[str(count)] = tr_plural(
            "The next hit takes {count} roll.", "The next hit takes {count} rolls.", count, **gaps
        )
        misses[str(count)] = tr_plural(
            "Then {count} roll misses.", "Then {count} rolls in a row miss.", count, **gaps
        )
    return {
        "language": current_language().replace("_", "-"),  # a browser writes pt_BR as pt-BR
        "buttons": [tr("Play or pause"), tr("Back to the start"), tr("Repeat")],
        "board_keys": tr("{rows} by {cols} board. Arrow keys pick a square, Enter chooses it."),
        "board": tr("{rows} by {cols} board."),
        "so_far": tr("{step} of {area} squares so far."),
        "chart_keys": tr("Arrow keys pick a bar, Enter chooses it."),
        "standing": standing,
        "rolls": rolls,
        "misses": misses,
    }


def browser_file(name: str) -> str:
    return (Path(__file__).with_name("browser") / name).read_text(encoding="utf-8")


def script(name: str) -> str:
    """A module and those it imports, as one text: anywidget cannot fetch a second file."""
    names = [name]
    for importer in names:  # the list grows as it is read
        names += [used for used in IMPORT.findall(browser_file(importer)) if used not in names]
    return "\n".join(IMPORT.sub("", browser_file(each)) for each in reversed(names))


def fits_live(board: Board) -> bool:
    """Whether a board is small enough to draw live."""
    return max(board.rows, board.cols) <= MAX_LIVE_SIDE


class View(anywidget.AnyWidget):
    words = traitlets.Dict().tag(sync=True)
    step = traitlets.Int(0).tag(sync=True, echo_update=False)  # controls.py says why
    still = traitlets.Unicode().tag(sync=True)  # the class of the still picture that it replaces
    ticket = traitlets.Int(0).tag(sync=True)  # sent back, once painted, to ask for whatever is left

    def __init__(self) -> None:
        super().__init__(words=browser_words())

    def on_action(self, name: str, act: Callable[[Any], object]) -> None:
        self.on_msg(lambda _, message, __: act(message[name]) if name in message else None)


class BoardView(View):
    """Step 0 shows the whole path."""

    _esm = script("board.js")
    _css = browser_file("board.css")

    scene = traitlets.Dict().tag(sync=True)

    def __init__(self, pixels: int = 360) -> None:
        super().__init__()
        self.pixels, self.scale = pixels, scale()
        self.shown: Scene | None = None
        self.takes_clicks = False

    def show(self, scene: Scene, frames: Sequence[Scene] = (), *, play_in: int = 0) -> None:
        """Draw a scene, or one of the `frames` at each step. It can play itself in milliseconds."""
        self.shown = scene
        self.scene = _sendable(scene) | {
            "rows": scene.board.rows,
            "cols": scene.board.cols,
            "files": [file_letters(col) for col in range(scene.board.cols)],
            "heading": scene.heading,
            "takes_clicks": self.takes_clicks,
            "pixels": self.pixels,
            "scale": self.scale,
            "frames": [_sendable(frame) for frame in frames],
        }
        if play_in:
            self.send({"play_in": play_in})

    def on_square(self, chosen: Callable[[Square], None]) -> None:
        """Call `chosen` with each square that is clicked, or picked by keyboard."""
        self.takes_clicks = True
        self.on_action("square", lambda square: chosen((square[0], square[1])))


def _sendable(scene: Scene) -> dict[str, Any]:
    return {
        "path": list(scene.path),
        "status": scene.status,
        "marks": [(square, *mark) for square, mark in scene.marks.items()],
        "outlined": list(scene.outlined),
        "jumps": list(scene.jumps),
        "rolls": list(scene.rolls),
        "onward": scene.onward,
        "plain": scene.plain,
    }


class ChartView(View):
    _esm = script("chart.js")
    _css = browser_file("chart.css")

    chart = traitlets.Dict().tag(sync=True)

    def __init__(self) -> None:
        super().__init__()
        self.shown: Chart | None = None

    def show(self, chart: Chart, drops: Sequence[tuple[int, int]] = (), delay: int = 0) -> None:
        """Draw a chart. First, after `delay` milliseconds, a dot falls on each of the `drops`."""
        self.shown = chart
        self.chart = vars(chart) | {
            "layers": [vars(layer) for layer in chart.layers],
            "x_ticks": ticks(*chart.x_range, most=8) if chart.x_label else [],
            "y_ticks": ticks(*sorted(chart.y_range), log=chart.log) if chart.y_label else [],
            "drops": list(drops),
            "delay": delay,
        }
