"""What a student's browser stored on an earlier release's site opens whole in today's."""

import json
from base64 import b64decode
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.lab import new_page
from tests.site.test_visiting import KNIGHT_MOVE, listed
from tests.site.visiting import FIRST, Host, prepared

pytestmark = pytest.mark.site
STORAGE = Path(__file__).parents[1] / "released/583bf34/browser-storage.json"


def downloaded(page, name):
    with page.expect_download() as download:
        page.get_by_role("link", name=name).click()
    return download.value.path().read_bytes()


def sources(notebook):
    return ["".join(cell["source"]) for cell in notebook["cells"]]


@pytest.mark.parametrize("release", ["1.1", "1.2"])
def test_a_lesson_and_a_tally_open_and_the_new_lesson_is_offered(release, browser, changed_site):
    storage = json.loads(STORAGE.read_bytes())
    if release == "1.1":
        storage["localStorage"] = []  # it did not note which version a lesson began as
    (database,) = storage["indexedDB"]
    stores = {store["name"]: store["records"] for store in database["stores"]}
    (tally,) = (record["value"] for record in stores["files"] if record["key"] == "mine.csv")
    unanswered = stores["checkpoints"][0]["value"][0]["content"]

    with Host(changed_site) as host:
        origin = {"origin": f"http://127.0.0.1:{host.server_port}"}
        page = prepared(new_page(browser, storage_state={"origins": [storage | origin]}))
        page.goto(host.address)
        exercise = page.locator(".jp-Cell", has_text="def is_knight_move")
        expect(exercise).to_contain_text(KNIGHT_MOVE)
        expect(exercise).to_contain_text("✓ Right.")
        expect(page.locator("#kl-offers p")).to_have_count(1)
        expect(page.get_by_role("note")).to_contain_text(f"There is a new version of {FIRST}")

        listed(page, "mine.csv").dblclick()
        expect(page.get_by_role("tab", name="mine.csv")).to_be_visible()
        page.get_by_role("button", name="Open it beside mine").click()
        expect(page.get_by_role("tabpanel", name="version-2")).to_contain_text("a hook")

        page.get_by_role("button", name="Download my work and start fresh").click()
        assert downloaded(page, "mine.csv") == b64decode(tally["content"])
        cells = zip(sources(json.loads(downloaded(page, FIRST))), sources(unanswered), strict=True)
        (answered,) = (now for now, before in cells if now != before)
        assert KNIGHT_MOVE in answered
        page.close()
