"""Checks for lesson 3."""

from typing import Any

from knightlib.exercises.calls import Call
from knightlib.exercises.cases import unfinished_walks
from knightlib.exercises.kinds import choice, predict_number
from knightlib.exercises.registry import exercise
from knightlib.experiments.aborts import miss_chance, patience_for
from knightlib.scenes import Scene


@exercise(
    "gave-up",
    "Only the last square matters: look at board.neighbours(path[-1]).",
    "It gave up early if at least one of those is not in path.",
)
def gave_up(function: Any) -> str:
    for walk in unfinished_walks():
        moves = walk.open_moves
        why = f"{moves[0]} was still open." if moves else "The knight was really stuck."
        scene = Scene(walk.board, walk.squares)
        Call(function, walk.board, list(walk), scene=scene).must_be(bool(moves), why)
    return "You can see what the dice cannot: whether a move was still open."


@exercise(
    "all-miss",
    "One roll hits with chance k / area. What is the chance that it misses?",
    "Rolls do not affect each other, so their chances multiply. In Python a power is **.",
)
def all_miss(function: Any) -> str:
    for k, side, patience in (1, 2, 1), (1, 2, 2), (3, 4, 2), (2, 8, 10), (1, 8, 1000), (8, 20, 99):
        why = f"One roll hits {k} times in {side**2}, and misses the other {side**2 - k}."
        chance = miss_chance(k, board=side, patience=patience)
        Call(function, k, side**2, patience).must_equal(chance, why)
    return "That is the exact chance of giving up at one position."


@exercise(
    "whole-walk",
    "It is easier to find the chance of getting through every position.",
    "Multiply together 1 - risk for each position. Giving up is whatever chance is left.",
)
def whole_walk(function: Any) -> str:
    for risks, chance, why in (
        ([0.25], 0.25, "There is only one position."),
        ([0.5, 0.5], 0.75, "Half the walks fail at the first position, and half the rest next."),
        ([1.0, 0.3], 1.0, "The first position always fails."),
        ([0.1, 0.2, 0.5], 0.64, "The share that gets through all three is 0.36."),
        (
            [0.0, 1e-5, 1e-5, 0.0, 1e-5],
            1 - (1 - 1e-5) ** 3,
            "Small risks must not be rounded away.",
        ),
    ):
        Call(function, risks).must_equal(chance, why)
    return "Risks almost add when they are small, but their total can never pass 1."


@exercise(
    "patience-needed",
    "Start at patience 1, and add 1 while the chance of missing is still above the risk.",
    "The chance is all_miss(1, area, patience).",
)
def patience_needed(function: Any) -> str:
    for risk, side in (0.8, 2), (0.5, 2), (0.1, 3), (0.001, 8), (0.015, 20):
        Call(function, risk, side**2).must_equal(patience_for(risk, board=side))
    Call(function, 0.75, 4).must_equal(1, "A chance of exactly the risk is allowed.")
    return "Each further factor of ten in safety costs the same number of extra rolls."


choice(
    "one-roll",
    [
        "That is the chance of each move once there has been a hit. Most rolls miss.",
        "The dice do not choose among the eight jumps. They name any square of the board.",
        "The dice name each of the 64 squares equally often, and two of those are hits.",
    ],
    right=3,
)
predict_number(
    "claim-prediction",
    {
        0: "You were right to doubt the claim.",
        0.99: "That looks like a share. If you meant 15 in 1,000, you trusted the claim.",
        9: "You were right to doubt the claim, and could have gone further.",
        30: "That is what the claim says, if it is about walks. It never says 15 in 1,000 of what.",
        1000: "That could follow if the claim were about moves, since each walk has dozens.",
    },
    finding="None gave up, where the claim expects 15 or more. So the claim is too high. But a "
    "count of 0 does not show that it never happens, only that it is rare.",
)
