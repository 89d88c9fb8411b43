"""Checks for lesson 8."""

from functools import partial
from math import prod
from typing import Any

import numpy as np

from knightlib.board import Board
from knightlib.course.checks.calls import Call, Wrong
from knightlib.course.checks.cases import unfinished_walks
from knightlib.course.checks.curves import must_have_points, shows
from knightlib.course.checks.figures.drawn import Drawn
from knightlib.course.checks.kinds import choice, predict_choice
from knightlib.course.checks.labels import MEAN, SO_FAR, must_be_labelled
from knightlib.course.checks.pictures import DrawingCall
from knightlib.course.checks.registry import exercise
from knightlib.experiments.symmetry import start_classes
from knightlib.scenes import Scene
from knightlib.support.translation import later, tr
from knightlib.walks import Walk

OVERFLOW = later(
    "If you used np.prod, it overflowed: the product is too large for NumPy's whole numbers. "
    "Divide by one count at a time, or use math.prod."
)


@exercise(
    "count-by-symmetry",
    later("let symmetry do the work"),
    later("kl.start_classes(n) gives the families. Call tours_from on one square of each."),
    later("Every square of a family has that many tours, so multiply by the size of the family."),
)
def count_by_symmetry(function: Any) -> str:
    for n in 2, 3, 5, 6:
        board, asked = Board(n), list[object]()

        # A stand-in with the board's symmetry: real counts would make the check slow.
        def tours_from(square: Any, *, board: Board = board, asked: list[object] = asked) -> int:
            asked.append(square)
            return 1 + len(board.neighbours(square))

        call = Call(function, n, tours_from)
        if len(asked) > len(start_classes(n)):
            why = tr(
                "It called tours_from {count} times. Once per family is enough.", count=len(asked)
            )
            raise call.wrong(why)
        sums = " + ".join(f"{len(group)} × {tours_from(group[0])}" for group in start_classes(n))
        why = tr("With the check's made-up counts, the families give {sums}.", sums=sums)
        call.must_equal(sum(map(tours_from, board.squares)), why)
    return tr("The same total for a fraction of the work.")


@exercise(
    "walk-chance",
    later("the probability of one path"),
    later("Before each jump, count the open moves. Each is taken with probability 1 / count."),
    later("Before the jump to path[i], the visited squares are path[:i]."),
    later("Start from 1 and divide by each count."),
)
def walk_chance(function: Any) -> str:
    for walk in unfinished_walks():
        if len(walk) <= 12 or not walk.open_moves:
            stages = (Walk(walk.board, walk.squares[:i]) for i in range(1, len(walk)))
            choices = [len(stage.open_moves) for stage in stages]
            call = Call(function, walk.board, list(walk), scene=Scene(walk.board, walk.squares))
            why = tr("The numbers of choices were {choices}.", choices=choices)
            if not choices:
                why = tr("A path of n squares has n - 1 jumps, so this one has no choice in it.")
            if prod(choices) > np.iinfo(np.int_).max:
                why = tr(OVERFLOW) + " " + why
            call.must_equal(1 / prod(choices), why)
    return tr("It is right for short walks and long ones.")


@exercise(
    "running-mean",
    later("a running mean"),
    later(
        "np.cumsum(values) gives the totals so far, and np.arange(1, len(values) + 1) the counts."
    ),
    later("Divide the totals by the counts. Two arrays of one length divide item by item."),
    later("Draw the counts along x and the means up y, with plt.plot. Then label both axes."),
)
def running_mean(function: Any) -> str:
    for values in [0, 0, 12, 0, 0, 6], [5, 1, 0, 0, 40, 0, 0, 2]:
        call = DrawingCall(function, values)
        call.must_draw(
            tr("{call} drew nothing. Draw the means with plt.plot.", call=call),
            must_have_points,
            partial(_must_plot_means, values=values),
            partial(must_be_labelled, x=SO_FAR, y=MEAN),
        )
    return tr("Each point is the estimate that you would have had if you had stopped there.")


def _must_plot_means(drawn: Drawn, values: list[int]) -> None:
    if not _plots(drawn, np.cumsum(values) / np.arange(1, len(values) + 1)):
        raise Wrong(_instead_of_means(drawn, values))


def _plots(drawn: Drawn, heights: Any) -> bool:
    """Whether it shows these heights, numbered from 1 or from 0."""
    return any(shows(drawn, range(first, first + len(heights)), heights) for first in (0, 1))


def _instead_of_means(drawn: Drawn, values: list[int]) -> str:
    totals, counts = np.cumsum(values), np.arange(1, len(values) + 1)
    if _plots(drawn, values):
        return tr("Those are the values themselves. Add them up with np.cumsum first.")
    if _plots(drawn, totals):
        return tr("Those are the totals. Divide each by the number of values so far.")
    if _plots(drawn, totals / len(values)):
        return tr(
            "Every total is divided by the same number. Divide by 1, then 2, then 3 and so on."
        )
    if shows(drawn, totals / counts, counts):
        return tr("The axes are swapped. Put the number of values along x, and the mean up y.")
    means = ", ".join(f"{mean:.3g}" for mean in totals / counts)
    return tr("The means after 1, 2, 3 values and so on should be {means}.", means=means)


choice(
    "past-the-start",
    [
        later("It has tried every walk from there, and none was a tour."),
        later("Another order would try the very same walks, and end in the same way."),
        later("That is so if we stop it early. But this one finished: what was left to try?"),
    ],
    right=1,
)
predict_choice(
    "corner-prediction",
    later("prediction: where tours start"),
    [
        later("Yes."),
        later("The centre has more first moves, but it leaves all four corners still to do."),
        later("Only partners under a symmetry must have equally many."),
    ],
    finding=later(
        "A corner has 304 and the centre 64. Corners are the hardest squares to fit in, and "
        "starting on one gets it out of the way."
    ),
)
predict_choice(
    "equal-prediction",
    later("prediction: equally likely tours"),
    [later("Fair at every step sounds like fair overall, but it is not."), later("Yes.")],
    finding=later(
        "The tours that offer few choices along the way turn up most. A forced move costs "
        "nothing, while a choice among four divides the probability by four."
    ),
)
predict_choice(
    "knuth-prediction",
    later("prediction: Knuth's method on 8×8"),
    [
        later("The reasoning is the same, but think how long lesson 2 waited for a single tour."),
        later("To be roughly right, each run would have to meet dozens of tours."),
        later("Yes."),
    ],
    finding=later(
        "Most runs meet no tour at all, and say 0. The others depend on just one or two."
    ),
)
