"""Catch what a student's code would show in a notebook, and keep it off the screen."""

from base64 import b64encode
from collections import OrderedDict
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from html import escape
from io import BytesIO
from typing import Any
from unittest.mock import patch

from IPython.core.getipython import get_ipython
from matplotlib import pyplot
from matplotlib._pylab_helpers import Gcf
from matplotlib.figure import Figure

from knightlib.course.checks.figures.drawn import Drawn
from knightlib.course.checks.figures.reading import charts_in, has_bare_labels


@dataclass
class Shown:
    """Each chart is read at the moment when it would be shown, since it may be redrawn later."""

    charts: list[tuple[Drawn, Figure]] = field(default_factory=list)
    objects: list[object] = field(default_factory=list)  # whatever else was displayed
    has_labels_after_show: bool = False
    was_closed_unseen: bool = False
    figures: list[Figure] = field(default_factory=list)

    def add(self, thing: object) -> None:
        if not isinstance(thing, Figure):
            self.objects.append(thing)
            return
        if self.charts and has_bare_labels(thing):
            self.has_labels_after_show = True
        self.charts += [(drawn, thing) for drawn in charts_in(thing)]
        self.figures.append(thing)


@contextmanager
def capturing() -> Iterator[Shown]:
    shown, close = Shown(), pyplot.close
    ended: dict[Figure, object] = {}  # the labels that each figure had at plt.show()

    def open_figures() -> list[Any]:
        managers = sorted(Gcf.get_all_fig_managers(), key=lambda manager: manager.num)
        return [manager.canvas.figure for manager in managers]

    def show(*_: object, **__: object) -> None:
        for figure in open_figures():
            shown.add(figure)
            ended[figure] = _labels_of(figure)
        close("all")

    def note_and_close(*which: Any, **named: Any) -> None:
        if any(figure not in shown.figures and charts_in(figure) for figure in open_figures()):
            shown.was_closed_unseen = True
        close(*which, **named)

    def display(thing: object, *_: object, **__: object) -> tuple[dict[str, str], dict[str, str]]:
        shown.add(thing)
        return {}, {}

    def publish(data: object, *_: object, **__: object) -> None:
        shown.add(data)

    with ExitStack() as stack:
        # Gcf is pyplot's list of open figures. The student's own must be neither used nor closed.
        stack.enter_context(patch.object(Gcf, "figs", OrderedDict()))
        stack.enter_context(patch.object(pyplot, "show", show))
        stack.enter_context(patch.object(pyplot, "close", note_and_close))
        if notebook := get_ipython():
            stack.enter_context(patch.object(notebook.display_formatter, "format", display))
            stack.enter_context(patch.object(notebook.display_pub, "publish", publish))
            stack.enter_context(patch.object(notebook.display_pub, "clear_output"))
        stack.callback(close, "all")
        yield shown
        show()  # as a notebook does when the cell ends
    if any(_labels_of(figure) != labels for figure, labels in ended.items()):
        shown.has_labels_after_show = True


def _labels_of(figure: Figure) -> object:
    return [
        (ax.get_xlabel(), ax.get_ylabel(), ax.get_yscale(), ax.get_legend()) for ax in figure.axes
    ]


def as_html(figure: Figure, description: str) -> str:
    image = BytesIO()
    try:
        figure.savefig(image, format="png", dpi=80, bbox_inches="tight")
    except ValueError:  # such as a label that is not valid mathematics
        return ""
    source = f"data:image/png;base64,{b64encode(image.getvalue()).decode()}"
    return f'<img style="max-width: 100%" alt="{escape(description)}" src="{source}">'
