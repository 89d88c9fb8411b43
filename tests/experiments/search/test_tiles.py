from itertools import product

import pytest

from knightlib.board import Board
from knightlib.experiments.search.tiles import cut_up, number


@pytest.mark.parametrize("sides", [(3, 29), (30, 3), (4, 22), (23, 4), (5, 27), (25, 31)])
def test_the_core_and_the_detours_cover_each_square_once(sides):
    board = Board(*sides)
    for start in board.squares[::7]:
        rows, cols, tiles = cut_up(board, start)
        assert start in product(rows, cols)
        assert start not in [tile.hook for tile in tiles]
        covered = [number(board, square) for square in product(rows, cols)]
        for tile in tiles:
            covered += tile.detour(board)[1:-1]
        assert sorted(covered) == list(range(board.area))


@pytest.mark.parametrize("width", [3, 4, 5])
def test_long_boards_only_repeat_the_cores_of_boards_up_to_30(width):
    """This is why the sweep of sides up to 30 speaks for every larger board as well."""

    def cores(lengths):
        found = set()
        for length in lengths:
            for col in range(length):
                _, cols, _ = cut_up(Board(width, length), (0, col))
                found.add((len(cols), col - cols.start, cols.start > 0, cols.stop < length))
        return found

    assert cores(range(31, 61)) <= cores(range(width, 31))
