"""After a restart, or the next day, nothing is lost and the student is told what to do."""

import re
import shutil

import pytest
from playwright.sync_api import expect

from tests.browser.lab import Square, new_notebook, press

pytestmark = pytest.mark.browser
SLIDERS = "from ipywidgets import interact\ninteract(lambda n: print('n is', n), n=(0, 8));"


def status(game):
    return game.locator(".kl-status")


def test_a_game_outlives_a_rerun_and_a_restart_and_stays_in_its_own_notebook(run, server):
    games = "game = kl.play(5, saved=''); game", "kl.play(5, saved='')"
    lab = run(notebook=new_notebook(server, *games, SLIDERS, "len(game.path)"))
    keyboard, game, other = lab.page.keyboard, lab.widget(0), lab.widget(1)
    files = set(lab.path.parent.glob("[!.]*"))
    for row, col in (0, 0), (2, 1), (1, 3):
        Square(game, row, col).click()
    expect(status(game)).to_have_text("3 of 25 squares so far.")
    keyboard.press("Shift+Enter")
    expect(lab.cell("kl.play").locator(".jp-InputPrompt")).to_have_text("[6]:")
    expect(status(game)).to_have_text("3 of 25 squares so far.")
    expect(status(other)).to_contain_text("Choose any square")

    game.get_by_text("Move this game").click()
    game.locator("code").click()
    keyboard.press("Control+c")
    lab.page.locator(".jp-Cell").nth(2).locator(".cm-line").click()
    for key in "End", "ArrowLeft", "ArrowLeft", "Control+v":
        keyboard.press(key)
    Square(game, 3, 2).click()
    expect(status(game)).to_have_text("4 of 25 squares so far.")

    lab.restart()
    expect(game).to_be_hidden()
    expect(lab.page.get_by_text("To use the widget, run this cell").first).to_be_visible()
    expect(lab.page.locator(".widget-interact")).to_be_hidden()
    expect(lab.page.get_by_text("To use the sliders, run this cell")).to_be_visible()
    lab.run_all()
    expect(lab.cell("len(game").locator(".jp-OutputArea-output")).to_have_text("4")
    expect(status(other)).to_have_text("3 of 25 squares so far.")
    assert set(lab.path.parent.glob("[!.]*")) == files

    lab.save()
    classmates = shutil.copy(lab.path, lab.path.with_stem(f"{lab.path.stem}-copy"))
    lab.close_notebook()
    lab.open(classmates.name).run_all()
    expect(status(game)).to_contain_text("Choose any square")


def test_a_lost_widget_leaves_advice_and_no_error(run):
    lab = run("kl.replay(6, rule=kl.rules.warnsdorff)", SLIDERS)
    page, sliders = lab.page, lab.page.locator(".widget-interact")
    advice = page.get_by_text("To use the sliders, run this cell")
    expect(status(lab.widget())).to_contain_text("all 36 squares")
    press(sliders, "n", "End")
    expect(sliders).to_contain_text("n is 8")
    expect(advice).to_be_hidden()

    lab.save()
    lab.close_notebook()
    lab.open(lab.path.name)
    errors = page.get_by_text("model not found")
    expect(errors).to_have_count(2)
    assert [error.is_visible() for error in errors.all()] == [False, False]
    expect(advice).to_be_visible()
    expect(page.get_by_alt_text(re.compile("The 6×6 board"))).to_be_visible()
    expect(page.get_by_text("To use the widget, run this cell")).to_be_visible()
