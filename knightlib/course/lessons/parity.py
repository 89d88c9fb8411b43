"""Checks for lesson 5. Nothing here may give the colour argument away before it is proved."""

from itertools import product
from numbers import Real
from typing import Any

import numpy as np

from knightlib.board import Board
from knightlib.course.checks.calls import Call, Wrong, short
from knightlib.course.checks.kinds import choice, ordering, predict_choice, predict_number
from knightlib.course.checks.maps import MAP_SWAPPED, map_tests
from knightlib.course.checks.pictures import DrawingCall, are_close
from knightlib.course.checks.registry import exercise
from knightlib.experiments.obstacles import why_no_tour
from knightlib.experiments.sweeps import start_map, starts_scene
from knightlib.scenes import Scene
from knightlib.support.translation import later, tr, wordings


@exercise(
    "own-map",
    later("your own map"),
    later("Begin with lengths = np.zeros((n, n)). Then use one loop for row and one for col."),
    later(
        "Inside them: lengths[row, col] = len(kl.walk(n, (row, col), rule=kl.rules.warnsdorff))."
    ),
    later("After the loops, draw the array as in the example. Last of all, return lengths."),
)
def own_map(function: Any) -> str:
    for n in 5, 6:
        call, lengths = DrawingCall(function, n), start_map(n)
        _must_hold_lengths(call, lengths)
        call.must_draw(tr("The array is right. Now draw it, with plt.imshow."), *map_tests(lengths))
    return tr("One picture now shows the result from every start.")


def _must_hold_lengths(call: DrawingCall, lengths: Any) -> None:
    call.must_return("lengths")
    if are_close(call.result, lengths):
        return
    if are_close(call.result, lengths.T):
        misplaced = tr("{call} returned the right numbers in the wrong places.", call=call)
        raise call.fault(misplaced + " " + tr(MAP_SWAPPED))
    n = len(lengths)
    try:
        found = np.array(call.result, dtype=float).reshape(n, n)
    except (TypeError, ValueError, OverflowError):
        why = tr("It should return an array of {size} rows and {size} columns.", size=n)
        raise call.wrong(why) from None
    for (row, col), length in np.ndenumerate(lengths):
        if found[row, col] == 0:
            message = tr(
                "{call} left the cell [{row}, {col}] at 0. Is return inside a loop?",
                call=call,
                row=row,
                col=col,
            )
            raise call.fault(message)
        if found[row, col] != length:
            message = tr(
                "In {call}, the cell [{row}, {col}] holds {found:g}. "
                "Warnsdorff's walk from there has length {length}.",
                call=call,
                row=row,
                col=col,
                found=found[row, col],
                length=length,
            )
            raise call.fault(message)
    raise call.wrong(tr("It should return an array of {size} rows and {size} columns.", size=n))


