import random

import pytest

import knightlib as kl


def roll_every_die(board, patience, seed):
    rng, path, misses, rolls = random.Random(seed), [(0, 0)], 0, 0
    while misses < patience:
        square = rng.randrange(board.rows), rng.randrange(board.cols)
        rolls, misses = rolls + 1, misses + 1
        if square not in path and square in board.neighbours(path[-1]):
            path, misses = [*path, square], 0
    return path, rolls


@pytest.mark.parametrize("shape", [(1, 1), (3, 4), (8, 8)])
@pytest.mark.parametrize("patience", [1, 30, 300])
def test_it_matches_the_method_roll_for_roll(shape, patience):
    board = kl.Board(*shape)
    for seed in range(20):
        walk = kl.dice_walk(board, patience=patience, seed=seed)
        assert (list(walk), walk.rolls) == roll_every_die(board, patience, seed)
        assert walk.gave_up_early == bool(set(board.neighbours(walk.squares[-1])) - set(walk))


def test_a_walk_spends_about_845_rolls_before_its_last_thousand():
    rolls = [kl.dice_walk(seed=seed).rolls - 1000 for seed in range(1000)]
    assert sum(rolls) / len(rolls) == pytest.approx(845, rel=0.06)


@pytest.mark.parametrize("patience", [0, -5, 2.5, "many", True])
def test_bad_patience_is_refused_everywhere(patience):
    for call in kl.dice_walk, kl.squares_reached, kl.abort_chance, kl.miss_chance, kl.replay:
        with pytest.raises((TypeError, ValueError), match="patience"):
            call(patience=patience)
    with pytest.raises((TypeError, ValueError), match="patience"):
        kl.walk_until(10, patience=patience)
