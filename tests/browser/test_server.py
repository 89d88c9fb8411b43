import pytest
from playwright.sync_api import expect

from tests.browser.lab import serve

pytestmark = pytest.mark.browser


def test_a_long_run_shows_progress_and_stops_on_interrupt(run):
    lab = run()
    lab.page.locator(".cm-content").first.fill(
        "import knightlib; knightlib.squares_reached(walks=10**10)"
    )
    lab.page.keyboard.press("Shift+Enter")
    expect(lab.page.locator(".jp-OutputArea").first).to_contain_text("walks/s")
    lab.menu("Kernel", "Interrupt Kernel")
    expect(lab.page.locator(".jp-OutputArea").first).to_contain_text("KeyboardInterrupt")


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
    with serve(tmp_path, server["port"]) as second:
        assert second["port"] != server["port"]
