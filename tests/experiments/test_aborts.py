import numpy as np
import pytest

import knightlib as kl

PER_WALK = {
    64: 0.8816,
    100: 0.6332,
    200: 0.1578,
    267: 0.0563,
    350: 0.01538,
    500: 0.001454,
    1000: 5.53e-7,
}


@pytest.mark.parametrize(("patience", "chance"), PER_WALK.items())
def test_reference_chances_per_walk(patience, chance):
    estimate = kl.abort_chance(patience=patience, seed=0)
    assert estimate.value == pytest.approx(chance, rel=0.015)
    assert 0 < estimate.error < 0.005 * estimate.value


@pytest.mark.parametrize(("n", "chance"), [(5, 5.8e-18), (14, 0.027), (20, 0.35), (30, 0.93)])
def test_reference_chances_on_other_boards(n, chance):
    assert kl.abort_chance(n, samples=10_000, seed=0).value == pytest.approx(
        chance, rel=0.05, abs=0
    )


def test_tiny_chances_keep_their_value_and_their_error():
    estimate = kl.abort_chance(patience=40_000, seed=0)
    assert estimate.value / kl.miss_chance(patience=40_000) == pytest.approx(3.822, rel=0.015)
    assert 0.001 < estimate.error / estimate.value < 0.005


def test_the_error_is_honest():
    estimates = [kl.abort_chance(samples=500, seed=seed) for seed in range(200)]
    spread = np.std([estimate.value for estimate in estimates])
    assert spread / np.mean([estimate.error for estimate in estimates]) == pytest.approx(
        1, abs=0.15
    )


def test_a_knight_that_cannot_move_never_gives_up():
    assert repr(kl.abort_chance(1)) == repr(kl.abort_chance(3, (1, 1))) == "0 ± 0"


def test_one_position():
    assert kl.miss_chance(1) == pytest.approx(1.447e-7, rel=1e-3)
    assert kl.miss_chance(3, board=(3, 4), patience=2) == pytest.approx(9 / 16)
    with pytest.raises(ValueError, match="moves"):
        kl.miss_chance(9)


@pytest.mark.parametrize("risk", [0.9, 0.015, 1e-9])
def test_patience_for_is_the_least_that_will_do(risk):
    patience = kl.patience_for(risk, board=10, moves=2)
    chances = [kl.miss_chance(2, board=10, patience=p) for p in (patience, patience - 1)]
    assert chances[0] <= risk < chances[1]


def test_patience_for_a_whole_walk():
    assert kl.patience_for(0.015, per="walk") == pytest.approx(352, abs=1)
    for bad in 0, 1, 15, "low":
        with pytest.raises((TypeError, ValueError), match="between 0 and 1"):
            kl.patience_for(bad)


def test_binomial_interval():
    assert kl.binomial_interval(15, 1000) == pytest.approx((0.00911, 0.02460), abs=1e-5)
    assert kl.binomial_interval(0, 1000) == pytest.approx((0, 0.00383), abs=1e-5)
    assert kl.binomial_interval(1000, 1000) == pytest.approx((0.99617, 1), abs=1e-5)
    with pytest.raises(ValueError, match="hits"):
        kl.binomial_interval(3, 2)
