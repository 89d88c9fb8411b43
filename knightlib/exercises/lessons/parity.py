"""Checks for lesson 5. Nothing here may give the colour argument away before it is proved."""

from itertools import product
from numbers import Real
from typing import Any

import numpy as np

from knightlib.board import Board
from knightlib.exercises.calls import Call, Wrong, short
from knightlib.exercises.kinds import choice, ordering, predict_choice, predict_number
from knightlib.exercises.pictures import MAP_SWAPPED, DrawingCall, are_close, must_be_map
from knightlib.exercises.registry import exercise
from knightlib.experiments.obstacles import why_no_tour
from knightlib.experiments.sweeps import start_map, starts_scene
from knightlib.scenes import Scene


@exercise(
    "own-map",
    "Begin with lengths = np.zeros((n, n)). Then use one loop for row and one for col.",
    "Inside them: lengths[row, col] = len(kl.walk(n, (row, col), rule=kl.rules.warnsdorff)).",
    "After the loops, draw the array as in the example. Last of all, return lengths.",
)
def own_map(function: Any) -> str:
    for n in 5, 6:
        call, lengths = DrawingCall(function, n), start_map(n)
        _must_hold_lengths(call, lengths)
        with call.picture("The array is right. Now draw it, with plt.imshow.") as drawn:
            must_be_map(drawn, lengths)
    return "One picture now shows the result from every start."


def _must_hold_lengths(call: Call, lengths: Any) -> None:
    if call.result is None:
        raise call.fault(f"{call} returned None. End it with: return lengths")
    if are_close(call.result, lengths):
        return
    if are_close(call.result, lengths.T):
        raise call.fault(f"{call} returned the right numbers in the wrong places. {MAP_SWAPPED}")
    n = len(lengths)
    try:
        found = np.array(call.result, dtype=float).reshape(n, n)
    except (TypeError, ValueError, OverflowError):
        raise call.wrong(f"It should return an array of {n} rows and {n} columns.") from None
    for (row, col), length in np.ndenumerate(lengths):
        if found[row, col] == 0:
            raise call.fault(f"{call} left the cell [{row}, {col}] at 0. Is return inside a loop?")
        if found[row, col] != length:
            raise call.fault(
                f"In {call}, the cell [{row}, {col}] holds {found[row, col]:g}. "
                f"Warnsdorff's walk from there has length {length}."
            )
    raise call.wrong(f"It should return an array of {n} rows and {n} columns.")


