from itertools import product

import pytest

from knightlib.board import Board
from knightlib.experiments.obstacles import NoTour, why_no_tour
from knightlib.experiments.search.finding import find_tour


def check(board, start, closed=False):
    """Either a tour as asked, which Walk has checked move by move, or the known reason."""
    if obstacle := why_no_tour(board, start, closed=closed):
        with pytest.raises(NoTour) as caught:
            find_tour(board, start, closed=closed)
        assert (caught.value.kind, str(caught.value)) == (obstacle.kind, obstacle.reason)
        return False
    tour = find_tour(board, start, closed=closed)
    assert (tour.board, tour.squares[0]) == (board, start)
    assert tour.is_closed if closed else tour.is_tour
    return True


@pytest.mark.parametrize(
    ("sides", "working"), [((6, 6), 36), ((5, 6), 30), ((4, 6), 12), ((7, 3), 10), ((8, 6), 48)]
)
def test_the_number_of_working_starts(sides, working):
    board = Board(*sides)
    assert sum(check(board, start) for start in board.squares) == working


def test_chess_names_on_odd_boards():
    assert find_tour(5, "a3").is_tour
    with pytest.raises(NoTour, match="changes colour"):
        find_tour(7, "a2")


def test_six_by_six_has_a_closed_tour():
    assert find_tour(6, closed=True).is_closed


def test_one_square_has_a_tour_but_no_closed_one():
    assert find_tour(1).is_tour
    with pytest.raises(NoTour, match="Schwenk"):
        find_tour(1, closed=True)


@pytest.mark.parametrize("side", [41, 52, 59, 60, 66, 74, 76])
def test_corner_tours_that_greedy_programs_miss(side):
    for corner in product((0, side - 1), repeat=2):
        assert check(Board(side), corner)


@pytest.mark.parametrize(
    "sides", [*product(range(1, 8), repeat=2), (3, 8), (3, 19), (18, 3), (4, 13), (14, 4), (19, 5)]
)
def test_every_start_of_small_and_narrow_boards(sides):
    board = Board(*sides)
    for start, closed in product(board.squares, (False, True)):
        check(board, start, closed)


@pytest.mark.parametrize("sides", [(3, 1000), (999, 3), (4, 1000), (1000, 4), (5, 999), (201, 99)])
def test_long_boards(sides):
    board = Board(*sides)
    assert check(board, (0, board.cols // 4 * 2) if board.rows < 6 else (board.rows // 4 * 2, 0))


@pytest.mark.exhaustive
def test_the_largest_board():
    assert check(Board(1000), (617, 44), closed=True)


def test_the_same_call_gives_the_same_tour():
    assert find_tour(21, (7, 9)) == find_tour(21, (7, 9))


@pytest.mark.parametrize(("board", "start"), [(1001, (0, 0)), (0, (0, 0)), (8, (8, 8))])
def test_a_refusal_does_not_claim_that_there_is_no_tour(board, start):
    with pytest.raises(ValueError) as caught:
        find_tour(board, start)
    assert not isinstance(caught.value, NoTour)


@pytest.mark.exhaustive
@pytest.mark.parametrize("rows", range(1, 31))
def test_every_start_of_every_board_up_to_30(rows):
    for cols in range(1, 31):
        board = Board(rows, cols)
        for start in board.squares:
            # Asking for a closed tour checks the open one too: where both exist they are the same.
            check(board, start, closed=True) or check(board, start)


@pytest.mark.exhaustive
@pytest.mark.parametrize("side", [*range(31, 131), *range(995, 1001)])
def test_large_squares(side):
    assert check(Board(side), (side // 3, side // 3), closed=side % 2 == 0)
