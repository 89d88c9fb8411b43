"""Checks for lesson 2."""

from collections import Counter
from math import sqrt
from typing import Any

from knightlib.board import Board
from knightlib.exercises.cases import BOARDS, must_match, unfinished_walks
from knightlib.exercises.exercise import Call, Wrong, as_walk, exercise
from knightlib.scenes import Scene, walk_scene
from knightlib.walks import Walk


@exercise(
    "open-moves",
    "The knight stands on path[-1].",
    "board.neighbours(square) gives the jumps that stay on the board.",
    "Start a new, empty list. Append each neighbour that is not in path, and return the list.",
)
def open_moves(function: Any) -> str:
    for walk in unfinished_walks():
        call = Call(function, walk.board, list(walk), scene=Scene(walk.board, walk.squares))
        must_match(call.squares(), set(walk.open_moves), call.wrong)
    return "It finds the open moves at every stage of a walk, and none at a dead end."


@exercise(
    "random-walk",
    "Begin with path = [start], and repeat for as long as there are open moves.",
    "random.choice(moves) picks one item of a list. Append it to the path.",
    "Work out the open moves again after every jump, or the loop never ends.",
)
def random_walk(function: Any) -> str:
    def walk_from(board: Board, start: tuple[int, int]) -> Walk:
        call = Call(function, board, start)
        walk = as_walk(board, call.squares())
        call.scene = walk_scene(walk)
        if walk.squares[0] != start:
            raise call.wrong(f"the path should begin with {start}")
        if walk.open_moves:
            raise call.wrong("the knight could still move")
        return walk

    walk_from(Board(3), (1, 1))
    for board in BOARDS:
        walk_from(board, (0, 1))

    board, picks = Board(5), Counter[tuple[int, int]]()
    for _ in range(200):
        path = walk_from(board, (2, 2)).squares
        for step in range(1, len(path)):
            moves = [s for s in board.neighbours(path[step - 1]) if s not in path[:step]]
            picks[len(moves), moves.index(path[step])] += 1
    for k in 2, 3, 8:
        counts = [picks[k, place] for place in range(k)]
        # A fair walk strays this far (Hoeffding's bound), or never once takes some move, less
        # than once in 10^9 checks.
        stray = max(abs(count - sum(counts) / k) for count in counts)
        if stray > 3.6 * sqrt(sum(counts)) or 0 in counts:
            raise Wrong(
                f"The walks are legal, but not fair. Whenever the knight had {k} moves, it took "
                f"them {counts} times. Each should be about as common as the others."
            )
    return "The walks are legal, end only at a dead end, and pick fairly."


@exercise(
    "share-reaching",
    "Count the lengths that are quota or more. A walk of exactly quota squares counts.",
    "Divide that count by len(lengths).",
)
def share_reaching(function: Any) -> str:
    for lengths, quota, hits in (
        ([10, 30], 20, 1),
        ([20], 20, 1),
        ([8, 9], 50, 0),
        ([40, 12, 55, 40, 39], 40, 3),
    ):
        why = f"{hits} of {len(lengths)} got that far"
        Call(function, lengths, quota).must_equal(hits / len(lengths), why)
    return "That share is an estimate of the chance that one walk reaches the quota."


@exercise(
    "quota-loop",
    "Each call of walk_length() is one attempt. Call it once per trip round the loop.",
    "The attempt that succeeds counts too, so the answer is never 0.",
)
def quota_loop(function: Any) -> str:
    for lengths, quota in ([50], 40), ([40], 40), ([10, 45], 40), ([30, 49, 8, 20, 50], 50):
        to_come = list(lengths)

        def walk_length(to_come: list[int] = to_come) -> int:
            return to_come.pop(0) if to_come else 64

        why = f"walk_length() gave {', then '.join(map(str, lengths))}"
        Call(function, quota, walk_length).must_equal(len(lengths), why)
    return "That is the outer loop of the dice program."


EXERCISES = [open_moves, random_walk, quota_loop, share_reaching]
