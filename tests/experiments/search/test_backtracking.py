import pytest

from knightlib.board import Board
from knightlib.experiments.obstacles import every_walk
from knightlib.experiments.search.backtracking import route
from knightlib.walks import Walk


@pytest.mark.parametrize("board", [Board(1), Board(3), Board(3, 4), Board(3, 5), Board(4)], ids=str)
def test_a_route_is_found_exactly_when_one_exists(board):
    for start in board.squares:
        ends = {walk.squares[-1] for walk in every_walk(board, start) if walk.is_tour}
        for end in board.squares:
            found = route(start, set(board.squares), {end})
            assert (found is not None) == (end in ends)
            if found:
                assert Walk(board, found).is_tour
                assert (found[0], found[-1]) == (start, end)


def test_the_first_squares_are_visited_first():
    ring = set(Board(3).squares) - {(1, 1)}
    for second in (1, 2), (2, 1):
        assert route((0, 0), ring, ring, first={second})[1] == second
