import pytest
from playwright.sync_api import expect

import knightlib as kl
from tests.browser.lab import PANEL, Square, press, readout, slider

pytestmark = pytest.mark.browser
DICE = "kl.replay(8, patience=200, seed=24)"


def status(widget):
    return widget.locator(".kl-status")


def detail(widget):
    return widget.locator(".kl-detail")


def test_replay(run):
    lab = run(*["kl.replay(8, rule=kl.rules.warnsdorff, onward=True)"] * 2, DICE)
    dice, walk = lab.widget(2), kl.dice_walk(patience=200, seed=24)
    press(dice, "Step", "Home")
    expect(detail(dice)).to_contain_text(
        f"2 open moves. The next hit takes {walk.rolls_per_step[1]} "
    )
    replay, other = lab.widget(0), lab.widget(1)
    expect(status(replay)).to_contain_text("all 64 squares")
    expect(lab.page.get_by_text("a still picture").first).to_be_hidden()

    Square(replay, 5, 4).click()
    expect(status(replay)).to_contain_text("Stuck after 60")
    expect(readout(replay, "Start row")).to_have_text("5")
    expect(replay.locator(".kl-mark")).to_have_count(4)

    press(replay, "Step", "Home")
    expect(detail(replay)).to_have_text("Step 1: on (5, 4) = e3, 8 open moves.")
    expect(status(replay)).to_have_text("1 of 64 squares so far.")
    expect(replay.locator(".kl-onward")).to_have_text(list("75333577"))
    replay.get_by_title("Play or pause").click()
    expect(detail(replay)).not_to_contain_text("Step 1:")
    replay.get_by_title("Play or pause").click()

    # A quick drag sends many changes at once, and the last must win.
    track = slider(replay, "Board size").locator(".noUi-base").bounding_box()
    slider(replay, "Board size").locator(".noUi-handle").hover()
    lab.page.mouse.down()
    for share in 1.1, 0.2, 1.1:
        lab.page.mouse.move(track["x"] + share * track["width"], track["y"], steps=15)
    lab.page.mouse.up()
    expect(replay.locator(".kl-light")).to_have_attribute("width", "30")
    expect(detail(replay)).to_contain_text("0 open moves")
    press(replay, "Board size", "Home")
    expect(detail(replay)).to_contain_text("Step 1: on (0, 0) = a1")
    expect(status(other)).to_contain_text("all 64 squares")

    light = other.locator(".kl-light").first
    expect(light).to_have_css("fill", "rgb(246, 241, 231)")
    lab.theme("Dark")
    expect(light).not_to_have_css("fill", "rgb(246, 241, 231)")
    lab.theme("Light")
    expect(light).to_have_css("fill", "rgb(246, 241, 231)")


def test_a_slider_keeps_the_arrow_keys_from_the_editor_and_no_others(run):
    """Notebook 7 would take them. JupyterLab does not, so this looks at the mark itself."""
    replay = run("kl.replay(5)").widget()
    for key, count in ("ArrowRight", 1), ("Home", 0):
        press(replay, "Board size", key)
        expect(replay.locator(".noUi-handle[data-lm-suppress-shortcuts]")).to_have_count(count)


def test_playing_by_mouse_and_keyboard(run):
    game = run("kl.play(5)").widget()
    for row, col in (0, 0), (2, 1), (1, 3), (3, 2):
        Square(game, row, col).click()
    for key in "ArrowDown", "ArrowLeft", "ArrowLeft", "Enter":
        game.page.keyboard.press(key)
    expect(status(game)).to_contain_text("Dead end! Stuck after 5")
    game.page.keyboard.press("Backspace")
    expect(status(game)).to_have_text("4 of 25 squares so far.")
    game.get_by_role("button", name="Undo").click()
    expect(game.get_by_role("application")).to_be_focused()
    game.page.keyboard.press("Backspace")
    expect(status(game)).to_have_text("2 of 25 squares so far.")


