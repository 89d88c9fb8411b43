import re
import shutil

import pytest
from playwright.sync_api import expect

from tests.our_notebooks import SOLVED, named

pytestmark = pytest.mark.browser
# The solved lessons, since some widgets appear only once an exercise is right.
WITH_WIDGETS = [
    pytest.param(path, marks=[pytest.mark.exhaustive] * (path.stem[:2] not in ("02", "05", "07")))
    for path in [*SOLVED, named("workbench")]
]
SHOWN = """widget => [...widget.querySelectorAll('.kl-board, .kl-chart')]
    .map(part => part.outerHTML).join()"""


@pytest.mark.parametrize("path", WITH_WIDGETS, ids=lambda path: path.stem)
def test_every_widget_in_a_notebook_is_drawn_and_follows_its_first_slider(path, run, server):
    shutil.copy(path, f"{server['root_dir']}/solved-{path.name}")
    page = run(notebook=f"solved-{path.name}").page
    calls = r"kl\.(replay|play|\w+_explorer|side_by_side|flipbook|paste_board)\("
    expect(page.locator(".kl-live")).to_have_count(len(re.findall(calls, path.read_text("utf-8"))))
    for widget in page.locator(".kl-live").all():
        widget.scroll_into_view_if_needed()
        expect(widget.locator(".kl-status").first).not_to_be_empty()
        handle, before = widget.locator(".noUi-handle").first, widget.evaluate(SHOWN)
        at_start = handle.get_attribute("aria-valuenow") == handle.get_attribute("aria-valuemin")
        handle.press("ArrowRight" if at_start else "ArrowLeft")
        changed = f"([widget, before]) => ({SHOWN})(widget) !== before"
        page.wait_for_function(changed, arg=[widget.element_handle(), before])
    errors = ".kl-error, [data-mime-type='application/vnd.jupyter.stderr']"
    undescribed = ".kl-picture:not([alt]), .kl-picture[alt='']"
    expect(page.locator(f"{errors}, {undescribed}")).to_have_count(0)