@exercise(
    "start-pattern",
    later("state the pattern"),
    later("Treat n = 4, the other even sizes and the odd sizes as three separate cases."),
    later("On 9×9, write down row + col for a few ✓ squares and a few ✗ squares."),
    later("% comes before +, so the parity of a sum needs brackets: (a + b) % 2."),
)
def start_pattern(function: Any) -> str:
    for n in range(4, 10):
        board, reached = Board(n), start_map(n)
        marks = starts_scene(reached, reasons=False).marks
        for square in board.squares:
            call = Call(function, n, *square, scene=Scene(board, marks=marks, outlined=[square]))
            if reached[square] == board.area:
                call.must_be(True, tr("The rule found a tour from there."))
            elif not why_no_tour(board, square):
                call.must_be(True, tr("That ✗ turns to ✓ with another rule or order."))
            elif n == 4:
                call.must_be(False, tr("The 4×4 map has no ✓ at all."))
            else:
                call.must_be(False, tr("That square stays ✗ whatever the rule and the order."))
    for n in *range(10, 34), 100, 101, 998, 999:
        for row, col in product((0, 1, n // 2, n - 2, n - 1), repeat=2):
            has_tour = not why_no_tour(n, (row, col))
            why = tr("The pattern holds on larger boards too.")
            Call(function, n, row, col).must_be(has_tour, why)
    return tr(
        "It fits the maps, apart from a few ✗ marks that another rule removes. "
        "A pattern is not yet a proof."
    )


@exercise(
    "colour-count",
    later("rectangles"),
    later("Try 2×2, 3×3 and 3×4 on paper. When are the two counts different?"),
    later(
        "// divides and rounds down. The top-left square is light, so light gets any spare square."
    ),
)
def colour_count(function: Any) -> str:
    for board in Board(1), Board(2), Board(2, 3), Board(3), Board(3, 5), Board(5, 4), Board(7):
        light = sum(map(board.is_light, board.squares))
        call = Call(function, board.rows, board.cols, scene=Scene(board))
        if not isinstance(call.result, tuple | list) or not all(
            isinstance(x, Real) for x in call.result
        ):
            raise call.wrong(tr("It should return two numbers: return light, dark"))
        if list(call.result) != [light, board.area - light]:
            why = tr(
                "The board has {light} light and {dark} dark.", light=light, dark=board.area - light
            )
            raise call.wrong(why)
    return tr("The colours are equal unless both sides are odd.")


# Translators: a student may type these as answers. Give one word for each, in lower case.
_VERDICTS = later("exists"), later("impossible"), later("unknown")
_EVIDENCE = {  # case: what follows from it, and what to think about
    "A": ("unknown", later("A greedy rule tries a single walk. What about all the others?")),
    "B": ("impossible", later("Add the row and the column. Does your proof cover that square?")),
    "C": ("exists", later("How many tours do you need to see to know that there is one?")),
    "D": ("unknown", later("A million is many, but is it every walk? Think back to lesson 2.")),
    "E": (
        "unknown",
        later("What colour is (0, 0), and which starts does the proof say anything about?"),
    ),
}


@exercise(
    "failed-or-impossible",
    later("what does the evidence show?"),
    later("Use only the evidence in each line, not what you know from elsewhere."),
    later("'exists' needs a tour. 'impossible' needs a proof, or a search of every walk."),
)
def failed_or_impossible(answer: Any) -> str:
    if not isinstance(answer, list | tuple) or len(answer) != len(_EVIDENCE):
        why = tr(
            "Give a list of five words, one for each of A to E, not {answer}.", answer=short(answer)
        )
        raise Wrong(why)
    for (case, (verdict, nudge)), given in zip(_EVIDENCE.items(), answer, strict=True):
        word = str(given).strip().lower()
        if not any(word in wordings(known) for known in _VERDICTS):
            why = tr(
                "For {case}, write 'exists', 'impossible' or 'unknown', not {answer}.",
                case=case,
                answer=short(given),
            )
            raise Wrong(why)
        if word not in wordings(verdict):
            raise Wrong(tr("Look again at {case}.", case=case) + " " + tr(nudge))
    return tr("Failing to find a tour is not the same as showing that there is none.")


choice(
    "which-move",
    [
        later("The move order matters only at a tie, and these counts all differ."),
        later("It goes where the onward count is lowest."),
        later("That was the rule that lost the race."),
    ],
    right=2,
)
predict_number(
    "nine-prediction",
    later("prediction: the starts of 9×9"),
    {
        30: later("A larger board is not in itself harder for the rule."),
        50: later("That is close."),
        81: later("It is natural to expect 9×9 to be like 8×8."),
    },
    finding=later(
        "It finds a tour from 41, only about half. Something is different about 5×5, 7×7 and 9×9."
    ),
)
ordering(
    "proof-order",
    later("put the proof in order"),
    later(
        "A proof by contradiction begins by supposing the opposite, "
        "and ends on something impossible."
    ),
    later("A line that begins with 'So' or 'But' depends on the line just before it."),
    needs={3: [], 5: [3], 1: [5], 6: [1], 4: [6]},
    false={
        2: later("Line 2 is the false one. With 25 squares, steps 1 and 25 have the same colour.")
    },
    praise=later("It mentions no rule at all, so it holds for every walk."),
)
predict_choice(
    "large-prediction",
    later("prediction: large boards"),
    [
        later("There is more room, but also many more ties at which to go wrong."),
        later("It does look that way on the sizes that we have tried so far."),
        later("Yes."),
    ],
    finding=later(
        "It falls almost to nothing. A heuristic that looks nearly perfect on small cases "
        "can fail nearly always on large ones."
    ),
)
