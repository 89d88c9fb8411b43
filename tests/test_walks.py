import random

import numpy as np
import pytest

import knightlib as kl

ALL_RULES = [getattr(kl.rules, name) for name in kl.rules.__all__]


@pytest.mark.parametrize("seed", range(40))
def test_every_rule_walks_until_it_is_stuck_on_any_board(seed):
    rng = random.Random(seed)
    board = kl.Board(rng.randint(1, 9), rng.randint(1, 9))
    start = rng.choice(board.squares)
    for rule in ALL_RULES:
        walk = kl.walk(board, start, rule=rule, seed=seed)
        assert walk.squares[0] == start
        assert set(board.neighbours(walk.squares[-1])) <= set(walk)
        assert [walk.grid()[square] for square in walk] == list(range(1, len(walk) + 1))
        assert np.count_nonzero(walk.grid()) == len(walk)


def test_one_square_is_a_tour_but_not_a_closed_one():
    walk = kl.walk(1)
    assert (walk.is_tour, walk.is_closed, walk.outcome, str(walk)) == (True, False, "tour", "1")


def test_a_loop_that_misses_a_square_is_not_a_closed_tour():
    assert (kl.walk(3).is_closed, kl.walk(3).outcome) == (False, "stuck after 8")


def test_seeds_repeat_walks_and_leave_global_state_alone():
    before = random.getstate()
    first = kl.walk()
    assert kl.walk(seed=first.seed) == first
    from_generator = kl.walk(seed=np.random.default_rng(1))
    assert from_generator == kl.walk(seed=np.random.default_rng(1))
    assert from_generator == kl.walk(seed=from_generator.seed)
    assert kl.walk(seed=1) != kl.walk(seed=2)
    assert random.getstate() == before


@pytest.mark.parametrize("answer", [None, (0, 0), (5, 5), "nonsense", 3, [(1, 2)], np.zeros(2)])
def test_an_illegal_choice_names_the_step_the_square_and_the_moves(answer):
    def careless(position):
        return answer if len(position.path) == 2 else (1, 2)

    with pytest.raises(ValueError, match=r"step 2, on square \(1, 2\).*careless.*\(0, 4\)"):
        kl.walk(rule=careless)


@pytest.mark.parametrize("spell", [list, np.array, kl.Board(8).name])
def test_a_rule_may_spell_its_move_in_other_ways(spell):
    assert kl.walk(rule=lambda p: spell(p.moves[0])) == kl.walk(rule=lambda p: p.moves[0])


def test_a_position_is_up_to_date_and_read_only():
    def inspect(position):
        assert position.square == position.path[-1]
        assert position.visited == set(position.path)
        assert position.moves == position.moves_from(position.square)
        for square in position.board.squares:
            free = set(position.board.neighbours(square)) - set(position.path)
            assert position.onward(square) == len(free)
        with pytest.raises(AttributeError):
            position.square = (0, 0)
        assert not hasattr(position.path, "append")
        assert not hasattr(position.visited, "add")
        return position.rng.choice(position.moves)

    assert len(kl.walk((6, 7), rule=inspect, seed=1)) > 10


@pytest.mark.parametrize(
    ("squares", "fault"),
    [
        ([(0, 0), (1, 1)], "illegal jump"),
        ([(0, 0), (1, 2), (0, 0)], "repeated square"),
        ([(0, 0), (-1, 2)], "off the board"),
    ],
)
def test_a_walk_checks_its_squares(squares, fault):
    with pytest.raises(kl.IllegalWalk) as caught:
        kl.Walk(5, squares)
    assert (caught.value.fault, caught.value.squares) == (fault, tuple(squares[:-1]))


def test_a_walk_shows_as_a_picture_with_alt_text():
    bundle = kl.walk(5, rule=kl.rules.warnsdorff)._repr_mimebundle_()
    assert bundle["image/png"].startswith("iVBOR")
    assert 'alt="The 5×5 board' in bundle["text/html"]


@pytest.mark.usefixtures("few_steps")
def test_a_rule_that_never_returns_is_stopped():
    def endless(position):
        while True:
            pass

    with pytest.raises(TimeoutError, match="endless never chose a move"):
        kl.walk(rule=endless)


def test_a_walk_as_a_table():
    table = kl.Walk(8, ["a1", "b3"]).to_frame()
    assert table.to_dict("list") == {
        "step": [1, 2],
        "row": [7, 5],
        "col": [0, 1],
        "name": ["a1", "b3"],
    }
