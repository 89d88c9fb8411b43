"""What every widget shares: errors and prints shown in place, long jobs, a still picture."""

import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from html import escape
from time import monotonic, process_time
from typing import TYPE_CHECKING, Any

import ipywidgets as widgets
from IPython.display import display

from knightlib.board import SquareLike
from knightlib.plots.chart_layers import Chart
from knightlib.scenes import Scene
from knightlib.support import progress
from knightlib.support.mistakes import MISTAKES, Printed, unattended
from knightlib.support.notebook import scale
from knightlib.support.translation import current_language, later, speaking, tr
from knightlib.widgets.controls import START_LABELS, BoardSliders, SquareSliders
from knightlib.widgets.views import BoardView, ChartView, browser_file
from knightlib.widgets.walkers import Mistake

SLICE = 0.04  # seconds of a long job between one painting and the next
WORK_PER_CHANGE = 30  # processor seconds. The stop button does not reach a widget
STILL = later(
    "This is a still picture. To use the widget, run this cell, or choose Run ▸ Run All Cells. "
    "If the picture stays, this editor cannot show the widget."
)
WORKING = later("Still working. The numbers are not final.")
CLICK_TO_START = later("Click a square to start there.")
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
# It goes with the advice that follows a widget. In place of a lost widget, Jupyter writes a bare
# line, "model not found" or "Loading widget...", in English, which does not say what to do.
HIDE_LOST_WIDGET = (
    ".jp-OutputArea-child:has(+ * .kl-still) > .lm-Panel.jp-OutputArea-output:not(:has(> *))"
    "{display: none}"
)
_STYLE = browser_file("panel.css")

if TYPE_CHECKING:  # ipywidgets has no types, so a subclass would seem to have every attribute

    class Box:
        children: tuple[Any, ...]
        layout: Any
        add_class: Any
        close: Any
        model_id: str

else:
    Box = widgets.VBox


