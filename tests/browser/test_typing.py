"""Real clicks and keys, on the settings that `knightlib` gives a student."""

import json
import shutil
import uuid
from pathlib import Path

import pytest
from nbconvert import HTMLExporter
from playwright.sync_api import expect

from knightlib.classroom.marking.intake.submission import read_submission
from tests.browser.lab import Square, slider

pytestmark = pytest.mark.browser
ANSWER = "next I add a box, dd, if 3 < 4"  # most of these letters are also shortcuts


@pytest.mark.parametrize("name", ["01-the-knight", "homework-1-random-walks"])
def test_one_click_fills_an_answer_box_that_cannot_be_cut(name, opened, server):
    folder = Path(server["root_dir"])
    mine = shutil.copy(folder / f"{name}.ipynb", folder / f"{uuid.uuid4().hex}.ipynb")
    lab = opened(mine.name)
    keyboard, box = lab.page.keyboard, lab.page.locator(".jp-RawCell").first
    cells = len(json.loads(mine.read_bytes())["cells"])
    box.locator(".jp-InputArea-editor").click()
    keyboard.type(ANSWER)
    for cell in box, lab.cell(".check("):
        cell.locator(".jp-InputPrompt").click()
        keyboard.type("xdd")
    saved = lab.save()
    expect(lab.page.get_by_text("Jupyter news")).to_have_count(0)
    assert len(saved.cells) == cells
    assert next(iter(read_submission(saved).written.values())) == ANSWER
    assert ANSWER.replace("<", "&lt;") in HTMLExporter().from_notebook_node(saved)[0]


def test_shift_enter_opens_an_answer_box_for_typing(opened, server):
    folder = Path(server["root_dir"])
    mine = shutil.copy(folder / "homework-2-warnsdorff.ipynb", folder / f"{uuid.uuid4().hex}.ipynb")
    lab, cells = opened(mine.name), len(json.loads(mine.read_bytes())["cells"])
    lab.cell("last_square").locator(".cm-line").first.click()
    lab.page.keyboard.press("Shift+Enter")
    expect(lab.cell("Replay both walks")).to_be_focused()
    lab.page.keyboard.press("Shift+Enter")
    expect(lab.page.locator(".jp-RawCell .cm-content").first).to_be_focused()
    lab.page.keyboard.type(ANSWER)
    saved = lab.save()
    assert (len(saved.cells), read_submission(saved).written["first-difference"]) == (cells, ANSWER)


@pytest.mark.parametrize("part", ["board", "slider", "button"])
def test_saving_and_running_work_after_a_click_on_a_widget(part, run):
    lab = run("kl.play(5)", "pass")
    game = lab.widget()
    parts = {
        "board": Square(game, 0, 0),
        "slider": slider(game, "Board size").locator(".noUi-handle"),
        "button": game.get_by_role("button", name="Undo"),
    }
    parts[part].click()
    assert lab.save().cells[1].execution_count == 2
    parts[part].click()
    lab.page.keyboard.press("Shift+Enter")
    expect(lab.cell("kl.play").locator(".jp-InputPrompt")).to_have_text("[4]:")
