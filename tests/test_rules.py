import pytest

import knightlib as kl

FAILURES = {
    "clockwise": {
        5: {(4, 2)},
        6: {(2, 3)},
        7: {(0, 6), (1, 1), (2, 6), (4, 2), (4, 4), (5, 1), (6, 4)},
        8: {(5, 4)},
        9: set(),
    },
    "anticlockwise": {
        5: {(0, 2)},
        6: {(3, 3)},
        7: {(0, 4), (1, 1), (2, 2), (2, 4), (4, 6), (5, 1), (6, 6)},
        8: {(2, 4)},
        9: set(),
    },
    "deitel": {8: {(3, 2)}},
}


@pytest.mark.parametrize("order", FAILURES)
def test_warnsdorff_fails_from_exactly_the_reference_starts(order):
    for n, expected in FAILURES[order].items():
        reached = kl.start_map(n, order=order)
        possible = [s for s in kl.Board(n).squares if n % 2 == 0 or sum(s) % 2 == 0]
        assert {square for square in possible if reached[square] < n * n} == expected
    assert kl.start_map(8, order=order).min() == 60


@pytest.mark.parametrize(
    ("rule", "order", "n", "tours"),
    [
        ("fixed_table", "clockwise", 8, 4),
        ("fixed_table", "anticlockwise", 8, 4),
        ("as_printed", "anticlockwise", 8, 0),
        ("as_printed", "anticlockwise", 5, 11),
        ("warnsdorff", "anticlockwise", 5, 12),
        ("pohl", "clockwise", 8, 64),
        ("roth", "clockwise", 8, 64),
    ],
)
def test_reference_tour_counts(rule, order, n, tours):
    assert (kl.start_map(n, rule=getattr(kl.rules, rule), order=order) == n * n).sum() == tours


@pytest.mark.parametrize("rule", [kl.rules.pohl, kl.rules.roth, kl.rules.random_ties])
def test_tie_breaks_choose_only_among_the_fewest(rule):
    def watched(position):
        choice = rule(position)
        assert position.onward(choice) == min(map(position.onward, position.moves))
        return choice

    assert kl.walk(10, rule=watched, seed=0) != kl.walk(10, rule=kl.rules.warnsdorff)