@exercise(
    "start-pattern",
    "Treat n = 4, the other even sizes and the odd sizes as three separate cases.",
    "On 9×9, write down row + col for a few ✓ squares and a few ✗ squares.",
    "% comes before +, so the parity of a sum needs brackets: (a + b) % 2.",
)
def start_pattern(function: Any) -> str:
    for n in range(4, 10):
        board, reached = Board(n), start_map(n)
        marks = starts_scene(reached, reasons=False).marks
        for square in board.squares:
            call = Call(function, n, *square, scene=Scene(board, marks=marks, outlined=[square]))
            if reached[square] == board.area:
                call.must_be(True, "The rule found a tour from there.")
            elif not why_no_tour(board, square):
                call.must_be(True, "That ✗ turns to ✓ with another rule or order.")
            elif n == 4:
                call.must_be(False, "The 4×4 map has no ✓ at all.")
            else:
                call.must_be(False, "That square stays ✗ whatever the rule and the order.")
    for n in *range(10, 34), 100, 101, 998, 999:
        for row, col in product((0, 1, n // 2, n - 2, n - 1), repeat=2):
            has_tour = not why_no_tour(n, (row, col))
            Call(function, n, row, col).must_be(has_tour, "The pattern holds on larger boards too.")
    return (
        "It fits the maps, apart from a few ✗ marks that another rule removes. "
        "A pattern is not yet a proof."
    )


@exercise(
    "colour-count",
    "Try 2×2, 3×3 and 3×4 on paper. When are the two counts different?",
    "// divides and rounds down. The top-left square is light, so light gets any spare square.",
)
def colour_count(function: Any) -> str:
    for board in Board(1), Board(2), Board(2, 3), Board(3), Board(3, 5), Board(5, 4), Board(7):
        light = sum(map(board.is_light, board.squares))
        call = Call(function, board.rows, board.cols, scene=Scene(board))
        if not isinstance(call.result, tuple | list) or not all(
            isinstance(x, Real) for x in call.result
        ):
            raise call.wrong("It should return two numbers: return light, dark")
        if list(call.result) != [light, board.area - light]:
            raise call.wrong(f"The board has {light} light and {board.area - light} dark.")
    return "The colours are equal unless both sides are odd."


@exercise(
    "colour-steps",
    "Write out the colours of a walk of 5 squares that starts on dark. Then of 6.",
    "Steps 1, 3, 5 and so on have the start's colour. How many odd numbers are there up to length?",
)
def colour_steps(function: Any) -> str:
    for length in 1, 2, 3, 4, 7, 36, 81:
        Call(function, length).must_equal(len(range(1, length + 1, 2)))
    return "You now have both halves of a proof."


_EVIDENCE = {  # case: what follows from it, and what to think about
    "A": ("unknown", "A greedy rule tries a single walk. What about all the others?"),
    "B": ("impossible", "Add the row and the column. Does your proof cover that square?"),
    "C": ("exists", "How many tours do you need to see to know that there is one?"),
    "D": ("unknown", "A million is many, but is it every walk? Think back to lesson 2."),
    "E": ("unknown", "What colour is (0, 0), and which starts does the proof say anything about?"),
}


@exercise(
    "failed-or-impossible",
    "Use only the evidence in each line, not what you know from elsewhere.",
    "'exists' needs a tour. 'impossible' needs a proof, or a search of every walk.",
)
def failed_or_impossible(answer: Any) -> str:
    if not isinstance(answer, list | tuple) or len(answer) != len(_EVIDENCE):
        raise Wrong(f"Give a list of five words, one for each of A to E, not {short(answer)}.")
    for (case, (verdict, nudge)), given in zip(_EVIDENCE.items(), answer, strict=True):
        word = str(given).strip().lower()
        if word not in ("exists", "impossible", "unknown"):
            raise Wrong(
                f"For {case}, write 'exists', 'impossible' or 'unknown', not {short(given)}."
            )
        if word != verdict:
            raise Wrong(f"Look again at {case}. {nudge}")
    return "Failing to find a tour is not the same as showing that there is none."


choice(
    "which-move",
    [
        "The move order matters only at a tie, and these counts all differ.",
        "It goes where the onward count is lowest.",
        "That was the rule that lost the race.",
    ],
    right=2,
)
predict_number(
    "nine-prediction",
    {
        30: "A larger board is not in itself harder for the rule.",
        50: "That is close.",
        81: "It is natural to expect 9×9 to be like 8×8.",
    },
    finding="It finds a tour from 41, only about half. Something is different about 5×5, 7×7 "
    "and 9×9.",
)
ordering(
    "proof-order",
    "A proof by contradiction begins by supposing the opposite, and ends on something impossible.",
    "A line that begins with 'So' or 'But' depends on the line just before it.",
    needs={3: [], 5: [3], 1: [5], 6: [1], 4: [6]},
    false={2: "Line 2 is the false one. With 25 squares, steps 1 and 25 have the same colour."},
    praise="It mentions no rule at all, so it holds for every walk.",
)
predict_choice(
    "large-prediction",
    [
        "There is more room, but also many more ties at which to go wrong.",
        "It does look that way on the sizes that we have tried so far.",
        "Yes.",
    ],
    finding="It falls almost to nothing. A heuristic that looks nearly perfect on small cases "
    "can fail nearly always on large ones.",
)