def test_mistakes_and_markup_show_as_text(run):
    lab = run(
        "def loop(p):\n    while p.board.rows == 9: pass\n    return p.moves[0]",
        "kl.replay(8, rule=loop)",
        "kl.report('01-the-knight', name='<i id=mark>$x$</i>')",
    )
    press(lab.widget(0), "Board size", "ArrowRight")
    expect(lab.widget(0).locator(".kl-error")).to_contain_text("never ends")
    expect(lab.page.locator(".jp-OutputArea").get_by_text("<i id=mark>$x$</i>")).to_be_visible()
    expect(lab.page.locator("#mark")).to_have_count(0)


def upload(lab, content):
    with lab.page.expect_file_chooser() as chooser:
        lab.widget().get_by_role("button", name="Upload a file", exact=True).click()
    chooser.value.set_files(
        {"name": "<i id=mark>.txt", "mimeType": "text/plain", "buffer": content}
    )


def settled(lab):
    """Wait until Python has had every message from the browser, and has answered."""
    trip = "await panel.sessionContext.session.kernel.requestExecute({code: ''}).done;"
    lab.page.evaluate(f"async () => {{ {PANEL}; {trip * 3} }}")


def test_an_upload(run):
    lab = run("kl.paste_board()")
    box = lab.widget()
    for _ in "once", "the same file again", "and again":
        upload(lab, b"<i id=mark> a1 b3 c5 c6")
        expect(status(box)).to_contain_text("Illegal jump")
        settled(lab)
        assert (readout(box, "Step").inner_text(), box.locator(".kl-mark").count()) == ("3", 1)
    box.locator("textarea").fill("")
    expect(status(box)).to_contain_text("No walk")
    expect(lab.page.locator("#mark")).to_have_count(0)

    upload(lab, b"trying a1 b3\n" * 1_000_000)
    expect(box.locator(".kl-error")).to_contain_text("13,000,000 bytes")
    upload(lab, b"Searching\n" * 90_000 + b"a1 b3 c5")
    expect(status(box)).to_contain_text("Stopped after 3")
    expect(box.locator("textarea")).to_have_value("")


def test_a_long_paste_is_read_but_stays_out_of_the_box(run):
    lab = run("kl.paste_board()", "print('Searching ' * 6000 + '\\na1 b3 c5')")
    lab.page.locator(".jp-OutputArea pre", has_text="Searching").select_text()
    lab.page.keyboard.press("Control+c")
    lab.widget().locator("textarea").press("Control+v")
    expect(status(lab.widget())).to_contain_text("Stopped after 3")
    expect(lab.widget().locator("textarea")).to_have_value("")


def test_a_map_says_that_it_is_unfinished_until_it_is_done(run):
    # However quick the machine is, this rule makes the largest map take many minutes.
    slow = "def slow(p):\n    time.sleep(p.board.rows // 30 / 500)\n    return p.moves[0]"
    starts = run("import time", slow, "kl.start_explorer(5, rule=slow)").widget()
    press(starts, "Board size", "End")
    expect(status(starts).first).to_contain_text("of 900 starts so far")
    expect(starts.get_by_text("Still working")).to_be_visible()
    press(starts, "Board size", "Home")
    expect(status(starts).first).to_have_text("1×1 ✓ found: 1 ✗ not found: 0")
    expect(starts.get_by_text("Still working")).to_be_hidden()


def test_quick_changes_end_on_the_last_step_of_the_last_walk(run):
    lab = run("kl.replay(12, rule=kl.rules.warnsdorff)")
    replay = lab.widget()
    for key, steps in ("ArrowLeft", "36"), ("ArrowRight", "144"):
        press(replay, "Board size", key, times=6)
        expect(status(replay)).to_contain_text(f"all {steps} squares")
        settled(lab)
        assert readout(replay, "Step").inner_text() == steps
        assert f"all {steps} squares" in status(replay).inner_text()


def test_saving_says_so_and_a_second_run_has_no_traceback(run):
    lab = run("kl.plots.save(kl.walk(3), f'{id(kl)}.gif');")
    output = lab.cell("kl.plots").locator(".jp-OutputArea")
    expect(output).to_contain_text("Saved ")
    lab.run_all(may_fail=True)
    expect(output).to_contain_text("exists already, and was kept")
    assert "Traceback" not in output.inner_text()
