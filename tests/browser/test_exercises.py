"""A student types the answer to each exercise that uses a new tool, and sees the result."""

import re
import shutil
import uuid
from pathlib import Path
from textwrap import dedent

import nbformat
import pytest
from playwright.sync_api import expect

from knightlib.course.cell_code import exercises_checked
from knightlib.course.contents import notebooks
from knightlib.course.editions.student_edition import SOLVED_BLOCK
from tests.browser.lab import press

pytestmark = pytest.mark.browser
LONG = pytest.mark.exhaustive
TYPED = [
    pytest.param(2, ["random-walk", "own-histogram", "mean-and-share"], marks=LONG),
    pytest.param(3, ["dice-walk", "patience-table"], marks=LONG),
    (4, ["own-score", "onward-count", "own-sliders"]),
    pytest.param(5, ["own-map"], marks=LONG),
    pytest.param(6, ["map-symmetry"], marks=LONG),
    pytest.param(7, ["trace-search"], marks=LONG),
    pytest.param(8, ["walk-chance", "running-mean"], marks=LONG),
]


def type_over(cell, gap, lines):
    """Replace the line that holds `gap`. The editor's own indent is typed over too."""
    keyboard = cell.page.keyboard
    cell.locator(".cm-line", has_text=gap).click()
    for number, line in enumerate(lines):
        keyboard.press("Enter" if number else "End")
        keyboard.press("Shift+Home")
        if not number and line.startswith(" "):
            keyboard.press("Shift+Home")  # the first press stops at the indent
        keyboard.type(line)


def answer(lab, exercise, solved):
    source = next(c.source for c in solved.cells if exercise in exercises_checked(c.source))
    cell = lab.cell(f'kl.check("{exercise}"')
    for _, block in SOLVED_BLOCK.findall(source):
        type_over(cell, "your code here", [f"    {line}" for line in dedent(block).splitlines()])
    for line in re.findall(r"(?m)^(.*)  # SOLUTION$", source):
        type_over(cell, "your answer here", [line])
    lab.page.keyboard.press("Shift+Enter")
    return cell


@pytest.mark.parametrize(("lesson", "exercises"), TYPED)
def test_a_typed_answer_is_right(lesson, exercises, run, server):
    mine = Path(server["root_dir"], f"{uuid.uuid4().hex}.ipynb")
    shutil.copy(notebooks()[lesson - 1], mine)
    lab, solved = run(notebook=mine.name), nbformat.read(notebooks(solved=True)[lesson - 1], 4)
    for exercise in exercises:
        cell = answer(lab, exercise, solved)
        expect(cell.get_by_text("✓ Right.")).to_be_in_viewport()
    if exercise == "own-sliders":
        expect(cell.get_by_alt_text(re.compile(r"8×8 board.* from \(5, 5\)"))).to_be_visible()
        press(cell, "size", "Home")
        expect(cell.locator(".jp-OutputArea").first).to_contain_text("off the board")
