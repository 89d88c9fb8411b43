"""Checks on a student's map of the lengths from every start."""

from dataclasses import replace
from typing import Any

import numpy as np

from knightlib.course.checks.calls import Wrong
from knightlib.course.checks.figures.drawn import Drawn
from knightlib.course.checks.labels import (
    COLUMN,
    LENGTH,
    ROW,
    are_swapped,
    is_left_over,
    must_be_labelled,
)
from knightlib.course.checks.pictures import Test, are_close
from knightlib.support.translation import later, tr

MAP_SWAPPED = later("Rows and columns are swapped. The row comes first, as in table[row, col].")


def map_tests(table: Any) -> list[Test]:
    def upright(drawn: Drawn) -> Drawn:
        """A map may have its rows along x, if its labels say so."""
        has_rows_along_x = are_swapped(drawn.x_label, drawn.y_label, COLUMN, ROW)
        if not has_rows_along_x or not are_close(np.transpose(drawn.cells), table):
            return drawn
        return replace(drawn, cells=table, x_label=drawn.y_label, y_label=drawn.x_label)

    return [
        must_be_a_map,
        lambda drawn: must_map(upright(drawn), table),
        lambda drawn: must_be_explained(upright(drawn)),
    ]


def must_be_a_map(drawn: Drawn) -> None:
    if not drawn.cells:
        raise Wrong(tr("That is not a map of coloured squares. Draw the array with plt.imshow."))


def must_map(drawn: Drawn, table: Any) -> None:
    if not are_close(drawn.cells, table):
        if are_close(drawn.cells, np.transpose(table)):
            raise Wrong(tr("The map is the right one turned over.") + " " + tr(MAP_SWAPPED))
        raise Wrong(tr("The map does not show the length of the walk from each start."))


def must_be_explained(drawn: Drawn) -> None:
    must_be_labelled(drawn, COLUMN, ROW)
    if not drawn.has_colour_bar:
        raise Wrong(tr("A reader cannot tell what the colours mean. Add plt.colorbar()."))
    if is_left_over(drawn.colour_label, LENGTH):
        raise Wrong(tr("The colour bar still has the example's label. Say what your colours mean."))