class Panel(Box):
    """A widget. A subclass makes its controls and `views`, calls `arrange`, and draws in `redraw`.

    A student's mistake is drawn on `view`. A widget stays in the language that it was made in,
    so that its captions match its controls.
    """

    view: BoardView

    def __init__(self) -> None:
        super().__init__()
        self._language = current_language()
        self._name = f"kl-{secrets.token_hex(4)}"
        self.add_class("kl-live").add_class(self._name)
        self.message, self.printed = widgets.HTML(), widgets.HTML()
        self.working = widgets.HTML(tr(WORKING), layout={"display": "none"})
        self.working.add_class("kl-working")
        self.views: list[BoardView | ChartView] = []
        self._busy, self._settled, self._tickets = False, True, 0
        self._square_sliders: list[SquareSliders] = []
        self._job: Iterator[object] | None = None

    def redraw(self) -> None:
        raise NotImplementedError

    def paint(self) -> None:
        """Show a long job's results so far."""

    def settle(self) -> None:
        """Small changes that wait until the main one is painted, so as not to hold it up."""
        for sliders in self._square_sliders:
            sliders.fit()

    def show_mistake(self, mistake: Mistake) -> None:
        self.view.show(mistake.scene)

    def pictured(self) -> list[Scene | Chart]:
        """What a reader sees when there is no kernel."""
        return [view.shown for view in self.views if view.shown]

    def arrange(self, *parts: widgets.Widget, watch: list[widgets.Widget]) -> None:
        """Lay out the parts, draw once, and draw again whenever a watched control changes."""
        # The view hides the still picture once it is drawn, so that shows if the view can't.
        self.views[0].still = f"{self._name}-still"
        live, still = f".kl-live.{self._name}", f".{self._name}-still"
        own = f"{live} {{--scale: {scale()}}}"
        own += f".jp-OutputArea:has({live}.jupyter-widgets-disconnected) {still} {{display: block}}"
        style = widgets.HTML(f"<style>{_STYLE}{own}</style>", layout={"display": "none"})
        self.children = (style, *parts, self.printed, self.message, self.working)
        for control in watch:
            control.observe(lambda _: self.update(), "value")
        self.views[0].on_action("more", self._go_on)
        self.update()
        self.settle()

    def update(self, change: Callable[[], object] = lambda: None) -> None:
        """Make a change, then redraw once, however many controls the change moved."""

        def change_and_redraw() -> None:
            self._settled = False
            change()
            self.redraw()

        self.act(change_and_redraw)

    def act(self, action: Callable[[], object]) -> None:
        if not self._busy:
            self.say("")
            self.printed.value = ""
            with speaking(self._language), self._working():
                action()

    def square_sliders(
        self, size: BoardSliders, square: SquareLike, labels: tuple[str, str] = START_LABELS
    ) -> SquareSliders:
        self._square_sliders.append(SquareSliders(size, square, labels))
        return self._square_sliders[-1]

    def start_by_click(self, view: BoardView, start: SquareSliders) -> widgets.HTML:
        """Let a click on the board move the start. Returns a line that says so."""
        view.on_square(lambda square: self.update(lambda: start.move_to(square)))
        return widgets.HTML(tr(CLICK_TO_START)).add_class("kl-hint")

    def button(self, label: str, action: Callable[[], object]) -> widgets.Button:
        button = widgets.Button(description=label)
        button.on_click(lambda _: self.update(action))
        return button

    def say(self, text: str, kind: str = "note") -> None:
        role = "alert" if kind == "error" else "status"
        html = f'<div class="kl-{kind} mathjax_ignore" role="{role}">{escape(text)}</div>'
        self.message.value = html if text else ""

    def grow(self, job: Iterator[object]) -> None:
        """Do a slice of `job`, which yields after each small piece. The browser asks for more."""
        self._job, began = job, monotonic()
        for _ in job:
            if monotonic() - began > SLICE:
                break
        else:
            self._job = None
        self.paint()

    def finish(self, seconds: float = float("inf")) -> None:
        """Do the rest of a long job without waiting for the browser."""
        began = monotonic()
        while self.views[0].ticket and monotonic() - began < seconds:
            self._go_on(self._tickets)

    def _go_on(self, ticket: int) -> None:
        if ticket == self._tickets:
            with speaking(self._language), self._working():
                self._settled = True
                self.settle()
                if self._job:
                    self.grow(self._job)

    @contextmanager
    def _working(self) -> Iterator[None]:
        """Show progress, prints and errors here: from a callback they would vanish into the log."""
        began, last_line, printed = process_time(), None, Printed()

        def show_progress(line: str) -> None:
            nonlocal last_line
            if process_time() - began > WORK_PER_CHANGE:
                raise TimeoutError(tr("That is too much work for a widget. Try a smaller board."))
            self.say(line)
            last_line = self.message.value

        self._busy, listening = True, progress.listener.set(show_progress)
        try:
            with unattended(printed):
                yield
            if self.message.value == last_line:
                self.say("")
        except MISTAKES as error:
            self._job = None
            if isinstance(error, Mistake):
                self.show_mistake(error)
            is_ours = isinstance(error, ValueError | TimeoutError)
            self.say(str(error) if is_ours else f"{type(error).__name__}: {error}", "error")
        finally:
            self._busy, self._tickets = False, self._tickets + 1
            self.views[0].ticket = self._tickets if self._job or not self._settled else 0
            self.working.layout.display = None if self._job else "none"
            progress.listener.reset(listening)
            if text := escape(str(printed)):
                heading = tr("Your code printed:")
                self.printed.value = f'{heading}<pre class="kl-printed">{text}</pre>'

    def _ipython_display_(self) -> None:
        # ipywidgets 7 and 8 have no method in common for this, but the message is the same.
        view = {"version_major": 2, "version_minor": 0, "model_id": self.model_id}
        display({WIDGET_VIEW: view, "text/plain": repr(self)}, raw=True)
        self.finish(seconds=2)
        if parts := self.pictured():
            notice, bundle = tr(STILL), still_picture(*parts)
            html = f"<style>{HIDE_LOST_WIDGET}</style><p><b>{notice}</b></p>{bundle['text/html']}"
            html = f'<div class="kl-still {self._name}-still">{html}</div>'
            display(bundle | {"text/html": html}, raw=True)

    def __repr__(self) -> str:
        return tr(
            "<{name} widget. To use it, choose Run ▸ Run All Cells>", name=type(self).__name__
        )


def still_picture(*parts: Scene | Chart) -> dict[str, str]:
    from knightlib.plots.boards import still  # the live widget need not wait for matplotlib

    return still(*parts).bundle()


def stage(*parts: widgets.Widget) -> widgets.HBox:
    """Boards, charts and columns side by side."""
    return widgets.HBox(parts).add_class("kl-stage")


def column(*controls: widgets.Widget) -> widgets.VBox:
    return widgets.VBox(controls).add_class("kl-column")


def two_columns(left: list[widgets.Widget], right: list[widgets.Widget]) -> widgets.HBox:
    return widgets.HBox([widgets.VBox(left), widgets.VBox(right)]).add_class("kl-controls")


def buttons(*row: widgets.Widget) -> widgets.HBox:
    return widgets.HBox(row).add_class("kl-buttons")
