import numpy as np
import pytest

import knightlib as kl
from knightlib.widgets import panel
from tests.widgets.driving import control, layers, send, status

EXPLORERS = [kl.histogram_explorer, kl.patience_explorer]


@pytest.fixture(autouse=True)
def one_piece_at_a_time(monkeypatch):
    monkeypatch.setattr(panel, "SLICE", -1)


def test_a_million_walks_show_at_once_and_grow_only_as_the_browser_asks():
    explorer = kl.histogram_explorer(5, walks=1_000_000, seed=1)
    assert explorer.chart.shown.title == "1,024 walks on 5×5"
    ticket = explorer.chart.ticket
    for _ in "once", "and the same ticket again":
        send(explorer.chart, more=ticket)
        assert explorer.tally.walks == 5120
    control(explorer, "Log scale").value = True
    explorer.finish()
    assert explorer.tally.counts.equals(kl.squares_reached(5, walks=1_000_000, seed=1).counts)
    assert (explorer.chart.ticket, explorer.chart.shown.log) == (0, True)


def test_a_slider_drops_the_walks_still_owed():
    explorer = kl.histogram_explorer(30, walks=1_000_000)
    control(explorer, "Walks").value = 10
    explorer.finish()
    assert explorer.tally.walks == 10


@pytest.mark.parametrize("make", EXPLORERS)
def test_one_walk_then_ten_then_a_thousand(make):
    explorer = make(walks=0, seed=1)
    explorer.finish()
    control(explorer, "+ 1 walk").click()
    length = len(explorer.view.scene["path"])
    assert (explorer.tally.counts[length], explorer.chart.chart["drops"]) == (1, [(length, 0)])
    for button, total in ("+ 10", 11), ("+ 1,000", 1011), ("Clear", 0):
        control(explorer, button).click()
        explorer.finish()
        assert explorer.tally.walks == control(explorer, "Walks").value == total


def test_moving_the_slider_up_keeps_the_walks_so_far():
    explorer = kl.histogram_explorer(walks=0, seed=1)
    for button in "+ 1 walk", "+ 1 walk", "+ 1 walk", "+ 10":
        control(explorer, button).click()
    before = explorer.tally.counts
    control(explorer, "Walks").index += 1
    explorer.finish()
    assert (explorer.tally.walks, (explorer.tally.counts >= before).all()) == (100, True)


def test_labels_stay_above_the_bars_on_a_log_scale():
    explorer = kl.histogram_explorer(walks=100_000, guess=40, seed=1)
    control(explorer, "Log scale").value = True
    explorer.finish()
    low, high, tallest = np.log([*explorer.chart.shown.y_range, explorer.tally.counts.max()])
    assert (tallest - low) / (high - low) < layers(explorer.chart, "pin")[-1].y[0] - 0.05


@pytest.mark.parametrize("make", EXPLORERS)
def test_every_bar_gives_its_count_and_a_walk_of_its_length(make):
    explorer = make(5, walks=10_000, seed=1)
    explorer.finish()
    for length, text in explorer.chart.shown.picks:
        assert f"length {length}: {explorer.tally.counts[length]:,}." in text
        send(explorer.chart, pick=length)
        assert len(kl.Walk(5, explorer.view.scene["path"])) == length
    assert status(explorer) == "Tour."


def test_each_start_has_its_own_mean_best_and_tours():
    explorer = kl.histogram_explorer(5, (0, 1), walks=10_000, seed=1)
    control(explorer, "Second start").value = True
    control(explorer, "Second row").value = control(explorer, "Second column").value = 0
    explorer.finish()
    labels = [layer.label for layer in explorer.chart.shown.layers[:2]]
    tallies = [kl.squares_reached(5, start, walks=10_000, seed=1) for start in [(0, 1), (0, 0)]]
    assert labels == [
        f"From {t.start}: mean {t.mean:.1f}, best {t.best}, full tours {t.tours}" for t in tallies
    ]
    assert tallies[0].tours == 0 < tallies[1].tours


@pytest.mark.parametrize("make", EXPLORERS)
def test_a_students_guess_and_lengths_are_shown_on_their_own_board_only(make):
    explorer = make(guess=50, lengths=[30, 30, 40, 41])
    pins = {pin.label: pin.x for pin in layers(explorer.chart, "pin")}
    assert (pins["your guess"], layers(explorer.chart, "outline")[0].y[29]) == ([50], 500)
    control(explorer, "Board size").value = 9
    assert "your" not in str(explorer.chart.chart["layers"]).lower()
    assert "your guess" not in str(make(guess=...).chart.chart)


def test_a_students_own_walker_fills_the_histogram():
    explorer = kl.histogram_explorer(walks=10, solver=lambda _, start: [start, (1, 2)])
    explorer.finish()
    assert explorer.tally.counts[2] == 10


@pytest.mark.parametrize("size", [8, 14, 30])
def test_the_patience_slider_goes_past_where_the_curve_meets_the_claim(size):
    explorer = kl.patience_explorer(walks=10)
    control(explorer, "Board size").value = size
    explorer.finish()
    (curve,) = layers(explorer.curve, "line")
    assert curve.x[-1] == control(explorer, "Patience").max
    assert curve.y[len(curve.y) * 2 // 3] < 0.015 < curve.y[len(curve.y) // 4]


def stops(explorer):
    return [value for _, value in control(explorer, "Walks").options]


@pytest.mark.parametrize("make", EXPLORERS)
@pytest.mark.parametrize("walks", [600_000, 999_995, 1_000_000])
def test_the_last_stop_is_always_a_million(make, walks):
    explorer = make(walks=walks)
    control(explorer, "+ 10").click()
    assert (stops(explorer)[-1], len(stops(explorer))) == (1_000_000, 7)
    assert control(explorer, "Walks").value == min(walks + 10, 1_000_000)
    assert ("up to 1,000,000 walks" in explorer.message.value) == (walks > 600_000)


def test_a_round_stop_comes_back_once_the_slider_leaves_an_odd_one():
    explorer = kl.histogram_explorer(walks=1000)
    usual = stops(explorer)
    control(explorer, "+ 1 walk").click()
    assert 1001 in stops(explorer)
    control(explorer, "Walks").index -= 1
    assert (stops(explorer), control(explorer, "Walks").value) == (usual, 100)


def test_no_label_stands_among_the_patience_curves():
    explorer = kl.patience_explorer(patience=200, layers=["claim"])
    assert layers(explorer.curve, "pin") == []
    (mine,) = layers(explorer.curve, "links")
    assert (mine.label, mine.x, mine.x2) == ("your patience", [200], [200])
