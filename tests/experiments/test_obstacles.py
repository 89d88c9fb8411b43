from itertools import product

import pytest

from knightlib.board import Board
from knightlib.experiments.obstacles import every_walk, most_squares, why_no_tour


@pytest.mark.parametrize(
    ("board", "start", "kind", "words"),
    [
        (3, (0, 0), "cut off", "8 of the 9"),
        ((2, 9), (0, 0), "cut off", "5 of the 18"),
        (7, "a2", "colour count", "has only 24"),
        ((4, 9), (1, 3), "four-wide board", "inner row"),
        ((9, 4), (3, 2), "four-wide board", "inner column"),
        (4, (0, 0), "exhaustive search", "every walk"),
        ((3, 7), (1, 3), "exhaustive search", "every walk"),
        ((3, 8), (1, 2), "exhaustive search", "every walk"),
    ],
)
def test_each_obstacle_gives_its_own_reason(board, start, kind, words):
    obstacle = why_no_tour(board, start)
    assert obstacle.kind == kind
    assert words in str(obstacle)


@pytest.mark.parametrize(
    ("board", "words"),
    [
        (1, "corner"),
        ((10, 2), "corner"),
        (7, "49 is odd"),
        ((3, 4), "four-wide"),
        ((4, 100), "four-wide"),
        ((6, 3), "too short"),
        ((3, 8), "too short"),
    ],
)
def test_boards_without_a_closed_tour(board, words):
    obstacle = why_no_tour(board, closed=True)
    assert obstacle.kind == "Schwenk's theorem"
    assert words in obstacle.reason


@pytest.mark.parametrize("board", [(3, 10), (6, 5), 8, 1000])
def test_boards_with_a_closed_tour(board):
    assert why_no_tour(board, (1, 2), closed=True) is None


def test_a_start_off_the_board_is_refused_for_closed_tours_too():
    with pytest.raises(ValueError, match="off the 8×8 board"):
        why_no_tour(8, (8, 0), closed=True)


@pytest.mark.parametrize("sides", [*product((1, 2, 3), range(1, 6)), (4, 3), (4, 4)])
def test_obstacles_agree_with_trying_every_walk(sides):
    board = Board(*sides)
    for start in board.squares:
        longest = max(map(len, every_walk(board, start)))
        assert (why_no_tour(board, start) is None) == (longest == board.area)
        assert longest <= most_squares(board, start) <= board.area


def test_every_walk_states_its_limit():
    with pytest.raises(ValueError, match="24 squares"):
        every_walk(5)
