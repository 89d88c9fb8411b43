"""Several kernels share through a folder and through a paste, and the teacher watches."""

import subprocess
import sys

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser
WALKS = "kl.squares_reached(8, walks=1000, seed={}).lengths"
ANOTHER_STUDENT = """
import sys
from jupyter_client.manager import run_kernel
with run_kernel(startup_timeout=600) as client:
    client.execute_interactive(sys.argv[1], output_hook=lambda message: None)
"""


def test_the_room_follows_a_folder_and_a_paste(run, tmp_path):
    shared = tmp_path / "room"
    shared.mkdir()
    student = run('kl.check("mean-guess", 20)', f"kl.share({WALKS.format(0)})")
    student.page.get_by_role("button", name="Copy", exact=True).click()
    expect(student.page.get_by_role("button", name="Copied ✓")).to_be_visible()
    line = student.page.evaluate("getSelection().toString()")

    teacher = run("kl.projector(True)", f"kl.room({str(shared)!r})")
    teacher.page.set_viewport_size({"width": 1280, "height": 720})
    room = teacher.widget()
    for number in 1, 2:
        (home := tmp_path / f"student-{number}").mkdir()
        code = f"import knightlib as kl; kl.join({str(shared)!r}); kl.check('mean-guess', 40); "
        code += f"kl.check('walk-or-not', {number}); kl.share({WALKS.format(number)})"
        subprocess.run([sys.executable, "-c", ANOTHER_STUDENT, code], cwd=home, check=True)
        expect(room).to_contain_text(f"Students: {number}.")
    room.get_by_placeholder("Paste the chat here").fill(f"Ana: {line}\nJuan: {line[:60]}")
    expect(room).to_contain_text("Students: 3. Unreadable lines: 1.")
    expect(room.get_by_placeholder("Paste the chat here")).to_have_value("")

    expect(room).not_to_contain_text("about 36 squares")
    room.get_by_role("button", name="Show the truth").click()
    pane = teacher.page.locator(".jp-WindowedPanel-outer").bounding_box()["height"]
    for face, text in (
        ("Guesses", "about 36 squares"),
        ("Progress", "A tour has all 64 squares"),
        ("Walks", "3,000 walks on 8×8"),
    ):
        room.get_by_role("button", name=face).click()
        expect(room).to_contain_text(text)
        assert room.evaluate("room => room.scrollHeight") < pane
