import re

import pytest
from playwright.sync_api import expect

from tests.browser.lab import Lab, press, readout, serve, slider, square


def status(widget):
    return widget.locator(".kl-status")


def detail(widget):
    return widget.locator(".kl-detail")


def test_replay(run):
    lab = run(*["kl.replay(8, rule=kl.rules.warnsdorff, onward=True)"] * 2)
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


def test_a_long_status_wraps_and_the_boards_stay_side_by_side(run):
    boards = run("kl.start_explorer((4, 7), (1, 1), reasons=True)").widget().locator(".kl-board")
    expect(boards.last).to_contain_text("four-wide")
    assert boards.first.bounding_box()["y"] == boards.last.bounding_box()["y"]


def test_playing_by_mouse_and_keyboard(run):
    game = run("kl.play(5)").widget()
    for row, col in (0, 0), (2, 1), (1, 3), (3, 2):
        square(game, row, col).click()
    for key in "ArrowDown", "ArrowLeft", "ArrowLeft", "Enter":
        game.page.keyboard.press(key)
    expect(status(game)).to_contain_text("Dead end! Stuck after 5")
    game.page.keyboard.press("Backspace")
    expect(status(game)).to_have_text("4 of 25 squares so far.")


def test_mistakes_and_markup_show_as_text(run):
    lab = run(
        "def loop(p):\n    while p.board.rows == 9: pass\n    return p.moves[0]",
        "kl.replay(8, rule=loop)",
        "kl.paste_board()",
        "kl.report('01-the-knight', name='<i id=mark>$x$</i>')",
    )
    press(lab.widget(0), "Board size", "ArrowRight")
    expect(lab.widget(0).locator(".kl-error")).to_contain_text("never ends")
    file = {"name": "<i id=mark>.txt", "mimeType": "text/plain", "buffer": b"<i id=mark> a1 b3 b4"}
    with lab.page.expect_file_chooser() as chooser:
        lab.widget(1).get_by_text("Upload a file").click()
    chooser.value.set_files(file)
    expect(status(lab.widget(1))).to_contain_text("Illegal jump")
    expect(lab.page.locator(".jp-OutputArea").get_by_text("<i id=mark>$x$</i>")).to_be_visible()
    expect(lab.page.locator("#mark")).to_have_count(0)


def test_a_long_run_shows_progress_and_stops_on_interrupt(run):
    lab = run()
    lab.page.locator(".cm-content").first.fill(
        "import knightlib; knightlib.squares_reached(walks=10**10)"
    )
    lab.page.keyboard.press("Shift+Enter")
    expect(lab.page.locator(".jp-OutputArea").first).to_contain_text("walks/s")
    lab.menu("Kernel", "Interrupt Kernel")
    expect(lab.page.locator(".jp-OutputArea").first).to_contain_text("KeyboardInterrupt")


def test_a_still_picture_remains_the_next_day(run, browser, server):
    lab = run("kl.replay(6, rule=kl.rules.warnsdorff)")
    expect(status(lab.widget())).to_contain_text("all 36 squares")
    lab.save()
    lab.page.evaluate("jupyterapp.serviceManager.sessions.shutdownAll()")
    reopened = Lab(browser, server, lab.path.name)
    expect(reopened.page.get_by_alt_text(re.compile("The 6×6 board"))).to_be_visible()
    reopened.close()


@pytest.mark.parametrize("with_token", [True, False])
def test_the_server_is_on_loopback_behind_its_token(with_token, browser, server):
    assert server["url"].startswith("http://127.0.0.1:")
    page = browser.new_page()
    page.goto(server["url"] + (f"?token={server['token']}" if with_token else ""))
    expect(page.locator("body")).to_contain_text(
        "1. The knight" if with_token else "Password or token"
    )
    page.close()


def test_a_busy_port_is_passed_over(server, tmp_path):
    with serve(tmp_path, f"--port={server['port']}") as second:
        assert second["port"] != server["port"]
