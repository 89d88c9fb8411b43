import pytest
from playwright.sync_api import expect

import knightlib as kl
from tests.browser.lab import Square, press, slider
from tests.widgets.driving import control

pytestmark = pytest.mark.browser


def parts(explorer):
    chart = explorer.locator(".kl-chart").first
    board = explorer.locator(".kl-board .kl-status")
    return (
        chart.locator(".kl-status"),
        chart.locator(".kl-frame svg"),
        chart.get_by_role("status"),
        board,
    )


def test_the_histogram(run):
    lab = run("kl.histogram_explorer(5, walks=0, seed=1)")
    explorer, mouse = lab.widget(), lab.page.mouse
    title, bars, readout, board = parts(explorer)

    explorer.get_by_role("button", name="+ 1 walk").click()
    expect(title).to_have_text("1 walk on 5×5")
    expect(board).to_contain_text("Stuck after")
    explorer.get_by_role("button", name="+ 10").click()
    expect(title).to_have_text("11 walks on 5×5")
    count = slider(explorer, "Walks").locator(".widget-readout")
    expect(count).to_have_text("11")
    slider(explorer, "Walks").locator(".noUi-handle").press("Tab")
    lab.page.keyboard.type("77")
    expect(count).to_have_text("11")
    Square(explorer, 2, 2).click()  # the small board is no control
    explorer.get_by_role("button", name="+ 1 walk").click()
    expect(title).to_have_text("12 walks on 5×5")
    expect(count).to_have_text("12")
    expect(explorer).to_contain_text("From (0, 0)")

    press(explorer, "Walks", "End")
    expect(title).to_have_text("1,000,000 walks on 5×5")
    twin = kl.histogram_explorer(5, walks=0, seed=1)
    for button in "+ 1 walk", "+ 10", "+ 1 walk":
        control(twin, button).click()
    twin.walks.value = 1_000_000
    twin.finish()
    tally = twin.tally
    bars.press("End")
    expect(readout).to_have_text(f"Walks of length 25: {tally.tours:,}.")
    bars.press("Enter")
    expect(board).to_have_text("Tour.")
    bars.press("ArrowLeft")
    expect(readout).to_have_text(f"Walks of length 24: {tally.counts[24]:,}.")
    bars.click(position={"x": 2, "y": 50})
    expect(board).to_have_text(f"Stuck after {tally.counts[tally.counts > 0].index[0]}.")

    # It follows a drag before the button is let go, though a million walks are owed each time.
    track = slider(explorer, "Board size").locator(".noUi-base").bounding_box()
    slider(explorer, "Board size").locator(".noUi-handle").hover()
    mouse.down()
    for share, board_name in (1.1, "30×30"), (-0.1, "1×1"):
        mouse.move(track["x"] + share * track["width"], track["y"], steps=15)
        expect(title).to_contain_text(board_name)
    mouse.up()

    blue = bars.locator(".kl-as-bars")
    expect(blue).to_have_css("fill", "rgb(42, 120, 181)")
    lab.theme("Dark")
    expect(blue).to_have_css("fill", "rgb(90, 167, 230)")
    lab.theme("Light")
    expect(blue).to_have_css("fill", "rgb(42, 120, 181)")


def test_a_chart_steps_in_the_browser(run):
    explorer = run("kl.waiting_explorer(seed=1)").widget()
    expect(explorer).to_contain_text("After roll 0, still waiting: 1,000.")
    press(explorer, "Roll", "End")
    left = sum(kl.waiting_explorer(seed=1).waits > 300)
    expect(explorer).to_contain_text(f"After roll 300, still waiting: {left}.")
    assert explorer.locator(".kl-as-dots").get_attribute("d").count("M") == left


def test_squares_and_bars_work_by_touch(run):
    lab = run("kl.patience_explorer(5, seed=1)", "kl.replay(5)", has_touch=True)
    explorer, replay = lab.widget(0), lab.widget(1)
    _, bars, readout, board = parts(explorer)
    Square(replay, 2, 3).tap()
    expect(slider(replay, "Start column").locator(".widget-readout")).to_have_text("3")
    bars.tap()
    expect(readout).to_contain_text("Walks of length")
    expect(board).to_contain_text("Stuck after")
