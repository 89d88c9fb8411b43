"""Remake the README's picture from real widgets: python -m tests.browser.pictures"""

import io
import tempfile
from pathlib import Path

from PIL import Image

from knightlib.files.writing import write_file
from tests.browser.lab import Lab, Square, chromium, serve

PICTURE = Path(__file__).parents[2] / "docs/course.png"
WIDGETS = [
    "kl.histogram_explorer(8, walks=100_000, guess=50, seed=1)",
    "kl.replay(8, rule=kl.rules.warnsdorff)",
    "kl.start_explorer(7, reasons=True)",
    "kl.knuth_explorer(5, seed=1)",
]
WIDTH, HEIGHT, GAP = 850, 535, 16


def main():
    sheet = Image.new("RGB", (2 * WIDTH + GAP, 2 * HEIGHT + GAP), "white")
    with tempfile.TemporaryDirectory() as home, serve(Path(home)) as server, chromium() as browser:
        lab = Lab.running(browser, server, *WIDGETS)
        lab.page.set_viewport_size({"width": 1280, "height": 720})
        lab.widget(0).locator(".kl-frame svg").click()
        Square(lab.widget(2), 4, 2).click()
        lab.page.wait_for_timeout(3000)  # for the chosen walk to play itself
        for number in range(len(WIDGETS)):
            lab.widget(number).evaluate("widget => widget.scrollIntoView({block: 'center'})")
            shot = Image.open(io.BytesIO(lab.widget(number).screenshot()))
            sheet.paste(shot, (number % 2 * (WIDTH + GAP), number // 2 * (HEIGHT + GAP)))
    content = io.BytesIO()
    sheet.quantize(256).save(content, "PNG", optimize=True)
    write_file(PICTURE, content.getvalue(), replace=True)


if __name__ == "__main__":
    main()
