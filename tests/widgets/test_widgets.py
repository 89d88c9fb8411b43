"""Callbacks, driven by setting values. The browser tests cover what is drawn."""

import gc
import random
import re
import tracemalloc

import ipywidgets as widgets
import numpy as np
import pytest
from matplotlib import pyplot
from matplotlib.figure import Figure

import knightlib as kl
from knightlib.support import deadline
from knightlib.widgets import panel
from knightlib.widgets.panel import still_picture
from tests.widgets.driving import click, control, controls, status

WIDGETS = {
    "replay": lambda: kl.replay(8),
    "rectangle": lambda: kl.replay((3, 7), rules=[kl.rules.roth, kl.rules.at_random], onward=True),
    "dice": lambda: kl.replay(8, patience=100),
    "solver": lambda: kl.replay(8, solver=kl.find_tour),
    "play": kl.play,
    "histogram": kl.histogram_explorer,
    "patience": kl.patience_explorer,
    "starts": lambda: kl.start_explorer(reasons=True, symmetric=True),
    "mirrors": lambda: kl.side_by_side((5, 6)),
    "waiting": kl.waiting_explorer,
    "colours": kl.colour_explorer,
    "islands": kl.island_explorer,
    "orders": kl.order_explorer,
    "knuth": kl.knuth_explorer,
    "search": lambda: kl.search_explorer(3, [[(0, 0)], [(0, 0), (1, 2)], [(0, 0)], []]),
}


@pytest.mark.parametrize("name", WIDGETS)
def test_every_control_goes_to_both_ends_without_an_error(name):
    widget = WIDGETS[name]()
    for item in list(controls(widget))[::-1]:
        if isinstance(item, widgets.IntSlider):
            trait, ends = "value", (item.max, item.min)
        elif isinstance(item, widgets.SelectionSlider | widgets.Dropdown):
            trait, ends = "index", (len(item.options) - 1, 0)
        elif isinstance(item, widgets.Checkbox):
            trait, ends = "value", (False, True)
        else:
            continue
        for end in ends:
            setattr(item, trait, end)
            assert "kl-error" not in widget.message.value, item
    assert still_picture(*widget.pictured())["text/plain"]
    widget.settle()
    assert_colab_can_draw_each_slider(widget)


def assert_colab_can_draw_each_slider(widget):
    """Its sliders fail if their two ends are equal."""
    for item in controls(widget):
        if isinstance(item, widgets.IntSlider):
            sent = item.get_state()
            assert (sent["min"] < sent["max"], sent["disabled"]) == (True, item.min == item.max)


def test_a_slider_with_one_value_is_drawn_locked_until_it_has_more():
    box = kl.paste_board()
    for widget in box, kl.replay(1), kl.flipbook(5, [[(0, 0)]]), kl.histogram_explorer((1, 5)):
        assert_colab_can_draw_each_slider(widget)
    assert control(box, "Step").disabled
    box.text.value = "a1 b3 c5"
    sent = control(box, "Step").get_state()
    assert (sent["max"], sent["disabled"]) == (3, False)


def test_replay_follows_its_sliders_and_clicks():
    replay = kl.replay(8, (7, 6), rule=kl.rules.warnsdorff)
    size = control(replay, "Board size")
    assert (size.min, size.max) == (1, 30)
    size.value = 5
    replay.finish()
    assert control(replay, "Start row").max == 4
    assert replay.walk == kl.walk(5, (4, 4), rule=kl.rules.warnsdorff)
    click(replay.view, 4, 2)
    assert control(replay, "Start column").value == 2
    assert status(replay).startswith("Stuck after 17")
    assert control(replay, "Step").max == control(replay, "Step").value == 17
    assert len(replay.view.scene["marks"]) == 8


def test_new_walk_is_offered_only_for_a_rule_that_uses_chance():
    replay = kl.replay(8, seed=1, rules=[kl.rules.at_random, kl.rules.warnsdorff])
    assert replay.walk == kl.walk(seed=1)
    assert replay.again.layout.display is None
    replay.again.click()
    assert replay.walk != kl.walk(seed=1)
    control(replay, "Rule").value = kl.rules.warnsdorff
    assert replay.again.layout.display == "none"


