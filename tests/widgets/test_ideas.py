"""Each of the small widgets shows the truth of its lesson."""

import pytest

import knightlib as kl
from tests.widgets.driving import click, control, layers, status


@pytest.mark.parametrize("moves", [1, 3])
def test_waiting_knights_thin_out_as_the_formula_says(moves):
    explorer = kl.waiting_explorer(seed=1)
    control(explorer, "Roll").value = 50
    control(explorer, "Open moves").value = moves
    (line,), (dots,) = layers(explorer.chart, "line"), layers(explorer.crowd, "dots")
    assert line.y[50] == sum(until > 50 for until in dots.until)
    assert line.y[50] == pytest.approx(1000 * (1 - moves / 64) ** 50, rel=0.15)
    assert (control(explorer, "Roll").value, layers(explorer.chart, "pin")[0].x) == (50, [100])


def test_colours_run_out_just_where_the_proof_says():
    for board in kl.Board(5), kl.Board(6), kl.Board(5, 7):
        explorer = kl.colour_explorer(board)
        for start in board.squares:
            click(explorer.view, *start)
            assert ("none left!" in status(explorer)) == bool(kl.why_no_tour(board, start))


def test_blocking_the_centre_of_4x4_leaves_six_islands():
    explorer = kl.island_explorer(4)
    assert (status(explorer)[-10:], len(explorer.view.scene["jumps"])) == ("slands: 1.", 24)
    for square in (1, 1), (1, 2), (0, 0), (2, 1), (2, 2), (0, 0):
        click(explorer.view, *square)
    assert status(explorer) == "Blocked squares: 4. Islands: 6."


def test_failures_move_with_the_order():
    def failures():
        return [square for square, symbol, _ in explorer.map.scene["marks"] if symbol == "✗"]

    explorer = kl.order_explorer(5)
    assert failures() == [(4, 2)]
    control(explorer, "Flip top-bottom").click()
    assert failures() == [(0, 2)]
    click(explorer.view, 1, 0)
    assert explorer.order[:2] == ((-1, -2), (2, 1))


def test_the_tree_greys_what_pruning_saved():
    a, b, c, d = (0, 0), (1, 2), (2, 1), (2, 0)
    whole = [[a], [a, b], [a, b, d], [a, b], [a], [a, c], [a], []]
    explorer = kl.search_explorer(3, whole[:2] + whole[4:], unpruned=whole)
    pruned, tried = layers(explorer.chart, "links")
    assert (pruned.y, tried.y, tried.since) == ([3], [1, 2, 2], [1, 2, 4])
    assert layers(explorer.chart, "trail")[0].until == [6, 3, 5]


def test_a_repair_marks_its_pivot_and_its_two_jumps_and_recolours_nothing():
    stuck = [(0, 0), (2, 1), (3, 3), (1, 2), (2, 4), (0, 3), (2, 2), (1, 0), (0, 2), (1, 4)]
    before, after = kl.flipbook(5, [stuck, stuck[:3] + stuck[:2:-1]]).view.scene["frames"]
    assert after["outlined"] == [(3, 3)]
    assert after["jumps"] == [((3, 3), (1, 2), "false"), ((3, 3), (1, 4), "new")]
    assert before["plain"] is after["plain"] is True


def test_the_running_mean_rises_only_at_tours_and_nears_the_count():
    explorer = kl.knuth_explorer(5, walks=100_000, seed=1)
    explorer.finish()
    (mean,), (count,) = layers(explorer.chart, "line"), layers(explorer.chart, "level")
    rises = [x for x, low, high in zip(mean.x[1:], mean.y, mean.y[1:], strict=False) if high > low]
    assert rises == explorer.tours
    assert (count.y, mean.y[-1]) == ([304], pytest.approx(304, rel=0.3))


def test_a_peak_is_on_the_chart_or_else_is_named():
    seen = set()
    for seed in range(40):
        explorer = kl.knuth_explorer(5, walks=3000, seed=seed)
        explorer.finish()
        (mean,), chart = layers(explorer.chart, "line"), explorer.chart.shown
        assert max(y for x, y in zip(mean.x, mean.y, strict=True) if x >= 300) <= chart.y_range[1]
        assert bool(chart.notes) == (max(mean.y) > chart.y_range[1])
        seen.add(bool(chart.notes))
    assert seen == {True, False}
