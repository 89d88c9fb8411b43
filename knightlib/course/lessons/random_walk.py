"""Checks for lesson 2."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from math import sqrt
from numbers import Real
from statistics import mean
from typing import Any

import numpy as np

from knightlib.board import JUMPS, Board, Square, landings
from knightlib.course.checks.calls import WRITE_YOUR_OWN, Call, Wrong
from knightlib.course.checks.cases import BOARDS, walk_from
from knightlib.course.checks.functions import calls_package, fixed_seed
from knightlib.course.checks.histograms import (
    must_count_each_length,
    must_draw_once,
    must_have_bars,
)
from knightlib.course.checks.kinds import choice, predict_choice, predict_number
from knightlib.course.checks.labels import HOW_MANY, LENGTH, must_be_labelled
from knightlib.course.checks.pictures import DrawingCall, are_close
from knightlib.course.checks.registry import exercise
from knightlib.dice import dice_walk
from knightlib.support.translation import later, tr
from knightlib.walks import Walk
from knightlib.walks import walk as packages_walk

FEW = 5
STILL_OPEN = later("The knight could still move.")
OTHER_WALKS = later("Those are not the lengths of random walks from (0, 0) on {board}.")


@exercise(
    "random-walk",
    later("a random walk"),
    later("Begin with path = [start], and repeat for as long as there are open moves."),
    later("random.choice(moves) picks one item of a list. Append it to the path."),
    later("Work out the open moves again after every jump, or the loop never ends."),
)
def random_walk(function: Any) -> str:
    def finished_walk(board: Board, start: Square) -> Walk:
        call = Call(function, board, start)
        walk = walk_from(call)
        if walk.open_moves:
            call.scene = walk.scene()
            raise call.wrong(tr(STILL_OPEN))
        return walk

    if calls_package(function, packages_walk, dice_walk):
        raise Wrong(tr(WRITE_YOUR_OWN))
    finished_walk(Board(3), (1, 1))
    for board in BOARDS:
        finished_walk(board, (0, 1))

    walks = [finished_walk(Board(5, 6), (2, 2)) for _ in range(250)]
    if len(set(walks)) == 1 and (note := fixed_seed(function)):
        raise Wrong(tr("Every walk is the same.") + " " + note)
    _must_pick_fairly(walks)
    return tr("The walks are legal, end only at a dead end, and show no favourite move.")


def _must_pick_fairly(walks: list[Walk]) -> None:
    """Of each sort of move, a fair knight takes its share: no more and no fewer."""
    chances, taken, fair = Counter[str](), Counter[str](), Counter[str]()
    for walk in walks:
        for step in range(1, len(walk)):
            for sort, picked, share in _sorts(walk.board, walk.squares[:step], walk.squares[step]):
                chances[sort] += 1
                taken[sort] += picked
                fair[sort] += share  # type: ignore[assignment]
    # A fair walk is this far off, for one sort, less than once in 10^9 checks (Azuma's bound).
    sort = max(chances, key=lambda sort: abs(taken[sort] - fair[sort]) / sqrt(chances[sort]))
    if abs(taken[sort] - fair[sort]) > 3.3 * sqrt(chances[sort]):
        why = tr(
            'The walks are legal, but not fair. They follow the habit "{habit}" {taken} times '
            "in {chances}, where a fair pick would about {fair:.0f} times.",
            habit=tr(sort),
            taken=taken[sort],
            chances=chances[sort],
            fair=fair[sort],
        )
        raise Wrong(why)
    if len({walk[1] for walk in walks}) < len(JUMPS):
        why = tr("The walks are legal, but not fair. There is a first move that is never made.")
        raise Wrong(why)


def _sorts(
    board: Board, path: tuple[Square, ...], pick: Square
) -> Iterator[tuple[str, bool, float]]:
    """Each sort of move on offer, whether the pick is of that sort, and the chance of that."""
    around = [(path[-1][0] + down, path[-1][1] + right) for down, right in JUMPS]
    moves = [square for square in around if square in board and square not in path]
    if len(moves) < 2:
        return
    onward = {move: len(set(landings(board, move)).difference(path)) for move in moves}
    sorts = {
        later("Take the first move in the list"): moves[:1],
        later("Take the last move in the list"): moves[-1:],
        later("Take the move nearest the top"): [min(moves)],
        later("Take the move nearest the bottom"): [max(moves)],
        later("Head for a tight spot"): [m for m in moves if onward[m] == min(onward.values())],
        later("Take the move after a blocked one"): [
            move for i, move in enumerate(around) if around[i - 1] not in moves
        ],
        later("Take the move before a blocked one"): [
            around[i - 1] for i, move in enumerate(around) if move not in moves
        ],
    }
    if len(path) > 1:
        came_from = around.index(path[-2])
        sorts[later("Repeat the last jump")] = [around[came_from - 4]]
    for habit, squares in sorts.items():
        if 0 < (count := len(set(squares).intersection(moves))) < len(moves):
            yield habit, pick in squares, count / len(moves)


@exercise(
    "own-histogram",
    later("your own histogram"),
    later("Start with lengths = []. In a loop, append len(random_walk(board, (0, 0))) to it."),
    later("After the loop, draw: plt.hist(lengths, bins=range(1, board.area + 2))."),
    later("Label the axes with plt.xlabel and plt.ylabel. Last of all, return lengths."),
)
def own_histogram(function: Any) -> str:
    must_draw_once(DrawingCall(function, Board(8), FEW), FEW)
    # The small board has many tours, which show whether the last length has its own bar.
    for board, walks, usual_mean, spread in (Board(8), 200, 36.3, 9.5), (Board(3, 4), 300, 9.6, 2):
        call = DrawingCall(function, board, walks)
        _must_be_lengths(call, board, walks)
        if len(set(call.result)) == 1:
            why = fixed_seed(function) or tr("Make a new walk each time round the loop.")
            raise call.wrong(tr("They are all the same.") + " " + why)
        if board.area == 64:
            _must_count_squares(function)
        if abs(np.mean(call.result) - usual_mean) > 6 * spread / sqrt(walks):
            raise call.wrong(tr(OTHER_WALKS, board=board))
        call.must_draw(
            tr("The lengths are right. Now draw them, with plt.hist."),
            must_have_bars,
            partial(must_count_each_length, lengths=call.result),
            partial(must_be_labelled, x=LENGTH, y=HOW_MANY),
        )
    praise = tr(
        "Simulate once, repeat into a list, and draw. Every experiment here has those parts."
    )
    return f"{praise} {fixed_seed(function)}".strip()


def _must_be_lengths(call: DrawingCall, board: Board, walks: int) -> None:
    call.must_return("lengths")
    call.must_be_numbers(walks, tr("A walk's length is len(path)."))
    if not all(0 <= length <= board.area + 1 and length % 1 == 0 for length in call.result):
        raise call.wrong(tr(OTHER_WALKS, board=board))


def _must_count_squares(function: Any) -> None:
    """Every walk from a corner of 3×3 has 8 squares, so a length that is one out shows at once."""
    call = DrawingCall(function, Board(3), 2)
    if call.result is not None and set(call.result) in ({7}, {9}):
        why = tr("Every walk from there has 8 squares. A length is len(path), with the start.")
        raise call.wrong(why)


@exercise(
    "standard-error",
    later("the standard error"),
    later("np.std(values) is the standard deviation, and len(values) is how many there are."),
    later("Divide the first by np.sqrt of the second."),
)
def standard_error(function: Any) -> str:
    for values in [0, 0, 0, 8], [0, 2], [5, 5, 5], [3.5, 1, 40, 0, 0, 12]:
        call, root = Call(function, values), sqrt(len(values))
        # Books divide by one less for a sample. With many values the two agree.
        if not are_close(call.result, np.std(values, ddof=1) / root):
            why = tr(
                "These {count} values have a standard deviation of {deviation:.4g}.",
                count=len(values),
                deviation=np.std(values),
            )
            call.must_equal(float(np.std(values)) / root, why)
    return tr("You can now say how sure you are of any mean.")


@exercise(
    "mean-and-share",
    later("a mean and a share"),
    later("Begin with values = np.array(lengths). Then values.mean() is the mean."),
    later("A walk of exactly quota squares counts, so the mask is values >= quota."),
    later("The mean of the mask is the share. Return both numbers, with a comma between them."),
)
def mean_and_share(function: Any) -> str:
    for lengths, quota in ([10, 30, 35, 45], 20), ([40, 12, 55, 40, 39], 40), ([8, 9, 9], 50):
        call = Call(function, lengths, quota)
        hits = sum(length >= quota for length in lengths)
        wanted = mean(lengths), hits / len(lengths)
        is_pair = isinstance(call.result, list | tuple) and len(call.result) == 2
        if not is_pair or not all(isinstance(number, Real) for number in call.result):
            why = tr(
                "It should return two numbers: the mean, and then the share. "
                "Each comes from .mean(), with its brackets."
            )
            raise call.wrong(why)
        if are_close(call.result, wanted[::-1]):
            raise call.wrong(tr("Those are the right numbers. Return the mean first."))
        if not are_close(call.result[0], wanted[0]):
            raise call.wrong(tr("The mean of those lengths is {mean:.4g}.", mean=wanted[0]))
        if not are_close(call.result[1], wanted[1]):
            why = tr(
                "{hits} of the {count} walks reached {quota} squares or more, "
                "so the share is {share:g}.",
                hits=hits,
                count=len(lengths),
                quota=quota,
                share=wanted[1],
            )
            raise call.wrong(why)
    return tr("You can now measure any list of results in this way.")


@exercise(
    "quota-loop",
    later("the quota loop"),
    later("Each call of walk_length() is one attempt. Call it once per trip round the loop."),
    later("The attempt that succeeds counts too, so the answer is never 0."),
)
def quota_loop(function: Any) -> str:
    short_waits = [([50], 40), ([40], 40), ([10, 45], 40), ([30, 49, 8, 20, 50], 50)]
    long_waits = [([30] * failures + [60], 60) for failures in (11, 20_000)]
    for lengths, quota in short_waits + long_waits:
        to_come = lengths[::-1]

        def walk_length(to_come: list[int] = to_come) -> int:
            return to_come.pop() if to_come else 64

        # Translators: this goes between the numbers of a list, as in "10, then 45".
        in_turn = tr(", then ").join(map(str, lengths))
        why = tr("walk_length() gave {lengths}.", lengths=in_turn)
        if len(lengths) > 5:
            why = tr("All the walks before that one were too short. There is no limit on attempts.")
        Call(function, quota, walk_length).must_equal(len(lengths), why)
    return tr("That is the outer loop of the dice program.")


choice(
    "walk-or-not",
    [
        later("Both jumps are legal, but look at the first square and the last."),
        later("A tour has all 64 squares, each of them once."),
        later("It visits (0, 0) twice, so it is only a path."),
    ],
    right=3,
)
predict_number(
    "mean-guess",
    later("prediction: how far the dice get"),
    {
        29: later(
            "That is low. A knight has up to eight moves, so it takes a while to run out of them."
        ),
        43: later("That is close."),
        64: later(
            "That is high. One dead end stops the walk, however many squares are still unvisited."
        ),
    },
    finding=later("On 8×8, the mean is about 36 squares: a little over half the board."),
)
predict_choice(
    "growth-prediction",
    later("prediction: how the wait grows"),
    [
        later("So did the author. But not everything that grows fast is exponential."),
        later("It does."),
        later("That would need the last squares to be the easiest."),
    ],
    finding=later(
        "Divide each line by the one before. The factor is about 2, then 3, then 7, then over "
        "30. The wait grows faster than exponentially."
    ),
)
