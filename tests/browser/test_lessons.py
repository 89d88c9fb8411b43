import re

import pytest
from playwright.sync_api import expect

from knightlib.course import notebooks

WITH_WIDGETS = [path for path in notebooks() if not path.name.startswith(("08", "homework"))]
SHOWN = """widget => [...widget.querySelectorAll('.kl-board, .kl-picture')]
    .map(part => part.outerHTML).join()"""


@pytest.mark.parametrize("path", WITH_WIDGETS, ids=lambda path: path.stem)
def test_every_slider_in_a_notebook_changes_what_is_shown(path, run):
    page = run(notebook=path.name).page
    calls = r"kl\.(replay|play|\w+_explorer|side_by_side|flipbook|paste_board)\("
    expect(page.locator(".kl-live")).to_have_count(len(re.findall(calls, path.read_text("utf-8"))))
    for widget in page.locator(".kl-live").all():
        expect(widget.locator(".kl-light, .kl-picture").first).to_be_visible()
        for slider in widget.locator(".widget-slider").all()[::-1]:
            if slider.locator("label").inner_text() in (
                "Steps a second",
                "Second row",
                "Second column",
            ):
                continue
            handle, before = slider.locator(".noUi-handle"), widget.evaluate(SHOWN)
            at_start = handle.get_attribute("aria-valuenow") == handle.get_attribute(
                "aria-valuemin"
            )
            handle.press("ArrowRight" if at_start else "ArrowLeft")
            changed = f"([widget, before]) => ({SHOWN})(widget) !== before"
            page.wait_for_function(changed, arg=[widget.element_handle(), before])
    expect(
        page.locator(".kl-error, [data-mime-type='application/vnd.jupyter.stderr']")
    ).to_have_count(0)
    expect(page.locator(".jp-OutputArea img:not([alt]), .jp-OutputArea img[alt='']")).to_have_count(
        0
    )
