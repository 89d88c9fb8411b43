"""Checks for lesson 6."""

from numbers import Integral
from typing import Any

from knightlib.board import Board
from knightlib.exercises.calls import Call
from knightlib.exercises.cases import must_be_tour
from knightlib.exercises.kinds import choice, predict_choice, predict_number
from knightlib.exercises.registry import exercise
from knightlib.experiments.symmetry import symmetric_squares, symmetries
from knightlib.scenes import Mark, Scene

MENDED = "A full tour from the square where the rule failed."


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
            result = call.result
            if not isinstance(result, tuple) or not all(isinstance(x, Integral) for x in result):
                raise call.wrong("A square is two whole numbers in round brackets: (row, col).")
            if call.result == image[::-1] != image:
                raise call.wrong("Either that turns anticlockwise, or row and column are swapped.")
            if call.result != image:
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
        must_be_tour(answer, Board(5), (4, 2))
        return MENDED
    call = Call(answer)
    with call.blamed():
        must_be_tour(call.result, Board(5), (4, 2))
    return MENDED


choice(
    "light-start",
    [
        "The colours fit, but the proof can only rule a start out. It never rules one in.",
        "4 + 2 is even, so that square is light. The proof is about the dark ones.",
        "It is a light square, so only finding a tour can settle it.",
    ],
    right=3,
)
predict_number(
    "middles-prediction",
    {
        2: "The rule is not quite as lopsided as that.",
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
        "The flipped order is no better than the first: it is its mirror image.",
    ],
    finding="The failure moves to (0, 2), the mirror image of (4, 2).",
)
