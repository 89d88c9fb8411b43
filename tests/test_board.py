import numpy as np
import pytest

import knightlib as kl
from knightlib.board import ORDERS, as_board, as_order, file_letters, file_number


def test_a_board_can_be_given_three_ways():
    assert as_board(8) == as_board((8, 8)) == as_board(kl.Board(8)) == as_board(np.int64(8))
    assert as_board([3, 4]).squares[:5] == ((0, 0), (0, 1), (0, 2), (0, 3), (1, 0))


@pytest.mark.parametrize("size", [0, -1, 1001, (3, 10**9), 2.5, "8", None, True, (1, 2, 3)])
def test_bad_sizes_are_refused(size):
    with pytest.raises((TypeError, ValueError), match="board"):
        kl.walk(size)


@pytest.mark.parametrize("shape", [(1, 1), (2, 3), (3, 3), (8, 8), (5, 9)])
def test_neighbours_are_the_squares_at_distance_root_five(shape):
    board = kl.Board(*shape)
    for a in board.squares:
        expected = {b for b in board.squares if (a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2 == 5}
        assert set(board.neighbours(a)) == expected


def test_chess_names_count_ranks_from_the_bottom_and_go_on_past_z():
    board = kl.Board(3, 30)
    assert [board.square(name) for name in ("a1", "A3", "aa2")] == [(2, 0), (0, 0), (1, 26)]
    assert all(board.square(board.name(square)) == square for square in board.squares)
    assert all(file_number(file_letters(col)) == col for col in range(1000))


def test_squares_come_back_as_python_ints():
    assert [type(part) for part in kl.Board(8).square(np.array([1, 2]))] == [int, int]


@pytest.mark.parametrize("square", [(8, 0), (0, -1), "i1", "a0", "a9", "", "11", (1.0, 2), 3, (1,)])
def test_bad_squares_are_refused(square):
    with pytest.raises((TypeError, ValueError), match=r"off the 8×8|chess name"):
        kl.Board(8).square(square)


def test_any_permutation_is_an_order_and_nothing_else_is():
    jumps = ORDERS["deitel"]
    assert as_order([list(jump) for jump in reversed(jumps)]) == jumps[::-1]
    for bad in "sideways", jumps[:7], jumps[:7] + jumps[:1], 5, None:
        with pytest.raises(ValueError, match="order must be"):
            as_order(bad)


def test_a_board_with_its_own_moves_is_refused():
    class Torus(kl.Board):
        def neighbours(self, square, order="clockwise"):
            return ()

    class Named(kl.Board):
        title = "mine"

    for use in kl.why_no_tour, kl.walk, kl.start_map, kl.replay:
        with pytest.raises(TypeError, match="Torus has its own neighbours"):
            use(Torus(4))
    assert kl.why_no_tour(Named(4))
