from itertools import permutations

import pytest

import knightlib as kl
from knightlib.board import JUMPS


def test_any_entry_of_a_start_map_can_be_replayed():
    options = {"rule": kl.rules.at_random, "order": "deitel", "seed": 3}
    reached = kl.start_map((4, 7), **options)
    assert reached.shape == (4, 7)
    assert all(reached[s] == len(kl.walk((4, 7), s, **options)) for s in kl.Board(4, 7).squares)


def test_a_sweep_too_large_is_refused():
    with pytest.raises(ValueError, match="limit"):
        kl.start_map(101)


def test_rates_over_starts_leave_out_the_impossible_ones():
    table = kl.success_rates([4, 5, 7, (5, 6)])
    assert table["walks"].tolist() == [0, 13, 25, 30]
    assert table["tours"].tolist()[:3] == [0, 12, 18]
    assert table.loc[7, "low"] == table.loc[7, "high"] == 18 / 25


def test_rates_over_seeds_have_an_interval():
    row = kl.success_rates(7, (0, 0), rule=kl.rules.random_ties, repeats=1000, seed=0).loc[7]
    assert row["low"] < 0.74 < row["high"] < row["low"] + 0.06


def test_the_leaderboard_ranks_by_failures_and_keeps_namesakes_apart():
    board = kl.leaderboard(
        [lambda p: p.moves[0], kl.rules.warnsdorff, lambda p: p.moves[-1]], [5, 7]
    )
    assert board.iloc[0].tolist() == [1, 7, 8]
    assert (board.index[0], len(board)) == ("warnsdorff", 3)


@pytest.mark.exhaustive
def test_every_order_on_8x8():
    failures = [(kl.start_map(8, order=order) < 64).sum() for order in permutations(JUMPS)]
    assert (sum(failures), failures.count(0)) == (78_832, 7376)
