"""Checks for lesson 6."""

from numbers import Integral, Real
from typing import Any

import numpy as np

from knightlib.board import Board
from knightlib.exercises.calls import Call, Wrong
from knightlib.exercises.cases import must_be_tour
from knightlib.exercises.functions import uses_global
from knightlib.exercises.kinds import choice, predict_choice, predict_number
from knightlib.exercises.registry import exercise
from knightlib.experiments.symmetry import symmetric_squares, symmetries
from knightlib.rules import warnsdorff
from knightlib.scenes import Mark, Scene
from knightlib.walks import walk

LEFT_OVER = "It uses a variable called start from another cell. Write the square that you mean."
MOVEMENTS = ("np.flipud", "np.fliplr", "np.rot90")


@exercise(
    "map-symmetry",
    "table != np.flipud(table) is a mask, which is True where the two differ.",
    "Put the mask inside round brackets, and then .sum() counts its True values.",
    "Do the same with np.fliplr and np.rot90, and return the three counts in that order.",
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
            raise call.wrong("It should return a list of three numbers. Is a .sum() missing?")
        if list(call.result) == [table.size - count for count in counts]:
            raise call.wrong("Those are the cells that stay the same. Count the ones that differ.")
        for name, found, count in zip(MOVEMENTS, call.result, counts, strict=True):
            if found != count:
                raise call.wrong(f"The number of cells that {name} changes is {count}.")
    return "A count of 0 means that the table has that symmetry."


@exercise(
    "quarter-turn",
    "The top row becomes the right-hand column. Where does (0, 1) go? And (1, 0)?",
    "The old column is the new row. The new column depends on the old row and on n - 1.",
)
def quarter_turn(function: Any) -> str:
    for n in 2, 3, 4, 7:
        board, turn = Board(n), symmetries(n)["quarter turn right"]
        for square in board.squares:
            image = turn.square(square)
            marks = {square: Mark("from"), image: Mark("to")}
            call = Call(function, square, n, scene=Scene(board, marks=marks))
            is_array = isinstance(call.returned, np.ndarray) and call.returned.ndim == 1
            result = tuple(call.result) if is_array else call.result
            if not isinstance(result, tuple) or not all(isinstance(x, Integral) for x in result):
                raise call.wrong("A square is two whole numbers in round brackets: (row, col).")
            if result == image[::-1] != image:
                raise call.wrong("Either that turns anticlockwise, or row and column are swapped.")
            if result != image:
                raise call.wrong(f"The turn takes {square} to {image}.")
    return "It turns every square of every board the right way."


@exercise(
    "symmetric-squares",
    "Turn the square four times, and note where it is each time.",
    "Note the flip of each of those too. Leave out any that you have already.",
)
def partners(function: Any) -> str:
    for board in Board(2), Board(3), Board(4), Board(7):
        for square in board.squares:
            call = Call(function, square, board.rows, scene=Scene(board, outlined=[square]))
            call.must_list(symmetric_squares(board, square))
    return "There are 8, or 4 for a square on a mirror line, or just 1 for the centre."


@exercise(
    "repair",
    "Which square does a quarter turn take to (4, 2)? The rule succeeds from there.",
    "Take the squares of that walk, and turn every one of them.",
)
def repair(answer: Any) -> str:
    if not callable(answer):
        return _must_be_borrowed(answer)
    try:
        call = Call(answer)
        with call.blamed():
            return _must_be_borrowed(call.result)
    except Wrong as wrong:
        if uses_global(answer, "start"):
            wrong.args = (f"{wrong}\n{LEFT_OVER}",)
        raise


def _must_be_borrowed(answer: Any) -> str:
    tour = must_be_tour(answer, Board(5))
    if tour[0] != (4, 2):
        raise Wrong(
            f"That tour starts on {tour[0]}, and not on (4, 2). "
            "Turn it again, or borrow from another middle.",
            tour.scene(),
        )
    images = (symmetry.walk(tour) for symmetry in symmetries(5).values())
    if not any(image == walk(5, image[0], rule=warnsdorff) for image in images):
        raise Wrong(
            "That is a tour from (4, 2), but it is not borrowed. Take the tour that "
            "Warnsdorff's rule finds from another start, and turn each of its squares.",
            tour.scene(),
        )
    return "A full tour from the square where the rule failed."


choice(
    "light-start",
    [
        "The colours fit, but the proof can only show that a start is impossible.",
        "4 + 2 is even, so that square is light. The proof is about the dark ones.",
        "It is a light square, so only finding a tour can settle it.",
    ],
    right=3,
)
predict_number(
    "middles-prediction",
    {
        2: "The rule does a little better than that.",
        3: "Yes.",
        4: "The board looks the same from all four, so it is natural to expect that.",
    },
    finding="It finds three, and gets stuck from (4, 2), just as the article reports. (It counts "
    "from 1, and calls that square (5, 3).) How can the rule tell the four apart?",
)
predict_choice(
    "order-prediction",
    [
        "There is nothing wrong with that square. The fault was in the order.",
        "Yes.",
        "A flip from top to bottom does not take (4, 2) there.",
    ],
    finding="The failure moves to (0, 2), the mirror image of (4, 2).",
)
