"""Checks for lesson 3."""

from numbers import Real
from typing import Any

import numpy as np

from knightlib.course.checks.calls import Call, Wrong, in_case, short
from knightlib.course.checks.cases import unfinished_walks
from knightlib.course.checks.kinds import choice, predict_number
from knightlib.course.checks.pictures import DrawingCall, are_close, must_be_labelled, shows
from knightlib.course.checks.registry import exercise
from knightlib.course.checks.tables import columns_of, must_have_headings
from knightlib.experiments.aborts import abort_chance, miss_chance, patience_for
from knightlib.scenes import Scene
from knightlib.support.translation import later, tr


@exercise(
    "gave-up",
    later("Only the last square matters: look at board.neighbours(path[-1])."),
    later("It gave up early if at least one of those is not in path."),
)
def gave_up(function: Any) -> str:
    for walk in unfinished_walks():
        moves = walk.open_moves
        if moves:
            why = tr("{square} was still open.", square=moves[0])
        else:
            why = tr("The knight was really stuck.")
        scene = Scene(walk.board, walk.squares)
        Call(function, walk.board, list(walk), scene=scene).must_be(bool(moves), why)
    return tr("You can see what the dice cannot: whether a move was still open.")


@exercise(
    "patience-table",
    later(
        "Start with shares = []. For each patience, make a tally and append its share to the list."
    ),
    later('After the loop: table = pd.DataFrame({"patience": patiences, "share": shares}).'),
    later('Draw table["patience"] along x and table["share"] up y. Last of all, return table.'),
)
def patience_table(function: Any) -> str:
    for patiences, walks in ([100, 200, 300], 5000), ([50, 250], 2000):
        call = DrawingCall(function, patiences, walks)
        shares = _shares_in_table(call, patiences, walks)
        with call.picture(tr("The table is right. Now draw it, with plt.plot.")) as drawn:
            if shows(drawn, shares, patiences):
                why = tr("The axes are swapped. Put the patience along x, and the share up y.")
                raise Wrong(why)
            if not shows(drawn, patiences, shares):
                raise Wrong(tr("It does not show the table's shares against its patiences."))
            if not drawn.log_y:
                raise Wrong(tr('Small shares cannot be seen on this scale. Add plt.yscale("log").'))
            must_be_labelled(drawn)
    return tr("Change one setting, measure each time, and draw the table: that is an experiment.")


def _shares_in_table(call: Call, patiences: list[int], walks: int) -> list[float]:
    if call.result is None:
        raise call.fault(tr("{call} returned None. End it with: return table", call=call))
    with in_case(tr("The check called {call}.", call=call)):
        columns = columns_of(call.returned)
        must_have_headings(columns)
    if not any(are_close(column, patiences) for column in columns.values()):
        why = tr(
            "It needs a row for each patience, and a column that holds {patiences}.",
            patiences=patiences,
        )
        raise call.wrong(why)
    true = np.array([abort_chance(patience=p, samples=5000, seed=0).value for p in patiences])

    def fitting(scale: int) -> list[list[float]]:
        leeway = 7 * np.sqrt(true / walks)  # luck alone never goes this far
        numeric = [c for c in columns.values() if all(isinstance(value, Real) for value in c)]
        return [c for c in numeric if all(abs(np.array(c) / scale - true) < leeway)]

    if fitting(1):
        return fitting(1)[0]
    if fitting(walks) or fitting(100):
        why = tr("It holds counts or percentages. A share is the count divided by walks.")
        raise call.wrong(why)
    why = tr(
        "No column holds the share of walks that gave up early: {columns}. "
        "Give each tally patience=patience and walks=walks, and do not round the shares.",
        columns=short(list(columns.values())),
    )
    raise call.wrong(why)


@exercise(
    "all-miss",
    later("One roll hits with probability k / area. What is the probability that it misses?"),
    later("The rolls are independent, so their probabilities multiply. In Python a power is **."),
)
def all_miss(function: Any) -> str:
    for k, side, patience in (1, 2, 1), (1, 2, 2), (3, 4, 2), (2, 8, 10), (1, 8, 1000), (8, 20, 99):
        miss = f"{side**2 - k}/{side**2}"
        why = tr(
            "One roll misses with probability {chance}, and every roll multiplies by that.",
            chance=miss,
        )
        chance = miss_chance(k, board=side, patience=patience)
        Call(function, k, side**2, patience).must_equal(chance, why)
    return tr("That is the exact probability of giving up at one position.")


@exercise(
    "whole-walk",
    later("It is easier to find the chance of getting through every position."),
    later("Multiply together 1 - risk for each position. Giving up is whatever chance is left."),
)
def whole_walk(function: Any) -> str:
    for risks, chance, why in (
        ([0.25], 0.25, tr("There is only one position.")),
        (
            [0.5, 0.5],
            0.75,
            tr("Half the walks fail at the first position, and half the rest next."),
        ),
        ([1.0, 0.3], 1.0, tr("The first position always fails.")),
        ([0.1, 0.2, 0.5], 0.64, tr("The share that gets through all three is 0.36.")),
        (
            [0.0, 1e-5, 1e-5, 0.0, 1e-5],
            1 - (1 - 1e-5) ** 3,
            tr("Small risks must not be rounded away."),
        ),
    ):
        Call(function, risks).must_equal(chance, why)
    return tr("Risks almost add when they are small, but their total can never pass 1.")


@exercise(
    "patience-needed",
    later("Start at patience 1, and add 1 while the chance of missing is still above the risk."),
    later("The chance is all_miss(1, area, patience)."),
)
def patience_needed(function: Any) -> str:
    for risk, side in (0.8, 2), (0.5, 2), (0.1, 3), (0.001, 8), (0.015, 20):
        Call(function, risk, side**2).must_equal(patience_for(risk, board=side))
    Call(function, 0.75, 4).must_equal(1, tr("A chance of exactly the risk is allowed."))
    return tr("Each further factor of ten in safety costs the same number of extra rolls.")


choice(
    "one-roll",
    [
        later("That is the chance of each move once there has been a hit. Most rolls miss."),
        later("The dice do not choose among the eight jumps. They name any square of the board."),
        later("The dice name each of the 64 squares equally often, and two of those are hits."),
    ],
    right=3,
)
predict_number(
    "claim-prediction",
    {
        0: later("You were right to doubt the claim."),
        0.99: later("That looks like a share. If you meant 15 in 1,000, you trusted the claim."),
        9: later("You were right to doubt the claim, and could have gone further."),
        30: later(
            "That is what the claim says, if it is about walks. It never says 15 in 1,000 of what."
        ),
        1000: later("That could follow if the claim were about moves, since each walk has dozens."),
    },
    finding=later(
        "None gave up, where the claim expects 15 or more. So the claim is too high. But a "
        "count of 0 does not show that it never happens, only that it is rare."
    ),
)
