import re

import pytest
from playwright.sync_api import expect

import knightlib as kl
from tests.browser.lab import Lab, press, readout, slider, square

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
    expect(lab.page.get_by_text("A still picture").first).to_be_hidden()

    square(replay, 5, 4).click()
    expect(status(replay)).to_contain_text("Stuck after 60")
    expect(readout(replay, "Start row")).to_have_text("5")
    expect(replay.locator(".kl-mark")).to_have_count(4)

    press(replay, "Step", "Home")
    expect(detail(replay)).to_have_text("Step 1: on (5, 4) = e3, 8 open moves.")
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
    expect(replay.locator(".kl-light")).to_have_count(450)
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


def test_playing_by_mouse_and_keyboard(run):
    game = run("kl.play(5)").widget()
    for row, col in (0, 0), (2, 1), (1, 3), (3, 2):
        square(game, row, col).click()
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


def test_an_upload(run):
    lab = run("kl.paste_board()")
    file = {"name": "<i id=mark>.txt", "mimeType": "text/plain", "buffer": b"<i id=mark> a1 b3 b4"}
    for _ in "once", "and the same file again":
        with lab.page.expect_file_chooser() as chooser:
            lab.widget().get_by_text("Upload a file").click()
        chooser.value.set_files(file)
        expect(status(lab.widget())).to_contain_text("Illegal jump")
        lab.widget().locator("textarea").fill("")
        expect(status(lab.widget())).to_contain_text("No walk")
    expect(lab.page.locator("#mark")).to_have_count(0)


def test_a_still_picture_remains_the_next_day(run, browser, server):
    lab = run("kl.replay(6, rule=kl.rules.warnsdorff)")
    expect(status(lab.widget())).to_contain_text("all 36 squares")
    lab.save()
    lab.page.evaluate("jupyterapp.serviceManager.sessions.shutdownAll()")
    reopened = Lab(browser, server, lab.path.name)
    expect(reopened.page.get_by_alt_text(re.compile("The 6×6 board"))).to_be_visible()
    expect(reopened.page.get_by_text("choose Run ▸ Run All Cells").last).to_be_visible()
    reopened.close()
