import runpy
from functools import partial
from pathlib import Path
from unittest.mock import Mock

import numpy as np
import pytest

import knightlib as kl
from knightlib.classroom.printouts.pooling import pool
from knightlib.classroom.printouts.verdicts import check_folder
from knightlib.experiments import fairness
from knightlib.experiments.fairness import compare_tally
from knightlib.files.tallies import save_tally

DATA = Path(__file__).parents[3] / "data"


def counting_moves(walks, seed):
    """The tally of a program that forgets to count the start."""
    fair = kl.squares_reached(walks=walks, seed=seed)
    return kl.Tally(fair.counts.shift(-1, fill_value=0), fair.gave_up_early, fair.board, fair.start)


def from_random_starts(walks, seed):
    rng = np.random.default_rng(seed)
    shares = zip(kl.Board(8).squares, rng.multinomial(walks, [1 / 64] * 64).tolist(), strict=True)
    counts = sum(kl.squares_reached(8, s, walks=n, seed=rng).count_array for s, n in shares if n)
    return kl.Tally(counts, counts * 0, kl.Board(8), (0, 0))


def test_walks_from_random_starts_are_kept_apart(tmp_path):
    board = kl.Board(5)
    anywhere = [kl.squares_reached(board, start, walks=200, seed=1) for start in board.squares]
    (tmp_path / "corner.txt").write_text(str(kl.squares_reached(5, seed=1).lengths.tolist()))
    (tmp_path / "any.txt").write_text(str([int(n) for each in anywhere for n in each.lengths]))
    pooled = pool(tmp_path, board=5)
    assert ([t.walks for t in pooled.tallies], [t.walks for t in pooled.apart]) == ([1000], [5000])


def test_only_what_is_known_to_be_the_same_experiment_is_merged(tmp_path):
    def named(name, place):
        def rule(position):
            return position.moves[place]

        rule.__name__ = name
        return kl.squares_reached(walks=10, rule=rule)

    runs = [named(name, place) for name in ("my_rule", "at_random") for place in (0, -1)]
    runs += [kl.squares_reached(walks=1000, seed=seed).lengths.tolist() for seed in (1, 2)]
    runs += [kl.squares_reached(walks=5000, patience=100, seed=3).lengths]
    for number, run in enumerate(runs):
        save_tally(run, tmp_path / str(number))
    pooled = pool(tmp_path)
    assert pooled.table["counted"].tolist() == [False] * 4 + [True, True, False]
    assert ([tally.walks for tally in pooled.tallies], len(pooled.apart)) == ([2000], 5)


def test_runs_are_added_up_by_settings_and_counted_once(tmp_path):
    runs = {
        "a": kl.squares_reached(walks=100, seed=1),
        "b": kl.squares_reached(walks=300, seed=1),
        "c": kl.squares_reached(walks=200, seed=2, order="deitel"),
        "d": kl.squares_reached(5, walks=900, seed=1),
    }
    for name, tally in runs.items():
        save_tally(tally, tmp_path / name)
    (tmp_path / "e").write_text("Sorry, it crashed.")
    pooled = pool(tmp_path)
    assert pooled.table["counted"].tolist() == [False, True, True, True, False]
    assert [tally.walks for tally in pooled.tallies] == [900, 500]
    assert pooled.tallies[1].counts.equals(runs["b"].counts + runs["c"].counts)
    assert pooled.tallies[1].seed is None
    assert "a: Same seed as b" in repr(pooled)
    assert "e: Unreadable" in repr(pooled)


def test_a_copied_list_is_counted_once(tmp_path):
    for name in "ab":
        (tmp_path / name).write_text(str(kl.squares_reached(seed=1).lengths.tolist()))
    assert "b: Same lengths as a" in repr(pool(tmp_path))


def test_an_empty_folder(tmp_path):
    assert repr(pool(tmp_path)) == "Files counted: 0 of 0."


@pytest.mark.parametrize("walks", [1, 30, 1000, 200_000])
def test_fair_walks_are_not_accused(walks):
    for seed in 1, 2:
        assert not compare_tally(kl.squares_reached(walks=walks, seed=seed)).differs


@pytest.mark.parametrize("walks", [1000, 50_000])
def test_a_program_that_varies_its_start_is_not_accused(walks):
    tally = from_random_starts(walks, seed=1)
    comparison = compare_tally(tally)
    assert not comparison.differs
    assert repr(comparison).startswith("Fits fair random walks from random starts")
    assert "from random starts: mean 34.6" in repr(comparison.reference)
    tally.rule = "at_random"  # our own tallies say where they began
    assert compare_tally(tally).differs


def test_a_class_is_compared_with_one_set_of_walks(tmp_path, monkeypatch):
    monkeypatch.setattr(fairness, "squares_reached", spy := Mock(wraps=kl.squares_reached))
    fairness._reference.cache_clear()
    for name in "abcde":
        (tmp_path / name).write_text("30 40 41")
    assert pool(tmp_path).tallies[0].walks == 15
    assert spy.call_count == 1


def test_the_reference_has_the_same_settings():
    comparison = compare_tally(kl.squares_reached(5, (2, 2), patience=20, seed=1))
    ours = comparison.reference
    assert (ours.board, ours.start, ours.patience) == (kl.Board(5), (2, 2), 20)
    assert repr(comparison).startswith("Fits")


def test_bias_shows_in_the_mean_or_in_the_shape():
    assert compare_tally(counting_moves(walks=5000, seed=1)).differs
    assert compare_tally(kl.Tally.from_lengths([36, 36, 36, 37] * 25)).differs
    assert compare_tally(kl.Tally.from_lengths([7] * 5, board=3)).differs


@pytest.mark.parametrize("remade", [False, True])
def test_the_samples_show_what_they_should(tmp_path, remade):
    folder = tmp_path if remade else DATA / "samples"
    if remade:
        runpy.run_path(str(DATA / "make_samples.py"))["write_samples"](folder)
    assert check_folder(folder / "boards")["legal"].tolist() == [True, True, True, False, True]
    pooled = pool(folder / "tallies")
    assert [tally.walks for tally in pooled.tallies] == [2000, 1000]
    assert "Same seed" in pooled.table["notes"][2]
    assert "Differs" in pooled.table["notes"][4]


@pytest.mark.exhaustive
def test_how_often_fair_and_biased_walks_are_accused():
    """Prints the rates given in docs/formats.md, when run with -s."""
    slip = runpy.run_path(str(DATA / "make_samples.py"))["next_open_move"]

    programs = {
        "fair": (100, kl.squares_reached),
        "fair, from random starts": (100, from_random_starts),
        "next open move": (5, partial(kl.squares_reached, rule=slip)),
        "counting moves": (20, counting_moves),
    }
    accused = {}
    for name, (runs, program) in programs.items():
        for walks in 100, 1000, 5000:
            tallies = (program(walks=walks, seed=1000 * walks + run) for run in range(runs))
            printed = (kl.Tally(t.count_array, t.gave_up_array, t.board, t.start) for t in tallies)
            found = list(map(compare_tally, printed))
            accused[name, walks] = sum(each.differs for each in found)
            varied = sum(each.varied_starts for each in found)
            print(f"{name}, {walks} walks: {accused[name, walks]} of {runs}; {varied} varied")
    assert sum(count for (name, _), count in accused.items() if name.startswith("fair")) <= 2
    assert accused["next open move", 1000] == 5
    assert accused["counting moves", 5000] >= 19
