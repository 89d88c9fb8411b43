from math import inf

import numpy as np
import pytest

from knightlib.experiments.counting import approximate
from knightlib.experiments.counting.approximate import (
    FEWEST_SAMPLES,
    completion_chance,
    estimate_tours,
)
from knightlib.experiments.counting.exact import count_tours, exact_distribution

CHANCE_ON_6 = 8.083286e-5  # exact, from a separate program
CHANCE_ON_8 = 5.16e-7  # to within 1%, from separate programs


def covers(estimate, truth, errors=2):
    return abs(estimate.value - truth) <= errors * estimate.error < inf


def test_the_default_count_on_eight_by_eight(published):
    estimate = estimate_tours(seed=1)
    assert covers(estimate, published[8, 8, "open"], errors=3)
    assert estimate.error < 0.015 * estimate.value


def test_the_default_chance_on_eight_by_eight():
    estimate = completion_chance(seed=1)
    assert estimate.value == pytest.approx(CHANCE_ON_8, rel=0.05)
    assert estimate.error < 0.015 * estimate.value


@pytest.mark.parametrize(("board", "start"), [(5, None), (5, (0, 0)), ((7, 3), None)])
def test_it_agrees_with_the_exact_count(board, start):
    estimate = estimate_tours(board, start, seed=2)
    assert covers(estimate, count_tours(board, start), errors=4)
    assert estimate.error < 0.25 * estimate.value


def test_with_room_for_every_walk_the_answer_is_exact():
    chance = completion_chance((3, 7), samples=FEWEST_SAMPLES)
    assert covers(chance, exact_distribution((3, 7))[21])
    assert chance.error < 1e-12
    assert repr(estimate_tours((3, 4))) == "16 ± 0"
    assert repr(estimate_tours(1)) == "1 ± 0"


@pytest.mark.parametrize("estimator", [estimate_tours, completion_chance])
@pytest.mark.parametrize(("board", "start"), [(4, (0, 0)), (7, "a2"), ((2, 30), (0, 0))])
def test_no_tour_gives_exactly_zero(estimator, board, start):
    assert repr(estimator(board, start)) == "0 ± 0"


def test_finding_no_tour_is_not_a_proof_that_there_is_none(monkeypatch):
    monkeypatch.setattr(approximate, "resampled_batch", lambda *_, **__: 0.0)
    assert repr(estimate_tours(8)) == "0 ± inf"


@pytest.mark.parametrize("seed", [None, 5, np.random.default_rng(5)])
def test_the_recorded_seed_repeats_the_result(seed):
    first = estimate_tours((5, 6), samples=FEWEST_SAMPLES, seed=seed)
    assert estimate_tours((5, 6), samples=FEWEST_SAMPLES, seed=first.seed) == first


@pytest.mark.parametrize("estimator", [estimate_tours, completion_chance])
@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"board": (5, 13)}, "64 squares"),
        ({"board": (10, 4)}, "four squares wide"),
        ({"samples": FEWEST_SAMPLES - 1}, "at least 20,000"),
        ({"start": (8, 0)}, "off the 8×8 board"),
    ],
)
def test_refusals_name_what_works(estimator, arguments, words):
    with pytest.raises(ValueError, match=words):
        estimator(**arguments)


@pytest.mark.exhaustive
@pytest.mark.parametrize("side", [6, 8])
@pytest.mark.parametrize("estimator", [estimate_tours, completion_chance])
def test_two_errors_cover_the_truth_nine_times_in_ten(estimator, side, published):
    if estimator is estimate_tours:
        truth = published[side, side, "open"]
    else:
        truth = {6: CHANCE_ON_6, 8: CHANCE_ON_8}[side]
    estimates = [estimator(side, samples=FEWEST_SAMPLES, seed=seed) for seed in range(100)]
    assert sum(covers(estimate, truth) for estimate in estimates) >= 90
