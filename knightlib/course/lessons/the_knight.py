"""Checks for lesson 1."""

from collections.abc import Iterator
from typing import Any

from knightlib.board import JUMPS, Board, Square, is_jump
from knightlib.course.checks.calls import SWAPPED, Call, Wrong, as_squares, transposed
from knightlib.course.checks.kinds import predict_number
from knightlib.course.checks.registry import exercise
from knightlib.rules import roth
from knightlib.scenes import Mark, Scene
from knightlib.support.translation import later, tr
from knightlib.walks import walk


@exercise(
    "knight-moves",
    later("moves from b1"),
    later("Find b1 on the board above, and read its row on the left and its column on top."),
    later("b1 is (7, 1). Go two rows up and one column sideways, or one row up and two sideways."),
)
def knight_moves(answer: Any) -> str:
    board, given = Board(8), as_squares(answer)
    knight = board.square("b1")
    marks = {square: Mark("?") for square in given if square in board} | {knight: Mark("♞")}
    scene = Scene(board, status=tr("Your squares are marked ?"), marks=marks)
    if given and transposed(given) <= set(board.neighbours(knight)):
        raise Wrong(tr(SWAPPED), scene)
    for square in given:
        if square not in board:
            why = tr("{square} is off the board: rows and columns run from 0 to 7.", square=square)
            raise Wrong(why, scene)
        if square not in board.neighbours(knight):
            why = tr(
                "{square} is {name}, which is not a move from b1.",
                square=square,
                name=board.name(square),
            )
            raise Wrong(why, scene)
    if set(given) != set(board.neighbours(knight)):
        raise Wrong(tr("Those are legal, but the knight has more moves than that."), scene)
    return tr("Near the edge, most of the eight jumps fall off the board.")


@exercise(
    "legal-move",
    later("is it a knight's move?"),
    later("Work out how far apart the rows are, and how far apart the columns are."),
    later("abs(a[0] - b[0]) is the distance between the rows, whichever is larger."),
    later("One distance must be 1 and the other 2, either way round."),
)
def legal_move(is_knight_move: Any) -> str:
    for board in Board(3), Board(4), Board(10):
        for a in (*board.squares[:3], *board.squares[3:][-16:]):
            for b in board.squares:
                legal = b in board.neighbours(a)
                scene = Scene(board, marks={b: Mark("b"), a: Mark("a" if a != b else "a, b")})
                if legal:
                    why = tr("A knight can jump from a to b.")
                else:
                    why = tr("That is no knight's move.")
                Call(is_knight_move, a, b, scene=scene).must_be(legal, why)
    return tr("It agrees with the rules of chess on small boards and large ones.")


def _paths() -> Iterator[tuple[list[Square], int, str]]:
    """Lists of squares, each with what keeps it from being a tour ("" if nothing does)."""
    yield [(0, 0), (1, 2)], 3, tr("It visits only 2 of the 9 squares.")
    yield list(Board(2).squares), 2, tr("Its squares are not a knight's move apart.")
    yield [(0, 0), (1, 2)] * 2, 2, tr("It repeats squares and leaves the board.")
    for n in 5, 6, 8:
        tour = list(walk(n, rule=roth))
        for path, fault in (tour, ""), *_fakes(tour, Board(n)):
            yield path, n, fault
            yield path[::-1], n, fault
        yield tour, n + 1, tr("It is a tour of {size}×{size}, and this board is larger.", size=n)
        yield tour, n - 1, tr("It is a tour of {size}×{size}, and this board is smaller.", size=n)
    starts = (walk(6, start, rule=roth) for start in Board(6).squares)
    loop = list(next(closed for closed in starts if closed.is_closed))
    yield loop, 6, ""
    yield [*loop, loop[0]], 6, tr("It visits {square} twice.", square=loop[0])
    yield [(0, 0)], 1, ""  # last, since failing on it says little about the cause


def _fakes(tour: list[Square], board: Board) -> Iterator[tuple[list[Square], str]]:
    """Copies of a tour with just one thing wrong, and what that is."""
    yield tour[:-1], tr("One square is left out.")
    fault = tr(
        "It visits {repeated} twice and misses {missed}.", repeated=tour[-3], missed=tour[-1]
    )
    yield [*tour[:-1], tour[-3]], fault
    yield [*tour, tour[-2]], tr("It visits {square} twice.", square=tour[-2])
    for cut in range(1, len(tour)):
        for head, tail in (tour[:cut], tour[cut:][::-1]), (tour[cut:], tour[:cut]):
            if not is_jump(head[-1], tail[0]):
                fault = tr(
                    "From {square} to {landing} is not a knight's move.",
                    square=head[-1],
                    landing=tail[0],
                )
                yield head + tail, fault
    for down, right in (1, 0), (0, 1), (-1, 0), (0, -1):
        moved = [(row + down, col + right) for row, col in tour]
        yield moved, _off_the_board(moved, board)
    for path in _with_one_square_off(board):
        yield path, _off_the_board(path, board)


def _off_the_board(path: list[Square], board: Board) -> str:
    outside = next(square for square in path if square not in board)
    return tr("{square} is off the board.", square=outside)


def _with_one_square_off(board: Board) -> Iterator[list[Square]]:
    """Tours whose start is swapped for a square off the board, past each edge in turn."""
    last = board.rows - 1
    for start in (0, 2), (2, 0), (last, 2), (2, last), (0, 0), (last, last), (2, 2):
        tour = walk(board, start, rule=roth)
        for down, right in JUMPS if tour.is_tour else ():
            if (outside := (tour[1][0] + down, tour[1][1] + right)) not in board:
                yield [outside, *tour[1:]]


@exercise(
    "tour-checker",
    later("a tour checker"),
    later("Test one condition at a time, and return False as soon as one fails."),
    later("If path has n * n squares and every square of the board is in it, none comes twice."),
    later("For i in range(len(path) - 1), ask is_knight_move(path[i], path[i + 1])."),
)
def tour_checker(is_tour: Any) -> str:
    for path, n, fault in _paths():
        board = Board(n)
        steps = {square: Mark(str(i)) for i, square in enumerate(path, 1) if square in board}
        scene = Scene(board, status=tr("The path, numbered by step"), marks=steps)
        Call(is_tour, path, n, scene=scene).must_be(
            not fault, fault or tr("That path is a tour, so one of your tests is too strict.")
        )
    return tr("It accepted every real tour, and caught every fake that we tried.")


predict_number(
    "by-hand-guess",
    later("prediction: your first try"),
    {
        20: later("The knight has so many moves at first that it rarely gets stuck that soon."),
        55: later("The first half goes easily, and then there are fewer and fewer choices."),
        64: later("The last few squares are by far the hardest, and it takes a plan to get them."),
    },
    finding=later(
        "The squares left over tend to be scattered, with few jumps between them. "
        "Remember your result: in lesson 2 you will see what pure luck manages."
    ),
)
