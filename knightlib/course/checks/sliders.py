"""Checks on sliders made with `interact`: their ranges, and what moving each one does."""

import random
import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import pairwise
from typing import Any

from knightlib.course.checks.calls import Wrong, in_case, with_swap_advice
from knightlib.course.checks.pictures import DrawingCall
from knightlib.support.translation import later, tr

NAMES = ("size", "row", "col")
# From each setting to the next, just one slider moves.
TRIALS = [(6, 0, 0), (6, 0, 5), (6, 5, 5), (6, 5, 2), (6, 1, 2), (7, 1, 2)]
OFF_THE_BOARD = later(
    "The sliders allow a start that is off a smaller board. Test for that first, "
    "and print a message in place of the walk."
)
LARGEST_BOARD = later(
    "The largest board must work too. Does your function make a board of this size?"
)


def must_slide_a_walk(answer: Any) -> None:
    panel = getattr(answer, "widget", answer)  # interact puts its widget on the function
    if not hasattr(panel, "kwargs_widgets"):
        raise Wrong(
            tr("The check needs your sliders. Keep what interact returns, and give it that.")
        )
    sliders = panel.kwargs_widgets[:3]
    if len(sliders) < 3 or not all(isinstance(getattr(s, "max", None), int) for s in sliders):
        raise Wrong(
            tr(
                "It needs three sliders of whole numbers: size, row and col. "
                "Give each a pair with its lowest and highest value, as in size=(4, 12)."
            )
        )
    with _held_still(panel):
        _must_have_ranges(*sliders)
        largest = sliders[0].max
        off_the_board = _starts_off_the_board(*sliders)
    _must_follow_each_slider(panel.f)
    with in_case(tr(LARGEST_BOARD)):
        DrawingCall(panel.f, min(largest, 20), 0, 0)
    for setting in off_the_board:
        with in_case(tr(OFF_THE_BOARD)):
            DrawingCall(panel.f, *setting)


@contextmanager
def _held_still(panel: Any) -> Iterator[None]:
    """Sliders moved in here draw nothing, and go back afterwards."""
    before = [(slider, slider.value) for slider in panel.kwargs_widgets[:3]]
    observed = [] if panel.manual else [slider for slider, _ in before]
    for slider in observed:
        slider.unobserve(panel.update, "value")
    try:
        yield
    finally:
        for slider, value in before:
            slider.value = value
        for slider in observed:
            slider.observe(panel.update, "value")


def _must_have_ranges(size: Any, row: Any, col: Any) -> None:
    if not 1 <= size.min <= 5 or size.max < 8 or size.step != 1:
        raise Wrong(
            tr(
                "The size slider runs from {low} to {high}. Let it run from 4 to 12.",
                low=size.min,
                high=size.max,
            )
        )
    size.value = size.max  # a student may have linked the other ranges to it
    for name, slider in ("row", row), ("col", col):
        if slider.min != 0 or slider.max < size.max - 1 or slider.step != 1:
            raise Wrong(
                tr(
                    "The {name} slider runs from {low} to {high}. To reach every square "
                    "of your largest board, it must run from 0 to {last} and skip nothing.",
                    name=name,
                    low=slider.min,
                    high=slider.max,
                    last=size.max - 1,
                )
            )


def _starts_off_the_board(size: Any, row: Any, col: Any) -> list[tuple[int, int, int]]:
    """Settings that the sliders allow, with the start just off the smallest board."""
    size.value = least = size.min
    settings = [(least, least, 0)] if row.max >= least else []
    return settings + ([(least, 0, least)] if col.max >= least else [])


def _must_follow_each_slider(function: Any) -> None:
    shown = {setting: _shown(function, *setting) for setting in TRIALS}
    for before, after in pairwise(TRIALS):
        if shown[before] != shown[after]:
            continue
        for name, old, new in zip(NAMES, before, after, strict=True):
            if old != new:
                raise Wrong(
                    tr(
                        "On {size}×{size} from {start}, moving {name} from {old} to {new} "
                        "does not change the walk on show. Does your function use {name}?",
                        size=before[0],
                        start=before[1:],
                        name=name,
                        old=old,
                        new=new,
                    )
                )


def _shown(function: Any, size: int, row: int, col: int) -> object:
    """The shapes that the function draws, or else its text. A title alone is not a walk."""
    from knightlib.course.checks.figures.capturing import displayed_text

    random.seed(0)
    call = DrawingCall(function, size, row, col)
    returned = "" if call.result is None else displayed_text(call.result)
    text = f"{call.displayed}{returned}" or str(call.printed)
    if not call.drawn and not text:
        raise call.fault(tr("{call} shows nothing. Draw the walk with kl.plots.walk.", call=call))
    if call.drawn and call.drawn.curves:
        is_swapped = call.drawn.curves[0][0] == (row, col)  # a point is (across, down)
    else:  # in any language, a walk's repr gives its board and then its start
        is_swapped = bool(re.search(rf"×\d+[^\d\n]+\({col}, {row}\)", text))
    if is_swapped and row != col:
        message = tr("{call} shows a walk from {start}.", call=call, start=(col, row))
        raise call.fault(with_swap_advice(message))
    return (call.drawn.curves, call.drawn.cells) if call.drawn else text
