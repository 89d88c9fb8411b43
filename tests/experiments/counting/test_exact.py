from math import prod

import pytest

from knightlib.board import Board
from knightlib.experiments.counting.exact import count_tours, exact_distribution
from knightlib.experiments.obstacles import every_walk, why_no_tour


def test_counts_match_the_published_ones(published):
    small = {key: tours for key, tours in published.items() if key[0] * key[1] <= 36}
    assert len(small) > 20
    assert {
        (r, c, kind): count_tours((r, c), closed=kind == "closed") for r, c, kind in small
    } == small


def test_counts_by_start():
    board = Board(5)
    counts = {start: count_tours(board, start) for start in board.squares}
    assert (counts[0, 0], counts[2, 2], counts[1, 1], counts[0, 1]) == (304, 64, 56, 0)
    assert sum(counts.values()) == count_tours(board)
    assert count_tours(6, (1, 2)) == 49_578


@pytest.mark.parametrize("sides", [(1, 1), (1, 5), (2, 6), (3, 3), (3, 4), (4, 3), (4, 4), (7, 3)])
def test_counts_and_chances_agree_with_trying_every_walk(sides):
    board = Board(*sides)
    for start in board.squares[:2]:
        walks = list(every_walk(board, start))
        assert count_tours(board, start) == sum(walk.is_tour for walk in walks)
        expected = [0.0] * board.area
        for walk in walks:
            path = walk.squares
            choices = [len({*board.neighbours(s)} - {*path[:i]}) for i, s in enumerate(path[:-1])]
            expected[len(walk) - 1] += 1 / prod(choices)
        assert exact_distribution(board, start).tolist() == pytest.approx(expected)


def test_the_distribution_on_five_by_five():
    chances = exact_distribution()
    assert (list(chances.index), chances.index.name) == (list(range(1, 26)), "squares")
    assert chances.sum() == pytest.approx(1)
    assert (chances * chances.index).sum() == pytest.approx(15.353389)
    assert chances[25] == pytest.approx(57851179 / 26127360000)


@pytest.mark.parametrize("board", [1, (1, 36), (18, 2), (3, 8), (4, 6), 5])
def test_boards_without_a_closed_tour_count_none(board):
    assert count_tours(board, closed=True) == 0


def test_refusals_name_what_works():
    with pytest.raises(ValueError, match=r"36 squares.*estimate_tours"):
        count_tours((1, 37))
    with pytest.raises(ValueError, match=r"30 squares.*squares_reached"):
        exact_distribution((1, 31))
    with pytest.raises(ValueError, match="Leave `start` out"):
        count_tours(6, (0, 0), closed=True)


@pytest.mark.exhaustive
@pytest.mark.parametrize("sides", [(r, c) for r in range(1, 37) for c in range(1, 36 // r + 1)])
def test_every_board_up_to_36_squares(sides):
    board = Board(*sides)
    assert count_tours(board) == sum(count_tours(sides[::-1], s[::-1]) for s in board.squares)
    assert (count_tours(board, closed=True) == 0) == bool(why_no_tour(board, closed=True))
