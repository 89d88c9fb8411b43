"""What every widget shares: errors shown in place, a guard on students' rules, a still picture."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from html import escape
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING, Any

import ipywidgets as widgets
from IPython.display import display

from knightlib import rules
from knightlib.plots.boards import still
from knightlib.plots.figures import DescribedFigure
from knightlib.position import Position, Rule
from knightlib.support import progress
from knightlib.support.deadline import limited
from knightlib.widgets.board_view import BoardView

SECONDS_PER_MOVE = 2
SECONDS_PER_CHANGE = 15  # the stop button does not reach a widget, so it must stop itself
_STYLE = (Path(__file__).with_name("browser") / "panel.css").read_text(encoding="utf-8")


if TYPE_CHECKING:  # ipywidgets has no types, so a subclass would seem to have every attribute

    class Box:
        children: tuple[Any, ...]
        layout: Any
        add_class: Any
        close: Any
        _repr_mimebundle_: Any

else:
    Box = widgets.VBox


class Panel(Box):
    """A widget. A subclass makes its controls, calls `arrange`, and draws in `redraw`."""

    def __init__(self) -> None:
        super().__init__()
        self.add_class("kl-live")
        self.message = widgets.HTML()
        self.views: list[BoardView] = []
        self._busy = False

    def redraw(self) -> None:
        raise NotImplementedError

    def picture(self) -> DescribedFigure | None:
        """What a reader sees when there is no kernel."""
        scenes = [view.shown for view in self.views if view.shown]
        return still(*scenes) if scenes else None

    def arrange(self, *parts: widgets.Widget, watch: list[widgets.Widget]) -> None:
        """Lay out the parts, draw once, and draw again whenever a watched control changes."""
        style = widgets.HTML(f"<style>{_STYLE}</style>", layout={"display": "none"})
        self.children = (style, *parts, self.message)
        for control in watch:
            control.observe(lambda _: self.update(), "value")
        self.update()

    def update(self, change: Callable[[], object] = lambda: None) -> None:
        """Make a change, then redraw once, however many controls the change moved."""
        if not self._busy:
            with self._working():
                change()
                self.redraw()

    def button(self, label: str, action: Callable[[], object]) -> widgets.Button:
        button = widgets.Button(description=label)
        button.on_click(lambda _: self.update(action))
        return button

    def say(self, text: str, kind: str = "note") -> None:
        role = "alert" if kind == "error" else "status"
        html = f'<div class="kl-{kind} mathjax_ignore" role="{role}">{escape(text)}</div>'
        self.message.value = html if text else ""

    @contextmanager
    def _working(self) -> Iterator[None]:
        """Show progress and errors here: from a callback they would vanish into the log."""
        began, last_line = monotonic(), None

        def show_progress(line: str) -> None:
            nonlocal last_line
            if monotonic() - began > SECONDS_PER_CHANGE:
                raise TimeoutError("That is too slow for a widget. Try a smaller board.")
            self.say(line)
            last_line = self.message.value

        self._busy, listening = True, progress.listener.set(show_progress)
        self.say("")
        try:
            yield
            if self.message.value == last_line:
                self.say("")
        except (Exception, SystemExit) as error:
            self.say(f"{type(error).__name__}: {error}", "error")
        finally:
            self._busy = False
            progress.listener.reset(listening)

    def _ipython_display_(self) -> None:
        display(self._repr_mimebundle_() | {"text/plain": repr(self)}, raw=True)
        if figure := self.picture():
            bundle = figure.bundle()
            bundle["text/html"] += "<p><em>A still picture. Run the cell to use it live.</em></p>"
            display(bundle, raw=True)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} widget: run this cell in JupyterLab to use it>"


def row(*parts: widgets.Widget) -> widgets.HBox:
    """Side by side, wrapping when the window is narrow."""
    return widgets.HBox(parts, layout={"flex_flow": "row wrap", "align_items": "flex-start"})


def guarded(rule: Rule) -> Rule:
    """A student's rule, made unable to hang the widget."""
    if getattr(rule, "__module__", None) == rules.__name__:
        return rule

    @wraps(rule)
    def timed(position: Position) -> Any:
        return limited(rule, position)

    return timed
