"""Checks for lesson 6."""

from numbers import Integral
from typing import Any

from knightlib.board import Board
from knightlib.exercises.calls import Call
from knightlib.exercises.cases import must_be_tour
from knightlib.exercises.registry import exercise
from knightlib.experiments.symmetry import symmetric_squares, symmetries
from knightlib.scenes import Mark, Scene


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
            if not isinstance(call.result, tuple) or not all(
                isinstance(x, Integral) for x in call.result
            ):
                raise call.wrong(
                    "A square is a pair of whole numbers in round brackets: (row, col)."
                )
            if call.result != image:
                raise call.wrong(
                    f"The turn takes {square} to {image}.", swapped=call.result == image[::-1]
                )
    return "With this turn and one flip you can make every other symmetry."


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
    return (
        "A square is in a group of 8, or of 4 if it lies on a mirror line, or alone in the centre."
    )


@exercise(
    "repair",
    "Which square does flip take (4, 2) to? The rule succeeds from there.",
    "Take the squares of that walk, and flip every one of them.",
)
def repair(answer: Any) -> str:
    must_be_tour(answer, Board(5), (4, 2))
    return "A full tour from the square where the rule failed."
