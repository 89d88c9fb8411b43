import json
from urllib.request import urlopen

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


def test_a_second_start_takes_another_port_and_knightlibs_own_kernel(server, tmp_path, monkeypatch):
    monkeypatch.setenv("JUPYTER_PREFER_ENV_PATH", "0")  # as it is outside a virtual environment
    rival = tmp_path / "data/kernels/python3/kernel.json"
    rival.parent.mkdir(parents=True)
    rival.write_text(json.dumps({"argv": ["rival"], "display_name": "x", "language": "python"}))
    with serve(tmp_path, server["port"]) as second:
        assert second["port"] != server["port"]
        found = json.load(urlopen(f"{second['url']}api/kernelspecs?token={second['token']}"))
    assert "ipykernel_launcher" in found["kernelspecs"]["python3"]["spec"]["argv"]
