"""Callbacks, driven by setting values. The browser tests cover what is drawn."""

import gc
import tracemalloc
from datetime import datetime

import ipywidgets as widgets
import pytest
from matplotlib import pyplot
from matplotlib.figure import Figure

import knightlib as kl
from knightlib.support import deadline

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
}


def controls(widget):
    for child in getattr(widget, "children", ()):
        yield child
        yield from controls(child)


def control(widget, description):
    return next(c for c in controls(widget) if getattr(c, "description", "") == description)


def click(view, row, col):
    view._handle_custom_msg({"square": [row, col]}, [])


def status(widget):
    return widget.view.scene["status"]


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
    assert widget.picture().description


def test_replay_follows_its_sliders_and_clicks():
    replay = kl.replay(8, (7, 6), rule=kl.rules.warnsdorff)
    size = control(replay, "Board size")
    assert (size.min, size.max) == (1, 30)
    size.value = 5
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
    assert "colour" not in status(starts)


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
    [(endless, "never ends"), (raises_markup, "&lt;img src=x&gt;"), (lambda p: None, "At step 1")],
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
    assert "colour" in status(kl.replay(5, (0, 1), solver=kl.find_tour))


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
    ],
)
def test_bad_arguments_raise_at_once(call):
    with pytest.raises((TypeError, ValueError), match=r"\.$"):
        call()


def test_a_dice_walk_shows_its_rolls_and_the_missed_move():
    walk = kl.dice_walk(patience=30, seed=1)
    scene = kl.replay(walk).view.scene
    assert scene["rolls"] == list(walk.rolls_per_step)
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


def test_the_histogram_explorer_overlays_a_second_start():
    explorer = kl.histogram_explorer(6, seed=1)
    control(explorer, "Second start").value = control(explorer, "Log scale").value = True
    (ax,) = explorer.figure.axes
    assert ax.get_yscale() == "log"
    assert ax.get_legend_handles_labels()[1][1].startswith("from (3, 3)")
    assert explorer.tally.counts.equals(kl.squares_reached(6, seed=1).counts)


def test_the_start_map_gives_reasons_and_outlines_partners():
    starts = kl.start_explorer(5, reasons=True, symmetric=True)
    click(starts.map, 4, 2)
    assert "exists, but the rule did not find it" in status(starts)
    assert starts.map.scene["outlined"] == [(0, 2), (2, 0), (2, 4), (4, 2)]
    click(starts.map, 0, 1)
    assert "colour" in status(starts)


def test_side_by_side_marks_the_first_difference():
    pair = kl.side_by_side(5, (4, 2))
    assert "step 10" in pair.message.value
    assert [view.scene["outlined"] for view in pair.views] == [[(2, 1)], [(3, 0)]]
    pair.map_back.value = True
    assert pair.views[0].scene["path"][:9] == pair.views[1].scene["path"][:9]
    pair.symmetry.value = "identity"
    assert "all the way" in pair.message.value


def test_a_flipbook_names_each_change():
    a, b, c = (0, 0), (1, 2), (2, 1)
    frames = kl.flipbook(5, [[a], [a, b], [a], [c, a]]).view.scene["frames"]
    assert [f["note"].split(":")[0] for f in frames] == [
        "Start",
        "Forward",
        "Retreat",
        "Rearranged",
    ]


def test_pasting_and_uploading():
    box = kl.paste_board("a1 b3 b4")
    assert status(box).startswith("Illegal jump")
    assert box.view.scene["false_jump"] == [(5, 1), (4, 1)]
    box.text.value = "<b>hello</b>"
    assert "No walk was found" in box.message.value
    tour = kl.walk(5, rule=kl.rules.warnsdorff)
    content = memoryview(str(tour).encode("utf-16"))
    box.upload.value = [
        {
            "name": "t.txt",
            "type": "",
            "size": 1,
            "content": content,
            "last_modified": datetime.now(),
        }
    ]
    assert box.walk == tour
    assert "5×5" in box.message.value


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
