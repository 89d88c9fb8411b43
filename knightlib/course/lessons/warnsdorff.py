"""Checks for lesson 4."""

import random
from functools import partial
from numbers import Real
from statistics import mean
from typing import Any

import numpy as np

from knightlib.board import JUMPS, Board, Square
from knightlib.course.checks.calls import Call, Wrong, short
from knightlib.course.checks.cases import BOARDS, run_rule, unfinished_walks
from knightlib.course.checks.curves import (
    must_have_legend,
    must_have_points,
    must_show_with_errors,
    names_of,
)
from knightlib.course.checks.figures.drawn import Drawn
from knightlib.course.checks.kinds import choice, predict_choice
from knightlib.course.checks.labels import MEAN_LENGTH, SIZE, Meaning, must_be_labelled
from knightlib.course.checks.pictures import DrawingCall, are_close
from knightlib.course.checks.registry import exercise
from knightlib.course.checks.tables import numbers_under, table_from
from knightlib.course.checks.walk_sliders import must_slide_a_walk
from knightlib.position import Position, follow
from knightlib.rules import warnsdorff
from knightlib.scenes import Scene
from knightlib.support.translation import later, tr
from knightlib.walks import Walk

RANDOM = Meaning(later("the random walk"), later("random|luck|chance|dice"))
GREEDY = Meaning(later("Warnsdorff's rule"), later("war|greedy|heuristic"))


def _must_count_neighbours(call: Call, board: Board) -> None:
    try:
        shape_fits = len(call.result) == board.rows and all(
            len([call.result[row][col] for col in range(board.cols)]) == len(call.result[row])
            for row in range(board.rows)
        )
    except (TypeError, LookupError):
        shape_fits = False
    if not shape_fits:
        why = tr(
            "It should be a list of {rows} rows of {cols} numbers.",
            rows=board.rows,
            cols=board.cols,
        )
        raise call.wrong(why)
    for row, col in board.squares:
        found, count = call.result[row][col], len(board.neighbours((row, col)))
        if not isinstance(found, Real) or found != count:
            call.scene = Scene(board, [(row, col)])
            why = tr(
                "Entry [{row}][{col}] should be {count}, not {found}.",
                row=row,
                col=col,
                count=count,
                found=short(found),
            )
            raise call.wrong(why)


@exercise(
    "own-score",
    later("invent a score"),
    later(
        "Random walks leave the corners and edges behind. Could your knight go there on purpose?"
    ),
    later("The move with the lowest score is taken, so give the squares that you want a low one."),
    later("One score is the distance to the nearest edge. Another is the number of neighbours."),
)
def own_score(score: Any) -> str:
    """A weak score passes too, so that the student can watch it and see why it is weak."""
    has_preferred = False

    def rule(position: Position) -> Square:
        nonlocal has_preferred
        path = list(position.path)
        scores = {move: _score_of(score, position.board, path, move) for move in position.moves}
        has_preferred = has_preferred or len(set(scores.values())) > 1
        return min(position.moves, key=scores.__getitem__)

    def length(board: Board, start: Square) -> int:
        return len(list(follow(rule, board, start, JUMPS, random.Random(0))))

    for board in BOARDS:
        length(board, (0, 0))
    reached = mean(length(Board(8), start) for start in Board(8).squares)
    if not has_preferred:
        raise Wrong(tr("Every move gets the same score, so it chooses nothing. Use square in it."))
    result = tr(
        "That is a score. From the 64 starts of 8×8, its walks average {reached:.1f} squares.",
        reached=reached,
    )
    if reached < 36:
        result += " " + tr("That is worse than random. Watch one below. Would a minus sign help?")
    elif reached < 45:
        result += " " + tr("Watch one below. Can you get 45 or more?")
    return result


def _score_of(score: Any, board: Board, path: list[Square], square: Square) -> Any:
    call = Call(score, board, path, square, scene=Scene(board, path, outlined=[square]))
    if not isinstance(call.result, Real | np.bool_):
        raise call.wrong(tr("A score is one number. To count the items of a list, use len."))
    return call.result


@exercise(
    "own-sliders",
    later("sliders for size and start"),
    later("In show_walk, first print a message and return if row or col is size or more."),
    later(
        "Then make board = kl.Board(size), and path = greedy_walk(board, (row, col), onward_count)."
    ),
    later(
        "Below the function: sliders = interact(show_walk, size=(4, 12), row=(0, 11), col=(0, 11))."
    ),
)
def own_sliders(sliders: Any) -> str:
    must_slide_a_walk(sliders)
    return tr("Each slider changes the walk. You can put sliders on any function in this way.")


@exercise(
    "onward-count",
    later("the onward count"),
    later("Look at the neighbours of square, not at those of the knight."),
    later("Count the ones that are not in path."),
)
def onward_count(function: Any) -> str:
    for stage in unfinished_walks():
        for move in stage.open_moves:
            scene = Scene(stage.board, stage.squares, outlined=[move])
            count = len(Walk(stage.board, [*stage, move]).open_moves)
            why = tr("That is how many neighbours of the outlined square are not in path.")
            Call(function, stage.board, list(stage), move, scene=scene).must_equal(count, why)
    return tr("It counts right at every stage of a walk.")


