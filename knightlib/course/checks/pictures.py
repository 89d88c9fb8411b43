"""Checks on what a student has drawn. They look at the picture, and never at the code."""

from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

import numpy as np

from knightlib.course.checks.calls import Call, Wrong
from knightlib.course.checks.figures.drawn import Drawn
from knightlib.support.translation import later, tr

Test: TypeAlias = Callable[[Drawn], object]  # it raises Wrong

AFTER_SHOW = later(
    "plt.show() ends a figure, so nothing that comes after it gets on the picture. "
    "Move plt.show() to the end, or leave it out."
)
CLOSED = later("It closes its figure before the figure is shown. Leave out plt.close().")


def best_of(charts: Sequence[Drawn], tests: Sequence[Test]) -> tuple[int, Wrong | None]:
    """The place of the chart that gets furthest through the tests, and its fault if it has one.

    Of charts that get equally far, the one with the most work in it is taken for the answer.
    """
    faults = []
    for place, drawn in enumerate(charts):
        passed = 0
        try:
            for test in _must_be_readable, *tests, _must_be_in_view:
                test(drawn)
                passed += 1
        except Wrong as wrong:
            faults.append(((passed, *_work_in(drawn)), place, wrong))
        else:
            return place, None
    return max(faults, key=lambda fault: fault[0])[1:]


def _work_in(drawn: Drawn) -> tuple[int, int]:
    labels = bool(drawn.x_label) + bool(drawn.y_label)
    marks = len(drawn.bars) + len(drawn.error_bars) + np.size(drawn.cells)
    return labels, marks + sum(map(len, drawn.curves))


def _must_be_readable(drawn: Drawn) -> None:
    if not drawn.is_readable:
        raise Wrong(
            tr("The check cannot read this kind of picture. Draw it as the question describes.")
        )


def _must_be_in_view(drawn: Drawn) -> None:
    if drawn.is_out_of_view:
        raise Wrong(tr("The limits of the axes hide most of it. Leave out plt.xlim and plt.ylim."))


class DrawingCall(Call):
    """A call of a function that draws. `shown` is what a cell would show of it."""

    needs_result = False
    effort = 3

    def __init__(self, function: Any, *arguments: object) -> None:
        # matplotlib loads only for a check that needs it.
        from knightlib.course.checks.figures.capturing import capturing

        with capturing() as self.shown:
            super().__init__(function, *arguments)
        self.charts = [drawn for drawn, _ in self.shown.charts]

    def must_return(self, name: str) -> None:
        if self.result is None:
            message = tr("{call} returned None. End it with: return {name}", call=self, name=name)
            raise self.fault(message)

    def must_draw(self, if_empty: str, *tests: Test) -> None:
        """One of its charts must pass every test. The nearest miss is shown beside its fault."""
        if not self.charts:
            raise self.fault(tr(CLOSED) if self.shown.was_closed_unseen else if_empty)
        place, why = best_of(self.charts, tests)
        if why:
            message = tr("This is what {call} drew. {why}", call=self, why=why)
            if self.shown.has_labels_after_show:
                message += "\n" + tr(AFTER_SHOW)
            wrong = self.fault(message)
            wrong.figure = self.shown.charts[place][1]
            raise wrong


def charts_given(answer: Any) -> list[Drawn] | None:
    """The charts of the figure that an answer belongs to. It is None if the answer is no plot."""
    from knightlib.course.checks.figures import reading

    figure = reading.figure_of(answer)
    if figure is None:
        return None
    if reading.was_changed_after_show(figure):
        raise Wrong(tr(AFTER_SHOW))
    if charts := reading.charts_in(figure):
        return charts
    raise Wrong(
        tr(
            "That figure is empty. After plt.show(), matplotlib starts a new one. "
            "So give the check what your drawing call returned, as the question shows."
        )
    )


def are_close(found: Any, wanted: Any, leeway: Any = 1e-8) -> bool:
    """Whether two lists or tables have the same shape and the same numbers."""
    try:
        found, wanted = np.asarray(found, dtype=float), np.asarray(wanted, dtype=float)
    except (TypeError, ValueError, OverflowError):
        return False
    return found.shape == wanted.shape and bool(np.allclose(found, wanted, atol=leeway))