def test_early_widgets_give_nothing_away():
    replay = kl.replay(8)
    assert (replay.menu.layout.display, replay.view.scene["onward"]) == ("none", False)
    starts = kl.start_explorer(5, (0, 1))
    assert starts.reasons not in list(controls(starts))
    assert "∅" not in str(starts.map.scene)
    assert "colour" not in status(starts) + starts.message.value


def test_two_copies_do_not_interfere():
    first, second = kl.replay(8, seed=1), kl.replay(8, seed=1)
    control(first, "Board size").value = 6
    assert (first.view.scene["rows"], second.view.scene["rows"]) == (6, 8)


def endless(position):
    while True:
        pass


def raises_markup(position):
    raise RuntimeError("<img src=x>")


@pytest.mark.parametrize(
    "make", [kl.replay, kl.start_explorer, kl.side_by_side, kl.histogram_explorer]
)
@pytest.mark.parametrize(
    ("rule", "message"),
    [
        (endless, "never ends"),
        (raises_markup, "&lt;img src=x&gt;"),
        (lambda p: None, "At step 1"),
        (lambda p: input(), "nobody is there"),
    ],
)
def test_a_students_mistake_shows_in_the_widget(make, rule, message, monkeypatch):
    monkeypatch.setattr(deadline, "STEPS", 50_000)
    assert message in make(5, rule=rule).message.value


def test_an_error_clears_when_the_sliders_move_on():
    replay = kl.replay(8, rule=lambda p: p.moves[0] if p.board.rows == 8 else None)
    control(replay, "Board size").value = 9
    assert (replay.walk, "kl-error" in replay.message.value) == (None, True)
    control(replay, "Board size").value = 8
    assert (replay.walk.board.rows, replay.message.value) == (8, "")


def test_a_solvers_no_is_an_answer():
    assert "colour" in kl.replay(5, (0, 1), solver=kl.find_tour).message.value


@pytest.mark.parametrize(
    "call",
    [
        lambda: kl.replay(31),
        lambda: kl.replay(5, (5, 5)),
        lambda: kl.replay(kl.walk(), (0, 0)),
        lambda: kl.replay(rule=kl.rules.roth, patience=5),
        lambda: kl.replay(rule="warnsdorff"),
        lambda: kl.side_by_side((3, 4), symmetry="quarter turn left"),
        lambda: kl.flipbook(5, []),
        lambda: kl.flipbook(5, iter(lambda: [(0, 0)], None)),
        lambda: kl.histogram_explorer(lengths=[65]),
        lambda: kl.histogram_explorer(solver=7),
        lambda: kl.knuth_explorer(9),
        lambda: kl.waiting_explorer(moves=9),
    ],
)
def test_bad_arguments_raise_at_once(call):
    with pytest.raises((TypeError, ValueError), match=r"\.$"):
        call()


def test_a_dice_walk_shows_its_rolls_and_the_missed_move():
    walk = kl.dice_walk(patience=30, seed=1)
    scene = kl.replay(walk).view.scene
    assert scene["rolls"] == [*walk.rolls_per_step[1:], 30]
    assert {square for square, symbol, _ in scene["marks"] if symbol == "!"} == set(walk.open_moves)


def test_a_large_walk_is_a_still_picture():
    assert "<img" in kl.replay(kl.walk(40, rule=kl.rules.roth)).children[1].value


def test_playing_by_hand():
    game = kl.play(5)
    for square in (0, 0), (1, 1):
        click(game.view, *square)
    assert "not a knight's move" in status(game)
    for square in (2, 1), (1, 3), (3, 2), (4, 0):
        click(game.view, *square)
    assert status(game).startswith("Dead end! Stuck after 5")
    control(game, "Undo").click()
    control(game, "Board size").value = 6
    control(game, "Board size").value = 5
    assert len(game.walk) == 4
    control(game, "Start again").click()
    assert game.walk is None
    control(game, "Undo").click()
    assert len(game.walk) == 4


