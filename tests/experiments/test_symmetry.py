import random

import pytest

import knightlib as kl
from knightlib.board import JUMPS, ORDERS


@pytest.mark.parametrize(("shape", "size"), [((5, 5), 8), ((4, 4), 8), ((3, 6), 4)])
def test_the_symmetries_form_a_group_that_keeps_jumps(shape, size):
    board = kl.Board(*shape)
    maps = [
        {s: symmetry.square(s) for s in board.squares} for symmetry in kl.symmetries(board).values()
    ]
    identity = {square: square for square in board.squares}
    assert len({tuple(m.values()) for m in maps}) == size
    assert identity in maps
    for f in maps:
        assert {image: square for square, image in f.items()} in maps
        assert all({s: g[f[s]] for s in f} in maps for g in maps)
        assert all({f[n] for n in board.neighbours(s)} == set(board.neighbours(f[s])) for s in f)


def test_the_names_say_what_happens():
    images = {name: symmetry.square((0, 1)) for name, symmetry in kl.symmetries(5).items()}
    assert images == {
        "identity": (0, 1),
        "quarter turn right": (1, 4),
        "half turn": (4, 3),
        "quarter turn left": (3, 0),
        "flip top-bottom": (4, 1),
        "flip left-right": (0, 3),
        "flip on main diagonal": (1, 0),
        "flip on other diagonal": (3, 4),
    }
    assert kl.symmetries(5)["flip top-bottom"].order("clockwise") == ORDERS["anticlockwise"]


@pytest.mark.parametrize("seed", range(12))
def test_mapping_the_start_and_the_order_maps_the_walk(seed):
    rng = random.Random(seed)
    side = rng.randint(3, 9)
    board = kl.Board(side, rng.choice([side, side + 1]))
    start, order = rng.choice(board.squares), rng.sample(JUMPS, 8)
    for name in kl.rules.__all__:
        rule = getattr(kl.rules, name)
        walk = kl.walk(board, start, rule=rule, order=order, seed=seed)
        for s in kl.symmetries(board).values():
            assert kl.walk(
                board, s.square(start), rule=rule, order=s.order(order), seed=seed
            ) == s.walk(walk)


@pytest.mark.parametrize(("shape", "groups"), [((1, 1), 1), ((5, 5), 6), ((8, 8), 10), ((3, 6), 6)])
def test_the_classes_share_out_the_board(shape, groups):
    classes = kl.start_classes(shape)
    assert len(classes) == groups
    assert sorted(square for group in classes for square in group) == list(kl.Board(*shape).squares)


@pytest.mark.parametrize("order", ORDERS)
@pytest.mark.parametrize(
    "sizes", [range(5, 13), pytest.param(range(13, 31), marks=pytest.mark.exhaustive)]
)
def test_repair_mends_every_failure_of_the_named_orders(order, sizes):
    for n in sizes:
        reached = kl.start_map(n, order=order)
        for start in kl.Board(n).squares:
            if reached[start] < n * n and not kl.why_no_tour(n, start):
                repaired = kl.repair_by_symmetry(n, start, order=order)
                assert (repaired.is_tour, repaired.squares[0]) == (True, start)


def test_the_centre_has_no_partner():
    order = [(-2, 1), (-1, 2), (1, 2), (2, -1), (2, 1), (1, -2), (-2, -1), (-1, -2)]
    assert not kl.repair_by_symmetry(7, (3, 3), order=order).is_tour
