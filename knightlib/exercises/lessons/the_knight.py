"""Checks for lesson 1."""

from collections.abc import Iterator
from typing import Any

from knightlib.board import Board, Square
from knightlib.exercises.exercise import Call, Wrong, as_squares, exercise
from knightlib.rules import roth
from knightlib.scenes import Mark, Scene
from knightlib.walks import walk


@exercise(
    "knight-moves",
    "Find b1 on the picture above, and read its row on the left and its column on top.",
    "b1 is (7, 1). Go two rows up and one column sideways, or one row up and two sideways.",
)
def knight_moves(answer: Any) -> str:
    board, given = Board(8), as_squares(answer)
    knight = board.square("b1")
    marks = {square: Mark("?") for square in given if square in board} | {knight: Mark("♞")}
    scene = Scene(board, status="Your squares are marked ?", marks=marks)
    for square in given:
        if square not in board:
            raise Wrong(f"{square} is off the board: rows and columns run from 0 to 7.", scene)
        if square not in board.neighbours(knight):
            raise Wrong(f"{square} is {board.name(square)}, which is not a move from b1.", scene)
    if set(given) != set(board.neighbours(knight)):
        raise Wrong("Those are legal, but the knight has more moves than that.", scene)
    return "Near the edge, most of the eight jumps fall off the board."


@exercise(
    "legal-move",
    "Work out how far apart the rows are, and how far apart the columns are.",
    "abs(a[0] - b[0]) is the distance between the rows, whichever is larger.",
    "One distance must be 1 and the other 2, either way round.",
)
def legal_move(is_knight_move: Any) -> str:
    for board in Board(3), Board(4), Board(10):
        for a in board.squares[-30:]:
            for b in board.squares:
                legal = b in board.neighbours(a)
                scene = Scene(board, marks={b: Mark("b"), a: Mark("a" if a != b else "a, b")})
                why = f"a knight {'can' if legal else 'cannot'} jump from a to b"
                Call(is_knight_move, a, b, scene=scene).must_be(legal, why)
    return "It agrees with the rules of chess on small boards and large ones."


def _paths() -> Iterator[tuple[list[Square], int, str]]:
    """Lists of squares, each with what keeps it from being a tour ("" if nothing does)."""
    yield [(0, 0), (1, 2)], 3, "it visits only 2 of the 9 squares"
    yield list(Board(2).squares), 2, "its steps are not knight's moves"
    yield [(0, 0), (1, 2)] * 2, 2, "it repeats squares and leaves the board"
    for n in 5, 6, 8:
        tour = list(walk(n, rule=roth).squares)
        yield tour, n, ""
        yield tour[::-1], n, ""
        yield tour[:-1], n, "one square is left out"
        yield [*tour[:-1], tour[-3]], n, f"it visits {tour[-3]} twice and misses {tour[-1]}"
        yield [*tour, tour[-2]], n, f"it visits {tour[-2]} twice"
        if tour[0] not in Board(n).neighbours(tour[-1]):
            yield [*tour[1:], tour[0]], n, "its last step is not a knight's move"
            yield [tour[-1], *tour[:-1]], n, "its first step is not a knight's move"
            yield tour[9:] + tour[:9], n, "a step in the middle is not a knight's move"
        for down, right in (1, 0), (0, 1), (-1, 0), (0, -1):
            moved = [(row + down, col + right) for row, col in tour]
            outside = next(square for square in moved if square not in Board(n))
            yield moved, n, f"{outside} is off the board"
    yield [(0, 0)], 1, ""  # last, since failing on it says little about the cause


@exercise(
    "tour-checker",
    "Test one condition at a time, and return False as soon as one fails.",
    "set(path) drops repeats, so compare len(set(path)) with len(path) and with n * n.",
    "For i in range(len(path) - 1), ask is_knight_move(path[i], path[i + 1]).",
)
def tour_checker(is_tour: Any) -> str:
    for path, n, fault in _paths():
        board = Board(n)
        steps = {square: Mark(str(i)) for i, square in enumerate(path, 1) if square in board}
        scene = Scene(board, status="The path, numbered by step", marks=steps)
        Call(is_tour, path, n, scene=scene).must_be(
            not fault, fault or "this is a tour, which need not end a jump from its start"
        )
    return "It accepts real tours and catches every kind of fake."


EXERCISES = [knight_moves, legal_move, tour_checker]