def test_a_rule_that_fails_shows_its_line_its_prints_and_the_walk_so_far():
    def lookup(position):
        print("on", position.square)
        return position.moves[0] if len(position.path) < 4 else {}[0, 8]

    for make in kl.replay, kl.start_explorer, kl.side_by_side, kl.histogram_explorer:
        widget = make(8, rule=lookup)
        assert "lookup failed at step 4, on (1, 6)" in widget.message.value
        assert (
            "KeyError: (0, 8)\nIn lookup, at: return position.moves[0] if" in widget.message.value
        )
        assert "on (1, 6)" in widget.printed.value
        assert widget.view.scene["path"] == [(0, 0), (1, 2), (0, 4), (1, 6)]


def test_changing_the_rule_keeps_the_step_but_a_new_start_shows_its_end():
    for make in kl.replay, kl.start_explorer:
        widget = make(8, rule=kl.rules.roth, rules=[kl.rules.fixed_table])
        control(widget, "Step").value = 20
        control(widget, "Rule").value = kl.rules.fixed_table
        assert widget.view.step == 20
        control(widget, "Start row").value = 1
        assert widget.view.step == len(widget.view.scene["path"]) > 20


def test_a_solver_may_return_a_list_and_use_chance():
    replay = kl.replay(
        5, solver=lambda board, start: [start, random.choice(board.neighbours(start))]
    )
    assert (len(replay.walk), replay.again.layout.display) == (2, None)
    assert "Illegal jump" in kl.replay(5, solver=lambda _, start: [start, start]).message.value


@pytest.mark.parametrize(
    "pick", [random.choice, lambda moves: moves[np.random.randint(len(moves))]]
)
def test_the_start_map_replays_the_very_walk_that_it_marked(pick):
    def loose_ties(position):
        fewest = min(map(position.onward, position.moves))
        return pick([move for move in position.moves if position.onward(move) == fewest])

    starts = kl.start_explorer(7, rule=loose_ties)
    starts.finish()
    marks = starts.map.scene["marks"]
    for square, symbol, _ in marks:
        click(starts.map, *square)
        assert (len(starts.view.scene["path"]) == 49) == (symbol == "✓")
    assert (len(marks), control(starts, "Board size").max) == (49, 30)


def test_the_start_map_gives_reasons_and_outlines_partners():
    starts = kl.start_explorer(5, reasons=True, symmetric=True)
    click(starts.map, 4, 2)
    assert "exists, but the rule did not find it" in starts.message.value
    assert starts.map.scene["outlined"] == [(0, 2), (2, 0), (2, 4), (4, 2)]
    click(starts.map, 0, 1)
    assert "colour" in starts.message.value


def test_side_by_side_marks_the_first_difference():
    pair = kl.side_by_side(5, (4, 2))
    assert "step 10" in pair.message.value
    assert [view.scene["outlined"] for view in pair.views] == [[(2, 1)], [(3, 0)]]
    control(pair, "Step").value = 9
    pair.map_back.value = True
    assert control(pair, "Step").value == 9
    assert pair.views[0].scene["path"][:9] == pair.views[1].scene["path"][:9]
    pair.symmetry.value = "identity"
    assert "all the way" in pair.message.value


def test_a_flipbook_names_each_change():
    a, b, c = (0, 0), (1, 2), (2, 1)
    frames = kl.flipbook(5, [[a], [a, b], [a], [c, a]]).view.scene["frames"]
    assert [f["status"].split(":")[0] for f in frames] == [
        "Start",
        "Forward",
        "Retreat",
        "Rearranged",
    ]


