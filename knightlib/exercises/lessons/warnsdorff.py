"""Checks for lesson 4."""

from numbers import Real
from statistics import mean
from typing import Any

from knightlib.board import Board, Square
from knightlib.exercises.calls import Call, Wrong, short
from knightlib.exercises.cases import BOARDS, run_rule, unfinished_walks
from knightlib.exercises.kinds import choice, predict_choice, predict_number
from knightlib.exercises.registry import exercise
from knightlib.position import Position
from knightlib.rules import warnsdorff
from knightlib.scenes import Scene
from knightlib.walks import Walk


def _must_count_neighbours(call: Call, board: Board) -> None:
    try:
        shape_fits = len(call.result) == board.rows and all(
            len([call.result[row][col] for col in range(board.cols)]) == len(call.result[row])
            for row in range(board.rows)
        )
    except (TypeError, LookupError):
        shape_fits = False
    if not shape_fits:
        raise call.wrong(f"It should be a list of {board.rows} rows of {board.cols} numbers.")
    for row, col in board.squares:
        found, count = call.result[row][col], len(board.neighbours((row, col)))
        if not isinstance(found, Real) or found != count:
            call.scene = Scene(board, [(row, col)])
            raise call.wrong(f"Entry [{row}][{col}] should be {count}, not {short(found)}.")


@exercise(
    "own-rule",
    "Random walks leave the corners and edges behind. Could your rule go there on purpose?",
    "The move with the lowest score is taken, so give the squares that you want a low one.",
    "One score is the distance to the nearest edge. Another is the number of neighbours.",
)
def own_rule(rule: Any) -> str:
    for board in BOARDS:
        run_rule(rule, board, (0, 0), lambda *_: None)
    board = Board(8)
    reached = mean(run_rule(rule, board, start, lambda *_: None) for start in board.squares * 2)
    if reached < 45:
        raise Wrong(
            f"It is legal, but over all the starts of 8×8 it averages {reached:.1f} squares. "
            "Aim for 45 or more. Is your score one number, and lowest for the squares you want?"
        )
    return f"Over all the starts of 8×8 it averages {reached:.1f} squares."


@exercise(
    "onward-count",
    "Look at the neighbours of square, not at those of the knight.",
    "Count the ones that are not in path.",
)
def onward_count(function: Any) -> str:
    for walk in unfinished_walks():
        for move in walk.open_moves:
            scene = Scene(walk.board, walk.squares, outlined=[move])
            count = len(Walk(walk.board, [*walk, move]).open_moves)
            Call(function, walk.board, list(walk), move, scene=scene).must_equal(count)
    return "It counts right at every stage of a walk."


@exercise(
    "tie-break",
    "tied_moves(position) gives the moves you may choose from. Return one of them.",
    "You could take the one nearest an edge, or the one farthest from position.path[0].",
)
def tie_break(rule: Any) -> str:
    departures = []

    def judge(position: Position, choice: Square, call: Call) -> None:
        first = warnsdorff(position)
        if position.onward(choice) > position.onward(first):
            call.scene = Scene(position.board, tuple(position.path), outlined=[choice], onward=True)
            raise call.wrong(f"{first} has fewer onward moves, so this was not a tie.")
        departures.append(choice != first)

    for board in BOARDS:
        for start in board.squares[:8]:
            run_rule(rule, board, start, judge)
    if not any(departures):
        raise Wrong("It always takes the first of the tied moves, as the plain rule does.")
    return "It is Warnsdorff's rule with your own way of settling ties. Now race it."


@exercise(
    "bug-hunt",
    "Print starting_table(8). Does it count each square's neighbours?",
    "How many times does the while loop run?",
)
def bug_hunt(function: Any) -> str:
    for n in 3, 4, 5, 8:
        _must_count_neighbours(Call(function, n), Board(n))
    return "One character made all the difference."


choice(
    "none-seen",
    [
        "It does happen, once in a very long while. No number of walks could show 'never'.",
        "A common event would have turned up. How rare it is took a calculation.",
        "It shows something: if it happened in every tenth walk, we would have seen it.",
    ],
    right=2,
)
predict_number(
    "missed-prediction",
    {
        0.99: "That looks like a share. Multiply it by 100 to compare.",
        40: "That is more like a central square, where many jumps lead.",
        60: "That would be so if all squares were alike, but some have more ways in than others.",
        100: "You were right that a corner is hard to reach.",
    },
    finding="About 70 do. Corners are missed most, then edges. A central square has eight "
    "neighbours, and a corner has only two.",
)
predict_choice(
    "onward-prediction",
    [
        "Keeping your options open sounds wise, but it saves the hard squares until too late.",
        "Yes, odd as it sounds.",
    ],
    finding="Going to the lowest count wins by far. Every square has to be visited some time, "
    "and a square with few ways in only gets harder to reach.",
)
predict_choice(
    "edges-prediction",
    ["So the post thought. But only the corners are forced.", "Yes."],
    finding="Warnsdorff's tours save the centre for last. Lucky tours do not: on average they "
    "reach it a little earlier than the edges.",
)
