"""Checks on what a student has drawn. They look at the picture, and never at the code."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

from knightlib.exercises.calls import Call, Wrong
from knightlib.plots.drawn import Drawn, Point

MAP_SWAPPED = "Rows and columns are swapped. The row comes first, as in table[row, col]."


class DrawingCall(Call):
    """A call of a function that draws. `drawn` is None if it drew nothing."""

    needs_result = False
    effort = 3

    def __init__(self, function: Any, *arguments: object) -> None:
        # matplotlib loads only for a check that needs it.
        from knightlib.plots.capturing import capturing
        from knightlib.plots.reading import figure_of, read_figure

        with capturing() as caught:
            super().__init__(function, *arguments)
        self.displayed = caught.text
        self.figure, self.drawn = None, None
        for figure in filter(None, [*caught.figures, figure_of(self.result)]):
            if drawn := read_figure(figure):
                self.figure, self.drawn = figure, drawn

    @contextmanager
    def picture(self, if_empty: str) -> Iterator[Drawn]:
        """Yields what was drawn. Whatever is found wrong with it is shown beside it."""
        if self.drawn is None:
            raise self.fault(if_empty)
        try:
            yield self.drawn
        except Wrong as wrong:
            wrong = self.fault(f"This is what {self} drew. {wrong}")
            wrong.figure = self.figure
            raise wrong from None


def must_be_labelled(drawn: Drawn) -> None:
    if not drawn.x_label and not drawn.y_label:
        raise Wrong("The axes have no labels. Say what each shows, with plt.xlabel and plt.ylabel.")
    if not drawn.x_label:
        raise Wrong("The x axis, along the bottom, has no label. Add one with plt.xlabel.")
    if not drawn.y_label:
        raise Wrong("The y axis, up the side, has no label. Add one with plt.ylabel.")


def are_close(found: Any, wanted: Any) -> bool:
    """Whether two lists or tables have the same shape and the same numbers."""
    try:
        found, wanted = np.asarray(found, dtype=float), np.asarray(wanted, dtype=float)
    except (TypeError, ValueError, OverflowError):
        return False
    return found.shape == wanted.shape and bool(np.allclose(found, wanted))


def series_of(drawn: Drawn) -> list[list[Point]]:
    """Every line, set of dots or set of bars, as points."""
    tops = [((left + right) / 2, height) for left, right, height in drawn.bars]
    return [points for points in (*drawn.curves, tops) if points]


def shows(drawn: Drawn, xs: Iterable[float], ys: Iterable[float]) -> bool:
    """Whether one of the series has just these points."""
    wanted = sorted(zip(xs, ys, strict=True))
    return any(are_close(sorted(points), wanted) for points in series_of(drawn))


def must_be_map(drawn: Drawn, table: Any) -> None:
    if not drawn.cells:
        raise Wrong("That is not a map of coloured squares. Draw the array with plt.imshow.")
    if not are_close(drawn.cells, table):
        if are_close(drawn.cells, np.transpose(table)):
            raise Wrong(f"The map is the right one turned over. {MAP_SWAPPED}")
        raise Wrong("The map does not show the length of the walk from each start.")
    must_be_labelled(drawn)
    if "row" in drawn.x_label.lower() and "col" in drawn.y_label.lower():
        raise Wrong("The labels are swapped. Columns run along x, and rows run down y.")
    if not drawn.has_colour_bar:
        raise Wrong("A reader cannot tell what the colours mean. Add plt.colorbar().")
    if drawn.colour_label == "neighbours":
        raise Wrong("The colour bar still has the example's label. Say what your colours mean.")