def test_pasting_and_uploading():
    box = kl.paste_board("a1 b3 b4")
    assert status(box).startswith("Illegal jump")
    assert box.view.scene["jumps"] == [((5, 1), (4, 1), "false")]
    box.text.value = "<b>hello</b>"
    assert "No walk was found" in box.message.value
    tour = kl.walk(5, rule=kl.rules.warnsdorff)
    for _ in "once", "and again":
        box.text.value = ""
        upload(box, str(tour).encode("utf-16"))
        assert (box.walk, "5×5" in box.message.value) == (tour, True)
    upload(box, b"PK\x03\x04\x14\x00")
    assert (box.walk, status(box)) == (None, "No walk to show.")
    assert "not a plain text file" in box.message.value


def upload(box, data):
    box.upload._handle_custom_msg({"size": len(data)}, [memoryview(data)])


def test_a_long_upload_is_read_but_stays_out_of_the_box():
    box, tour = kl.paste_board("a1"), kl.walk(5, rule=kl.rules.warnsdorff)
    upload(box, ("Searching\n" * 10_000 + str(tour)).encode())
    assert (box.walk, box.text.value) == (tour, "")
    control(box, "Board size").value = "5"
    assert box.walk == tour
    box.text.value = "a1"
    box.text.value = ""
    assert box.walk is None


def test_a_saved_game_opens_on_its_own_board_and_can_be_undone():
    game = kl.play(8, (0, 0), saved="3x4: a3 c2 a1")
    assert (game.board, game.path) == (kl.Board(3, 4), [(0, 0), (1, 2), (2, 0)])
    control(game, "Undo").click()
    assert len(game.walk) == 2
    for text in "a8 b6", "8x8:", "8x8: a8 a7":
        with pytest.raises(ValueError, match=r"\.$"):
            kl.play(saved=text)


def test_an_unfinished_map_says_so(monkeypatch):
    monkeypatch.setattr(panel, "SLICE", -1)
    starts = kl.start_explorer(6)
    assert "Not finished: 1 of 36" in starts.map.scene["status"]
    assert starts.working.layout.display is None
    starts.finish()
    assert ("Not finished" in starts.map.scene["status"], starts.working.layout.display) == (
        False,
        "none",
    )


@pytest.mark.parametrize("name", WIDGETS)
def test_a_board_that_takes_clicks_says_so(name):
    widget = WIDGETS[name]()
    boards = [view for view in widget.views if getattr(view, "takes_clicks", False)]
    texts = [c.value for c in controls(widget) if isinstance(c, widgets.HTML)]
    texts += [board.scene["status"] for board in boards]
    assert any("Click a" in text for text in texts) == bool(boards)


@pytest.mark.parametrize(
    ("text", "remedy", "value"),
    [("(1,1) (2,3) (3,5)", "Counting from", 1), ("1,,,\n,,2,\n,,,", "Board size", "3 x 4")],
)
def test_the_paste_box_asks_only_for_what_it_has_a_control_for(text, remedy, value):
    box = kl.paste_board(text)
    assert box.walk is None
    assert not re.search(r"first=|board=|Path", box.message.value)
    control(box, remedy).value = value
    assert box.walk[:2] == ((0, 0), (1, 2))


def test_slider_changes_leave_memory_flat_and_no_figure_open():
    replay, explorer = kl.replay(8), kl.histogram_explorer(8, walks=10)

    def drag(changes):
        for change in range(changes):
            control(replay, "Board size").value = 5 + change % 6
        gc.collect()
        return tracemalloc.get_traced_memory()[0], sum(
            isinstance(o, Figure) for o in gc.get_objects()
        )

    figures = drag(0)[1]
    for row in range(1, 6):
        control(explorer, "Start row").value = row
    tracemalloc.start()
    before, after = drag(24), drag(498)
    tracemalloc.stop()
    assert after[0] - before[0] < 200_000
    assert (after[1], pyplot.get_fignums()) == (figures, [])


def test_the_chosen_step_outlives_a_rule_that_gets_stuck_before_it():
    replay = kl.replay(8, rules=[kl.rules.roth, kl.rules.at_random], seed=1)
    control(replay, "Step").value = 50
    for rule, step in (kl.rules.at_random, len(kl.walk(seed=1))), (kl.rules.roth, 50):
        control(replay, "Rule").value = rule
        assert replay.view.step == step