@exercise(
    "size-table",
    later("a table with errors"),
    later("For each size, call lengths_on(size) just once, and keep the list that it returns."),
    later("The standard error is np.std(lengths) / np.sqrt(len(lengths)), as in lesson 2."),
    later('After the loop: pd.DataFrame({"size": sizes, "mean": means, "error": errors}).'),
)
def size_table(function: Any) -> str:
    made_up = {5: [8, 20, 14, 22], 8: [30, 44, 38, 52, 21], 6: [10, 30]}
    asked: list[int] = []

    def lengths_on(size: int) -> list[int]:
        asked.append(size)
        return list(made_up[size])

    call = DrawingCall(function, list(made_up), lengths_on)
    _, columns = table_from(call, list(made_up))
    _, means, errors = numbers_under(call, columns, "size", "mean", "error")
    if len(asked) > len(made_up):
        raise call.wrong(
            tr("Call lengths_on once for each size, or the mean and the error are of other walks.")
        )
    for (size, lengths), found_mean, error in zip(made_up.items(), means, errors, strict=True):
        case = tr("lengths_on({size}) gave {lengths}.", size=size, lengths=lengths)
        true_errors = [np.std(lengths, ddof=less) / np.sqrt(len(lengths)) for less in (0, 1)]
        if not are_close(found_mean, mean(lengths), 0.051):
            why = tr(
                "Their mean is {true:g}, and not {found:.4g}.", true=mean(lengths), found=found_mean
            )
            raise call.wrong(f"{case} {why}")
        if not any(are_close(error, true, 0.051) for true in true_errors):
            why = tr(
                "Their standard error is {true:.3g}, and not {found:.3g}.",
                true=true_errors[0],
                found=error,
            )
            raise call.wrong(f"{case} {why}")
    return tr("Each mean now says how far it can be trusted.")


@exercise(
    "two-curves",
    later("two curves"),
    later(
        'One curve is plt.errorbar(table["size"], table["mean"], yerr=table["error"], label=...).'
    ),
    later("Draw the other table in the same way. Then label the axes, and call plt.legend()."),
)
def two_curves(function: Any) -> str:
    import pandas as pd  # slow to load

    sizes = [5, 8, 12]
    rows = ([15, 36, 68], [1.5, 2.5, 4]), ([24, 63, 140], [0.5, 1, 3])
    tables = [
        pd.DataFrame({"size": sizes, "mean": means, "error": errors}) for means, errors in rows
    ]

    def must_have_both(drawn: Drawn) -> None:
        for means, errors in rows:
            must_show_with_errors(drawn, sizes, means, errors)

    def must_name_both(drawn: Drawn) -> None:
        first, second = (names_of(drawn, sizes, means) for means, _ in rows)
        must_have_legend(first, second, RANDOM, GREEDY)

    call = DrawingCall(function, *tables)
    call.must_draw(
        tr("{call} drew nothing. Draw each table with plt.errorbar.", call=call),
        must_have_points,
        must_have_both,
        must_name_both,
        partial(must_be_labelled, x=SIZE, y=MEAN_LENGTH),
    )
    return tr("Where the gap is much wider than the error bars, it is not luck.")


@exercise(
    "tie-break",
    later("your own tie-break"),
    later("tied_moves(position) gives the moves you may choose from. Return one of them."),
    later("You could take the one nearest an edge, or the one farthest from position.path[0]."),
)
def tie_break(rule: Any) -> str:
    departures = []

    def judge(position: Position, choice: Square, call: Call) -> None:
        first = warnsdorff(position)
        if position.onward(choice) > position.onward(first):
            call.scene = Scene(position.board, tuple(position.path), outlined=[choice], onward=True)
            why = tr("{square} has fewer onward moves, so this was not a tie.", square=first)
            raise call.wrong(why)
        departures.append(choice != first)

    for board in BOARDS:
        for start in board.squares[:8]:
            run_rule(rule, board, start, judge)
    if not any(departures):
        raise Wrong(tr("It always takes the first of the tied moves, as the plain rule does."))
    return tr("It is Warnsdorff's rule with your own way of settling ties. Now race it.")


@exercise(
    "bug-hunt",
    later("a bug hunt"),
    later("Print starting_table(8). Does it count each square's neighbours?"),
    later("How many times does the while loop run?"),
)
def bug_hunt(function: Any) -> str:
    for n in 3, 4, 5, 8:
        _must_count_neighbours(Call(function, n), Board(n))
    return tr("One character made all the difference.")


choice(
    "none-seen",
    [
        later("It does happen, once in a very long while. No number of walks could show 'never'."),
        later("A common event would have turned up. How rare it is took a calculation."),
        later("It shows something: if it happened in every tenth walk, we would have seen it."),
    ],
    right=2,
)
predict_choice(
    "onward-prediction",
    later("prediction: which knight gets further"),
    [
        later(
            "Keeping your options open sounds wise, but it saves the hard squares until too late."
        ),
        later("Yes, although it sounds strange."),
    ],
    finding=later(
        "Going to the lowest count wins by far. Every square has to be visited some time, "
        "and a square with few ways in only gets harder to reach."
    ),
)
predict_choice(
    "edges-prediction",
    later("prediction: edges or centre"),
    [later("So the post thought. But only the corners are forced."), later("Yes.")],
    finding=later(
        "Warnsdorff's tours save the centre for last. Lucky tours do not: on average they "
        "reach it a little earlier than the edges."
    ),
)
