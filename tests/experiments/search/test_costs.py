import pytest

import knightlib as kl


@pytest.mark.parametrize("ordered", [False, True])
@pytest.mark.parametrize("pruned", [False, True])
def test_every_kind_of_search_gets_the_right_answer(ordered, pruned):
    for board in kl.Board(1), kl.Board(3), kl.Board(3, 4), kl.Board(4):
        for start in board.squares:
            outcome = kl.search_cost(board, start, ordered=ordered, pruned=pruned).outcome
            assert outcome == ("no tour" if kl.why_no_tour(board, start) else "tour")


def test_with_no_tour_every_stage_of_every_walk_is_tried_in_any_order():
    stages = {walk[:length] for walk in kl.every_walk(4) for length in range(1, len(walk) + 1)}
    assert kl.search_cost(4).tried == kl.search_cost(4, ordered=True).tried == len(stages)
    assert kl.search_cost(4, budget=100) == (100, "stopped")
