"""Checks on what a student has drawn. They look at the picture, and never at the code."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

from knightlib.course.checks.calls import Call, Wrong
from knightlib.course.checks.figures.drawn import Drawn, Point
from knightlib.support.translation import later, tr, wordings

MAP_SWAPPED = later("Rows and columns are swapped. The row comes first, as in table[row, col].")
# Translators: these must match the labels of the maps in the lessons, in lower case.
ROW, COLUMN, EXAMPLE_COLOUR_LABEL = later("row"), later("column"), later("neighbours")


class DrawingCall(Call):
    """A call of a function that draws. `drawn` is None if it drew nothing."""

    needs_result = False
    effort = 3

    def __init__(self, function: Any, *arguments: object) -> None:
        # matplotlib loads only for a check that needs it.
        from knightlib.course.checks.figures.capturing import capturing
        from knightlib.course.checks.figures.reading import figure_of, read_figure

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
            wrong = self.fault(tr("This is what {call} drew. {why}", call=self, why=wrong))
            wrong.figure = self.figure
            raise wrong from None


def must_be_labelled(drawn: Drawn) -> None:
    if not drawn.x_label and not drawn.y_label:
        raise Wrong(
            tr("The axes have no labels. Say what each shows, with plt.xlabel and plt.ylabel.")
        )
    if not drawn.x_label:
        raise Wrong(tr("The x axis, along the bottom, has no label. Add one with plt.xlabel."))
    if not drawn.y_label:
        raise Wrong(tr("The y axis, up the side, has no label. Add one with plt.ylabel."))


def mentions(label: str, text: str) -> bool:
    """Whether a label has this text in any language. Marking may not use the student's."""
    return any(words.lower() in label.lower() for words in wordings(text))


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
        raise Wrong(tr("That is not a map of coloured squares. Draw the array with plt.imshow."))
    if not are_close(drawn.cells, table):
        if are_close(drawn.cells, np.transpose(table)):
            raise Wrong(tr("The map is the right one turned over.") + " " + tr(MAP_SWAPPED))
        raise Wrong(tr("The map does not show the length of the walk from each start."))
    must_be_labelled(drawn)
    has_columns_on_y = "col" in drawn.y_label.lower() or mentions(drawn.y_label, COLUMN)
    if mentions(drawn.x_label, ROW) and has_columns_on_y:
        raise Wrong(tr("The labels are swapped. Columns run along x, and rows run down y."))
    if not drawn.has_colour_bar:
        raise Wrong(tr("A reader cannot tell what the colours mean. Add plt.colorbar()."))
    if drawn.colour_label in wordings(EXAMPLE_COLOUR_LABEL):
        raise Wrong(tr("The colour bar still has the example's label. Say what your colours mean."))
