"""Checks for lesson 3."""

from functools import partial
from numbers import Real
from typing import Any

import numpy as np

from knightlib import dice
from knightlib.board import Board, Square
from knightlib.course.checks.calls import WRITE_YOUR_OWN, Call, Wrong, in_case, short
from knightlib.course.checks.cases import unfinished_walks, walk_from
from knightlib.course.checks.curves import must_have_points, shows
from knightlib.course.checks.figures.drawn import Drawn
from knightlib.course.checks.functions import calls_package, fixed_seed
from knightlib.course.checks.kinds import choice, predict_number
from knightlib.course.checks.labels import PATIENCE, SHARE, must_be_headed, must_be_labelled
from knightlib.course.checks.pictures import DrawingCall, are_close
from knightlib.course.checks.registry import exercise
from knightlib.course.checks.tables import table_from
from knightlib.experiments.aborts import abort_chance, miss_chance, patience_for
from knightlib.scenes import Scene
from knightlib.support.translation import later, tr
from knightlib.walks import walk as packages_walk

TOO_MANY_HITS = later(
    "Roll both dice over the whole board, and stop as soon as the misses reach the patience."
)
TOO_FEW_HITS = later(
    "One die must give every row from 0 to board.rows - 1, and the other every column. "
    "Put the two in round brackets: (row, col)."
)


@exercise(
    "dice-walk",
    later("the dice"),
    later("Begin with path = [start] and misses = 0. Then loop: while misses < patience."),
    later(
        "In the loop, roll: square = (random.randrange(board.rows), random.randrange(board.cols))."
    ),
    later(
        "If square is in board.neighbours(path[-1]) and not in path, append it and set misses = 0."
    ),
)
def dice_walk(function: Any) -> str:
    if calls_package(function, dice.dice_walk, packages_walk):
        raise Wrong(tr(WRITE_YOUR_OWN))

    def lengths(board: Board, start: Square, patience: int, walks: int) -> list[int]:
        return [len(walk_from(Call(function, board, start, patience))) for _ in range(walks)]

    lengths(Board(5, 6), (1, 2), 30, 5)
    # From each of these starts there is one move, which a roll hits once in six.
    for board, start in (Board(2, 3), (0, 0)), (Board(3, 2), (2, 1)):
        hits = lengths(board, start, 1, 1200).count(2)
        if not 130 <= hits <= 270:
            case = tr(
                "On {board} from {start}, with a patience of 1, it jumped in {hits:,} of 1,200 "
                "walks. One roll should hit about 200 times.",
                board=board,
                start=start,
                hits=hits,
            )
            why = tr(TOO_MANY_HITS if hits > 270 else TOO_FEW_HITS)
            raise Wrong(f"{case} {fixed_seed(function) or why}")
    # A walk on 3×3 has two moves at first, and then one at each of six more squares.
    chances = [1 - miss_chance(moves, board=3, patience=20) for moves in (2, 1, 1, 1, 1, 1, 1)]
    found, true = np.mean(lengths(Board(3), (0, 0), 20, 200)), 1 + np.cumprod(chances).sum()
    if abs(found - true) > 1:
        why = tr(
            "On 3×3 with a patience of 20, its walks average {found:.1f} squares, and not {true}. "
            "Only misses in a row count, so set the misses back to 0 after each jump.",
            found=found,
            true=round(true, 1),
        )
        raise Wrong(why)
    if max(lengths(Board(3), (0, 0), 1, 800)) < 3:  # two hits in a row come once in 40 walks
        raise Wrong(tr("A hit is counted as a miss too. Add to the misses only after an else."))
    return tr("That is the post's program, roll for roll.")


@exercise(
    "gave-up",
    later("stuck, or gave up?"),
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
    later("patience against giving up"),
    later(
        "Start with shares = []. For each patience, count how many of the walks give up, "
        "and append that count divided by walks."
    ),
    later('After the loop: table = pd.DataFrame({"patience": patiences, "share": shares}).'),
    later('Draw table["patience"] along x and table["share"] up y. Last of all, return table.'),
)
def patience_table(function: Any) -> str:
    # Few walks, since a student's own dice are slow. Prime numbers show whether `walks` is used.
    for patiences, walks in ([80, 120], 7), ([50, 100, 200], 61):
        call = DrawingCall(function, patiences, walks)
        shares = _shares_in_table(call, patiences, walks)
    call.must_draw(
        tr("The table is right. Now draw it, with plt.plot."),
        must_have_points,
        partial(_must_plot_shares, patiences=patiences, shares=shares),
        partial(must_be_labelled, x=PATIENCE, y=SHARE),
    )
    return tr("Change one setting, measure each time, and draw the table: that is an experiment.")


def _must_plot_shares(drawn: Drawn, patiences: list[int], shares: list[float]) -> None:
    if shows(drawn, shares, patiences):
        raise Wrong(tr("The axes are swapped. Put the patience along x, and the share up y."))
    if not shows(drawn, patiences, shares) and not shows(
        drawn, patiences, np.multiply(shares, 100)
    ):
        raise Wrong(tr("It does not show the table's shares against its patiences."))
    if not drawn.log_y:
        raise Wrong(tr('Small shares cannot be seen on this scale. Add plt.yscale("log").'))


def _shares_in_table(call: DrawingCall, patiences: list[int], walks: int) -> list[float]:
    heading, columns = table_from(call, patiences)
    true = np.array([abort_chance(patience=p, samples=5000, seed=0).value for p in patiences])
    leeway = 5 * np.sqrt(true * (1 - true) / walks) + 2 / walks  # luck alone never goes this far

    def fitting(scale: int) -> list[Any]:
        numeric = {h: c for h, c in columns.items() if all(isinstance(x, Real) for x in c)}
        possible = {h: c for h, c in numeric.items() if min(c) >= 0 and max(c) <= scale}
        return [h for h, c in possible.items() if are_close(np.divide(c, scale), true, leeway)]

    for name in fitting(1):
        if are_close(columns[name], np.round(np.multiply(columns[name], walks)) / walks, 0.0051):
            if walks > 10:  # with fewer, any column may fit
                with in_case(tr("The check called {call}.", call=call)):
                    must_be_headed(heading, name, PATIENCE, SHARE)
            return columns[name]
    if fitting(1):
        why = tr(
            "{shares} cannot be shares of {walks} walks. Make `walks` walks, and divide by walks.",
            shares=short([round(share, 4) for share in columns[fitting(1)[0]]]),
            walks=walks,
        )
    elif [name for name in fitting(walks) + fitting(100) if name != heading]:
        why = tr(
            "It holds counts or percentages. A share is the count divided by walks, "
            "and each patience starts its count from 0."
        )
    else:
        why = tr(
            "No column holds the share of walks that gave up early: {columns}. "
            "Each patience needs its own walks on 8×8, counted from 0.",
            columns=short(list(columns.values())),
        )
    raise call.wrong(why)


@exercise(
    "all-miss",
    later("every roll misses"),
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
    later("risks along a walk"),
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
    later("how much patience is enough?"),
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
    later("prediction: how many give up"),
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
        "In nearly every run of 1,000 walks, none gives up, where the claim expects 15 or more."
    ),
)
