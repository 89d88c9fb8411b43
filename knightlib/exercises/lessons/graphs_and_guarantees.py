"""Checks for lesson 7."""

from typing import Any

from knightlib.board import Board
from knightlib.exercises.calls import Call, Wrong, as_squares, as_walk
from knightlib.exercises.cases import BOARDS, must_be_tour, unfinished_walks
from knightlib.exercises.registry import exercise
from knightlib.scenes import Scene, walk_scene
from knightlib.walks import Walk

# The lesson draws this walk on 5×5, and asks for one repair of it.
STUCK = [(0, 0), (2, 1), (3, 3), (1, 2), (2, 4), (0, 3), (2, 2), (1, 0), (0, 2), (1, 4)]


@exercise(
    "count-edges",
    "Add up the lengths of all the lists in graph.values().",
    "That counts every edge from both of its ends.",
)
def count_edges(function: Any) -> str:
    for board in Board(2, 3), *BOARDS:
        graph = {square: list(board.neighbours(square)) for square in board.squares}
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
    "cut-off",
    "Look at each square of the graph that is not in path.",
    "It is cut off if all its neighbours are in path, and none of them is path[-1].",
)
def cut_off(function: Any) -> str:
    for walk in unfinished_walks():
        board, behind = walk.board, set(walk.squares[:-1])
        graph = {square: list(board.neighbours(square)) for square in board.squares}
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
        raise Wrong("A repair keeps the start, and visits just the same squares.", walk_scene(walk))
    if not walk.open_moves:
        raise Wrong("It is legal, but the knight is still stuck.", walk_scene(walk))
    return "The same squares in another order, and the knight can move again."
