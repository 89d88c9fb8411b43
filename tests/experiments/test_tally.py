"""Results go straight into NumPy, pandas and matplotlib."""

import matplotlib.pyplot as plt
import numpy as np
import pytest

import knightlib as kl

TALLY = kl.squares_reached(walks=20_000, patience=200, seed=1)


def test_lengths_agree_with_the_counts_and_any_slice_is_fair():
    assert np.bincount(TALLY.lengths, minlength=65)[1:].tolist() == TALLY.counts.tolist()
    for part in TALLY.lengths[:1000], TALLY.lengths[-1000:]:
        assert part.mean() == pytest.approx(TALLY.mean, abs=1.5)
    assert (kl.squares_reached(walks=20_000, patience=200, seed=1).lengths == TALLY.lengths).all()


def test_given_lengths_keep_their_order():
    assert kl.Tally.from_lengths([30, 9, 41]).lengths.tolist() == [30, 9, 41]


def test_numpy_and_matplotlib_take_a_tally():
    assert np.asarray(TALLY).tolist() == TALLY.lengths.tolist()
    assert plt.hist(TALLY, bins=range(1, 66))[0].tolist() == TALLY.counts.tolist()


def test_too_many_lengths_are_refused():
    huge = kl.Tally([10**7 + 1], [0], kl.Board(1), (0, 0))
    for use in np.asarray, plt.hist:
        with pytest.raises(ValueError, match="at most 10,000,000"):
            use(huge)


def test_a_tally_as_a_table():
    table = TALLY.to_frame().set_index("squares")
    assert table["walks"].equals(TALLY.counts)
    assert table["gave_up_early"].tolist() == TALLY.gave_up_early.tolist()


def test_an_estimate_is_a_number_when_asked():
    estimate = kl.Estimate(0.12345, 0.01)
    assert (float(estimate), f"{estimate:.3f}", f"{estimate}") == (0.12345, "0.123", repr(estimate))
