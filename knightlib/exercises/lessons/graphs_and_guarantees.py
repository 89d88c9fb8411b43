"""Checks for lesson 7."""

from functools import partial
from itertools import pairwise
from typing import Any

from knightlib.board import Board, Square
from knightlib.exercises.calls import Call, Wrong, as_squares, as_walk, short
from knightlib.exercises.cases import BOARDS, must_be_tour, unfinished_walks
from knightlib.exercises.kinds import choice, predict_choice
from knightlib.exercises.registry import exercise
from knightlib.scenes import Scene
from knightlib.walks import Walk

# The lesson draws this walk on 5×5, and asks for one repair of it.
STUCK = [(0, 0), (2, 1), (3, 3), (1, 2), (2, 4), (0, 3), (2, 2), (1, 0), (0, 2), (1, 4)]


def _graph(board: Board) -> dict[Square, list[Square]]:
    return {square: list(board.neighbours(square)) for square in board.squares}


@exercise(
    "count-edges",
    "Add up the lengths of all the lists in graph.values().",
    "That counts every edge from both of its ends.",
)
def count_edges(function: Any) -> str:
    for board in Board(2, 3), *BOARDS:
        graph = _graph(board)
        edges = {frozenset((a, b)) for a in graph for b in graph[a]}
        Call(function, graph).must_equal(len(edges), f"The {board} board has that many.")
    return "Every edge has two ends, so the ends always add up to an even number."


@exercise(
    "untangled-tour",
    "Trace the untangled picture with a finger, and touch every dot once.",
    "Start at a1. Go round one loop before you cross over to the other.",
)
def untangled_tour(answer: Any) -> str:
    must_be_tour(answer, Board(3, 4))
    return "A Hamiltonian path in the graph is a tour on the board."


@exercise(
    "backtracking",
    "path and untried must always be equally long, so each gap changes both of them.",
    "Forward: move = untried[-1].pop() takes a move out, so that it is never tried again.",
    "Ask moves_to_try(graph, path) for the new list only after the move is in path.",
)
def backtracking(function: Any) -> str:
    # The last case allows fewer moves, to see that the search really asks which to try.
    for board, start, longest in (
        (Board(2, 3), (0, 0), 6),
        (Board(3), (1, 1), 9),
        (Board(3), (0, 0), 9),
        (Board(3, 4), (0, 0), 12),
        (Board(3, 4), (0, 3), 12),
        (Board(3, 4), (1, 1), 12),
        (Board(4), (1, 1), 4),
    ):

        def moves_to_try(graph: Any, path: Any, longest: int = longest) -> list[Square]:
            moves = [square for square in graph[path[-1]] if square not in path]
            return moves if len(path) < longest else []

        graph = _graph(board)
        call = Call(function, graph, start, moves_to_try)
        with call.blamed():
            _must_backtrack(call, board, start, partial(moves_to_try, graph))
    return "It tries every path once, and stops at a tour or when there is nothing left."


def _must_backtrack(call: Call, board: Board, start: Square, allowed: Any) -> None:
    if not isinstance(call.result, list) or not call.result:
        raise call.wrong("It should return the history, which is a list of paths.")
    history = [as_squares(path) for path in call.result]
    if history[0] != [start]:
        raise call.wrong(f"The history should begin with {[start]}.")
    tried: set[tuple[Square, ...]] = {(start,)}
    for before, after in pairwise(history):
        if len(before) in (0, board.area):
            raise call.wrong("It should stop at a tour, or once it has retreated past the start.")
        untried = [move for move in allowed(before) if (*before, move) not in tried]
        if after not in ([[*before, move] for move in untried] or [before[:-1]]):
            change = f"From {short(before)} it went to {short(after)}."
            should = (
                f"It had yet to try {untried[0]}."
                if untried
                else "moves_to_try had no more to offer."
            )
            raise Wrong(f"{change} {should}", Scene(board, before))
        tried.add(tuple(after))
    if 0 < len(history[-1]) < board.area:
        raise Wrong("It stopped here, before it had tried everything.", Scene(board, history[-1]))


@exercise(
    "cut-off",
    "Look at each square of the graph that is not in path.",
    "It is cut off if all its neighbours are in path, and none of them is path[-1].",
)
def cut_off(function: Any) -> str:
    for walk in unfinished_walks():
        board, behind = walk.board, set(walk.squares[:-1])
        graph = _graph(board)
        lost = {s for s in graph if s not in walk.squares and behind.issuperset(graph[s])}
        call = Call(function, graph, list(walk), scene=Scene(board, walk.squares))
        if near := set(call.squares()) & set(walk.open_moves):
            raise call.wrong(f"{min(near)} is not cut off: the knight can jump to it now.")
        call.must_list(lost)
    return "One such square dooms the path, however many moves it has left."


@exercise(
    "euler-repair",
    "Which squares of the path are a knight's move from its last square? Pick an early one.",
    "Keep the path up to and including that square. Then add the rest, backwards.",
)
def euler_repair(answer: Any) -> str:
    board = Board(5)
    stuck, walk = Walk(board, STUCK), as_walk(board, as_squares(answer, board))
    if set(walk) != set(stuck) or walk.squares[0] != stuck.squares[0]:
        raise Wrong("A repair keeps the start, and visits just the same squares.", walk.scene())
    if not walk.open_moves:
        raise Wrong("It is legal, but the knight is still stuck.", walk.scene())
    return "The same squares in another order, and the knight can move again."


choice(
    "mirror-start",
    [
        "Flip the mirror image's tour, and it starts on the first square.",
        "A failed rule never shows that. What could you do with the tour that it did find?",
        "The failure tells us nothing, but the other tour does. What if you flipped it?",
    ],
    right=1,
)
predict_choice(
    "speed-prediction",
    [
        "An order only decides which branch comes first. With no tour, all of them must be tried.",
        "Yes.",
        "Pruning does. But with no tour every branch must be tried, in whatever order.",
    ],
    finding="Look at 4×4, where only pruning saves anything. Where there is a tour, as in the "
    "first two lines, a good order leads almost straight to it.",
)
predict_choice(
    "closed-prediction",
    [
        "6×6 has 18 squares of each colour, and that suits a loop.",
        "One odd side does no harm: 5×6 has 15 squares of each colour.",
        "Yes.",
    ],
    finding="A loop alternates all the way round, so it needs as many light squares as dark. "
    "Allen Schwenk proved in 1991 that a rectangle has a closed tour unless both sides are odd, "
    "or its shorter side is 1, 2 or 4, or it is 3×4, 3×6 or 3×8.",
)
