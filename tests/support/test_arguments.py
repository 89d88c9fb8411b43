import inspect

import pytest

import knightlib as kl

FUNCTIONS = [getattr(home, name) for home in (kl, kl.plots) for name in home.__all__]
FLAGS = [
    (function, name)
    for function in filter(inspect.isfunction, FUNCTIONS)
    for name, parameter in inspect.signature(function).parameters.items()
    if isinstance(parameter.default, bool)
]


@pytest.mark.parametrize(("function", "flag"), FLAGS)
def test_the_word_no_is_never_taken_for_yes(function, flag, tmp_path):
    (path := tmp_path / "mine.png").write_text("mine")
    given = {"tally": kl.squares_reached(3), "walk": kl.walk(3), "path": path, "board": 3}
    wanted = inspect.signature(function).parameters
    with pytest.raises(TypeError, match=f"{flag} must be True or False"):
        function(**{name: given[name] for name in given if name in wanted}, **{flag: "no"})
    assert path.read_text() == "mine"


def test_a_pair_is_not_silently_two_boards():
    with pytest.raises(ValueError, match=r"\[\(3, 4\)\] for one 3×4 board"):
        kl.success_rates((3, 4))
    with pytest.warns(UserWarning, match="taken for two"):
        assert list(kl.leaderboard([kl.rules.pohl], (5, 6))) == [5, 6, "total"]
    assert list(kl.success_rates((5, 6, 7)).index) == [5, 6, 7]
