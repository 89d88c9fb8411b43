"""The check on sliders for a board's size and a start: they must show Warnsdorff's true walk."""

from itertools import groupby, pairwise
from typing import Any

import numpy as np

from knightlib.board import Square, is_jump
from knightlib.course.checks.calls import Wrong, in_case, with_swap_advice
from knightlib.course.checks.figures.drawn import Drawn
from knightlib.course.checks.labels import COLUMN, ROW
from knightlib.course.checks.pictures import CLOSED, are_close
from knightlib.course.checks.sliders import Controls, Move
from knightlib.rules import warnsdorff
from knightlib.support.translation import later, tr
from knightlib.walks import Walk, walk

SMALLEST, LARGEST = 4, 12
# From each setting to the next, just one slider moves.
FIRST = (6, 0, 0)
TRIALS = [(6, 0, 2), (6, 0, 5), (6, 5, 5), (6, 5, 2), (6, 1, 2), (7, 1, 2), (LARGEST, 1, 2)]
OFF_THE_BOARD = later(
    "The sliders allow a start that is off a smaller board. Test for that first, "
    "and print a message in place of the walk."
)


def must_slide_a_walk(answer: Any) -> None:
    controls = Controls(answer)
    sliders = size, row, col = _in_order(controls.sliders)
    _must_have_sizes(size)

    def move(*values: int) -> Move:
        return Move(controls, dict(zip(sliders, values, strict=True)))

    with controls.put_back(sliders):
        move(LARGEST, 0, 0)  # the other two may take their limits from the size
        _must_reach_every_square(row, col)
        move(*FIRST)
        for n, *start in TRIALS:
            _must_show(move(n, *start), walk(n, (start[0], start[1]), rule=warnsdorff))
        for start in [SMALLEST, 0], [0, SMALLEST]:
            move(SMALLEST, 0, 0)
            with in_case(tr(OFF_THE_BOARD)):
                moved = move(SMALLEST, *start)
                if [row.value, col.value] == start:
                    _must_show_a_message(moved)


def _in_order(sliders: list[Any]) -> list[Any]:
    """Size, row and column: by their names, or else as they stand."""
    if len(sliders) < 3:
        raise Wrong(
            tr(
                "It needs three sliders of whole numbers: size, row and col. "
                "Give each a pair with its lowest and highest value, as in size=(4, 12)."
            )
        )
    rows, cols = ([s for s in sliders if kind.is_named_in(s.description)] for kind in (ROW, COLUMN))
    others = [slider for slider in sliders if slider not in rows + cols]
    return [others[0], rows[0], cols[0]] if others and rows and cols else sliders[:3]


def _must_have_sizes(size: Any) -> None:
    if not 1 <= size.min <= SMALLEST or size.max < LARGEST or size.step != 1:
        raise Wrong(
            tr(
                "The size slider runs from {low} to {high}. Let it run from 4 to 12.",
                low=size.min,
                high=size.max,
            )
        )


def _must_reach_every_square(row: Any, col: Any) -> None:
    for name, slider in ("row", row), ("col", col):
        if slider.min != 0 or slider.max < LARGEST - 1 or slider.step != 1:
            raise Wrong(
                tr(
                    "The {name} slider runs from {low} to {high}. To reach every square "
                    "of your largest board, it must run from 0 to {last} and skip nothing.",
                    name=name,
                    low=slider.min,
                    high=slider.max,
                    last=LARGEST - 1,
                )
            )


def _must_show(move: Move, true: Walk) -> None:
    size, on_show = true.board.rows, _walks_on_show(move, true)
    if any(path == list(true) and board in (size, None) for path, board in on_show):
        return
    wrong = move.fault(_what_it_shows(move, true, on_show))
    wrong.figure = move.shown.charts[0][1] if move.charts else None
    raise wrong


def _walks_on_show(move: Move, true: Walk) -> list[tuple[list[Square], int | None]]:
    """Each path that can be seen, with the size of its board if a board is drawn."""
    found: list[tuple[list[Square], int | None]] = []
    for thing in move.shown.objects:
        if isinstance(shown := getattr(thing, "walk", thing), Walk):
            found.append((list(shown), shown.board.rows))
    for drawn in move.charts:
        board = len(drawn.cells) or None
        found += [(path, board) for path in _paths_on(drawn, true) if _is_of_jumps(path)]
    return found


def _is_of_jumps(path: list[Square]) -> bool:
    return len(path) > 1 and all(is_jump(a, b) for a, b in pairwise(path))


def _paths_on(drawn: Drawn, true: Walk) -> list[list[Square]]:
    """Lines, as they are and with row 0 at the top of the y axis, and steps shown as colours."""
    pieces = [point for points in drawn.curves if len(points) == 2 for point in points]
    lines = [[(int(y), int(x)) for (x, y), _ in groupby(each)] for each in (*drawn.curves, pieces)]
    last = true.board.rows - 1
    flipped = [[(last - row, col) for row, col in line] for line in lines]
    is_numbered = any(are_close(drawn.cells, np.maximum(true.grid() - less, 0)) for less in (0, 1))
    return lines + flipped + [list(true)] * is_numbered


def _what_it_shows(move: Move, true: Walk, on_show: list[tuple[list[Square], int | None]]) -> str:
    start, size = true[0], true.board.rows
    if not on_show:
        return _why_no_walk(move, true)
    path, board = on_show[0]
    if board is None:  # nothing then says whether row 0 is at the top or at the bottom
        path = next((each for each, _ in on_show if each[0] in (start, start[::-1])), path)
    if board not in (size, None):
        return tr("{call} shows a board of size {size}.", call=move, size=board)
    if path[0] != start:
        message = tr("{call} shows a walk from {start}.", call=move, start=path[0])
        return with_swap_advice(message) if path[0] == start[::-1] else message
    return tr(
        "{call} shows a walk of {length} squares that is not Warnsdorff's. "
        "Give greedy_walk a board of this size, and onward_count as the score.",
        call=move,
        length=len(path),
    )


def _why_no_walk(move: Move, true: Walk) -> str:
    if move.charts:
        return tr("{call} draws a picture with no walk on it. Use kl.plots.walk.", call=move)
    if move.shown.was_closed_unseen:
        return tr(CLOSED)
    if str(move.printed):
        return tr(
            "{call} prints, but draws nothing. {start} is on the {board} board, "
            "so its walk should be drawn, with kl.plots.walk.",
            call=move,
            start=true[0],
            board=true.board,
        )
    if move.shown.objects:
        return tr("{call} shows no picture that the check can read. Use kl.plots.walk.", call=move)
    return tr("{call} shows nothing. Draw the walk with kl.plots.walk.", call=move)


def _must_show_a_message(move: Move) -> None:
    others = [each for each in move.shown.objects if not isinstance(each, Walk)]
    has_words = any(ax.texts or ax.get_title() for each in move.shown.figures for ax in each.axes)
    if not (str(move.printed) or others or (has_words and not any(d.curves for d in move.charts))):
        raise move.fault(tr("{call} shows no message.", call=move))
