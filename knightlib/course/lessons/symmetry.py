"""Checks for lesson 6."""

from numbers import Integral, Real
from typing import Any

import numpy as np

from knightlib.board import Board
from knightlib.course.checks.calls import Call, Wrong
from knightlib.course.checks.cases import must_be_tour
from knightlib.course.checks.functions import uses_global
from knightlib.course.checks.kinds import choice, predict_choice, predict_number
from knightlib.course.checks.registry import exercise
from knightlib.experiments.symmetry import symmetric_squares, symmetries
from knightlib.rules import warnsdorff
from knightlib.scenes import Mark, Scene
from knightlib.support.translation import later, tr
from knightlib.walks import walk

LEFT_OVER = later(
    "It uses a variable called start from another cell. Write the square that you mean."
)
MOVEMENTS = ("np.flipud", "np.fliplr", "np.rot90")


@exercise(
    "map-symmetry",
    later("is the map symmetric?"),
    later("table != np.flipud(table) is a mask, which is True where the two differ."),
    later("Put the mask inside round brackets, and then .sum() counts its True values."),
    later("Do the same with np.fliplr and np.rot90, and return the three counts in that order."),
)
def map_symmetry(function: Any) -> str:
    for rows in (
        [[1, 2, 1], [3, 4, 3], [5, 2, 5]],
        [[1, 2, 3], [4, 5, 4], [1, 2, 3]],
        [[1, 2, 1], [2, 3, 2], [1, 2, 1]],
        [[0, 7, 0, 0], [0, 0, 0, 7], [7, 0, 0, 0], [0, 0, 7, 0]],
    ):
        table = np.array(rows)
        call = Call(function, table)
        moved = np.flipud(table), np.fliplr(table), np.rot90(table)
        counts = [int((table != image).sum()) for image in moved]
        is_three = isinstance(call.result, list | tuple) and len(call.result) == 3
        if not is_three or not all(isinstance(count, Real) for count in call.result):
            raise call.wrong(tr("It should return a list of three numbers. Is a .sum() missing?"))
        if list(call.result) == [table.size - count for count in counts]:
            why = tr("Those are the cells that stay the same. Count the ones that differ.")
            raise call.wrong(why)
        for name, found, count in zip(MOVEMENTS, call.result, counts, strict=True):
            if found != count:
                why = tr(
                    "The number of cells that {function} changes is {count}.",
                    function=name,
                    count=count,
                )
                raise call.wrong(why)
    return tr("A count of 0 means that the table has that symmetry.")


@exercise(
    "quarter-turn",
    later("a quarter turn"),
    later("The top row becomes the right-hand column. Where does (0, 1) go? And (1, 0)?"),
    later("The old column is the new row. The new column depends on the old row and on n - 1."),
)
def quarter_turn(function: Any) -> str:
    for n in 2, 3, 4, 7:
        board, turn = Board(n), symmetries(n)["quarter turn right"]
        for square in board.squares:
            image = turn.square(square)
            # Translators: very short labels on a square, and on the square that a turn takes it to.
            marks = {square: Mark(tr("from")), image: Mark(tr("to"))}
            call = Call(function, square, n, scene=Scene(board, marks=marks))
            is_array = isinstance(call.returned, np.ndarray) and call.returned.ndim == 1
            result = tuple(call.result) if is_array else call.result
            if not isinstance(result, tuple) or not all(isinstance(x, Integral) for x in result):
                raise call.wrong(tr("A square is two whole numbers in round brackets: (row, col)."))
            if result == image[::-1] != image:
                why = tr("Either that turns anticlockwise, or row and column are swapped.")
                raise call.wrong(why)
            if result != image:
                why = tr("The turn takes {square} to {image}.", square=square, image=image)
                raise call.wrong(why)
    return tr("It turns every square of every board the right way.")


@exercise(
    "symmetric-squares",
    later("all the partners"),
    later("Turn the square four times, and note where it is each time."),
    later("Note the flip of each of those too. Leave out any that you have already."),
)
def partners(function: Any) -> str:
    for board in Board(2), Board(3), Board(4), Board(7):
        for square in board.squares:
            call = Call(function, square, board.rows, scene=Scene(board, outlined=[square]))
            call.must_list(symmetric_squares(board, square))
    return tr("There are 8, or 4 for a square on a mirror line, or just 1 for the centre.")


@exercise(
    "repair",
    later("borrow a tour"),
    later("Which square does a quarter turn take to (4, 2)? The rule succeeds from there."),
    later("Take the squares of that walk, and turn every one of them."),
)
def repair(answer: Any) -> str:
    try:
        call = Call(answer)
        with call.blamed():
            return _must_be_borrowed(call.result)
    except Wrong as wrong:
        if uses_global(answer, "start"):
            wrong.args = (f"{wrong}\n" + tr(LEFT_OVER),)
        raise


def _must_be_borrowed(answer: Any) -> str:
    tour = must_be_tour(answer, Board(5))
    if tour[0] != (4, 2):
        why = tr(
            "That tour starts on {start}, and not on (4, 2). "
            "Turn it again, or borrow from another middle.",
            start=tour[0],
        )
        raise Wrong(why, tour.scene())
    images = (symmetry.walk(tour) for symmetry in symmetries(5).values())
    if not any(image == walk(5, image[0], rule=warnsdorff) for image in images):
        why = tr(
            "That is a tour from (4, 2), but it is not borrowed. Take the tour that "
            "Warnsdorff's rule finds from another start, and turn each of its squares."
        )
        raise Wrong(why, tour.scene())
    return tr("A full tour from the square where the rule failed.")


choice(
    "light-start",
    [
        later("The colours fit, but the proof can only show that a start is impossible."),
        later("4 + 2 is even, so that square is light. The proof is about the dark ones."),
        later("It is a light square, so only finding a tour can settle it."),
    ],
    right=3,
)
predict_number(
    "middles-prediction",
    later("prediction: the four middles"),
    {
        2: later("The rule does a little better than that."),
        3: later("Yes."),
        4: later("The board looks the same from all four, so it is natural to expect that."),
    },
    finding=later(
        "It finds three, and gets stuck from (4, 2), just as the article reports. (It counts "
        "from 1, and calls that square (5, 3).) How can the rule tell the four apart?"
    ),
)
predict_choice(
    "order-prediction",
    later("prediction: another move order"),
    [
        later("There is nothing wrong with that square. The fault was in the order."),
        later("Yes."),
        later("A flip from top to bottom does not take (4, 2) there."),
    ],
    finding=later("The failure moves to (0, 2), the mirror image of (4, 2)."),
)
