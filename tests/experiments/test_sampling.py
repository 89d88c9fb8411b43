import tracemalloc
from collections import Counter

import numpy as np
import pytest

import knightlib as kl
from knightlib.experiments.fast_walks.batches import Batch


def assert_same_distribution(a, b):
    """Kolmogorov-Smirnov, at a level that chance passes less than once in 100,000."""
    a, b = np.asarray(a), np.asarray(b)
    gap = abs(a.cumsum() / a.sum() - b.cumsum() / b.sum()).max()
    assert gap < 2.5 * np.sqrt(1 / a.sum() + 1 / b.sum())


def test_reference_values_on_8x8():
    tally = kl.squares_reached(walks=1_000_000, seed=0)
    spread = np.sqrt(np.average((tally.counts.index - tally.mean) ** 2, weights=tally.counts))
    assert (tally.mean, spread) == pytest.approx((36.279, 9.516), abs=0.04)
    assert (tally.walks, tally.counts.idxmax(), tally.counts.loc[:7].sum()) == (1_000_000, 40, 0)
    assert list(tally.counts.index) == list(range(1, 65))
    trapped = [tally.counts.loc[n] / tally.counts.loc[n:].sum() for n in range(40, 44)]
    assert trapped == pytest.approx([0.107, 0.107, 0.129, 0.130], abs=0.003)
    assert tally.walks / tally.counts.loc[55:].sum() == pytest.approx(108, rel=0.05)


def test_reference_values_on_5x5():
    tally = kl.squares_reached(5, walks=1_000_000, seed=0)
    assert tally.mean == pytest.approx(15.353389, abs=0.02)
    assert tally.tours / tally.walks == pytest.approx(57851179 / 26127360000, rel=0.08)


@pytest.mark.parametrize(
    "shape", [(1, 1), (2, 32), (3, 21), (21, 3), (7, 9), (5, 13), (2, 40), (70, 1), (12, 12)]
)
def test_the_fast_engine_agrees_with_the_plain_one(shape):
    start = (shape[0] // 2, shape[1] - 1)
    fast = kl.squares_reached(shape, start, walks=20_000, seed=1)
    plain = kl.squares_reached(
        shape, start, walks=2000, rule=lambda p: p.rng.choice(p.moves), seed=1
    )
    assert_same_distribution(fast.counts, plain.counts)


@pytest.mark.parametrize(("shape", "patience"), [((8, 8), 64), ((3, 4), 10), ((9, 9), 200)])
def test_patience_agrees_with_real_dice(shape, patience):
    fast = kl.squares_reached(shape, walks=50_000, patience=patience, seed=1)
    walks = [kl.dice_walk(shape, patience=patience, seed=seed) for seed in range(2000)]
    dice = Counter((walk.gave_up_early, len(walk)) for walk in walks)
    assert_same_distribution(
        [*(fast.counts - fast.gave_up_early), *fast.gave_up_early],
        [dice[early, length] for early in (False, True) for length in fast.counts.index],
    )


@pytest.mark.parametrize("shape", [(8, 8), (4, 5), (9, 11), (2, 50)])
@pytest.mark.parametrize("patience", [None, 150])
def test_the_walks_of_a_batch_are_legal_and_as_reported(shape, patience):
    batch = Batch(kl.Board(*shape), (1, 0), 25, 7, patience)
    for number, (length, gave_up) in enumerate(zip(*batch.lengths(), strict=True)):
        walk = kl.Walk(shape, batch.squares(number))
        assert (len(walk), bool(walk.open_moves)) == (length, gave_up)


def test_a_tally_records_settings_that_repeat_it():
    first = kl.squares_reached((5, 6), "a1", patience=40)
    assert (first.board, first.start, first.rule, first.patience) == (
        kl.Board(5, 6),
        (4, 0),
        "at_random",
        40,
    )
    again = kl.squares_reached((5, 6), "a1", patience=40, seed=first.seed)
    assert again.counts.equals(first.counts)
    assert again.gave_up_early.equals(first.gave_up_early)


def test_memory_does_not_grow_with_the_number_of_walks():
    def peak(walks):
        tracemalloc.start()
        kl.squares_reached(5, walks=walks, seed=0)
        size = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return size

    assert peak(2_000_000) < 1.2 * peak(200_000)


def test_patience_goes_only_with_the_random_rule():
    with pytest.raises(ValueError, match="warnsdorff rolls none"):
        kl.squares_reached(rule=kl.rules.warnsdorff, patience=100)


@pytest.mark.parametrize("walks", [0, -1, 1e6, 10**11])
def test_bad_numbers_of_walks(walks):
    with pytest.raises((TypeError, ValueError), match="walks"):
        kl.squares_reached(walks=walks)


def test_walk_until_counts_attempts_up_to_the_first_success():
    results = [kl.walk_until(50, seed=seed) for seed in range(300)]
    for result in results:
        assert result.reached
        assert result.tally.counts.loc[50:].sum() == 1
        assert result.tally.best == len(result.walk)
    assert np.mean([result.attempts for result in results]) == pytest.approx(14.8, rel=0.2)


def test_walk_until_reports_its_best_at_the_limit():
    result = kl.walk_until(144, board=12, max_attempts=7000, patience=900, seed=0)
    assert (result.reached, result.attempts, len(result.walk)) == (False, 7000, result.tally.best)
    assert result.tally.gave_up_early.sum() > 0
    assert "None of 7,000" in repr(result)


@pytest.mark.parametrize(
    ("quota", "board", "start"),
    [(16, 4, (0, 0)), (25, 5, (0, 1)), (65, 8, (0, 0)), (2, 3, (1, 1)), (6, (2, 9), (0, 0))],
)
def test_impossible_quotas_are_refused_without_giving_the_proof_away(quota, board, start):
    with pytest.raises(ValueError, match="however long you wait") as caught:
        kl.walk_until(quota, board=board, start=start)
    assert "colour" not in str(caught.value)
    assert kl.walk_until(min(quota - 1, 50), board=board, start=start, seed=0).reached
