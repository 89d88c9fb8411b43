"""Plain pip, a clean environment, and nothing of the checkout in reach. These need the network."""

import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.lab import Lab, press, serve

pytestmark = pytest.mark.browser
ROOT = Path(__file__).parents[2]


@pytest.mark.exhaustive
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy_opens_the_course(source, browser, tmp_path):
    target = f"git+{ROOT.as_uri()}"
    if source == "wheel":
        build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
        subprocess.run(build, cwd=ROOT, check=True)
        target = next(tmp_path.glob("*.whl"))
    home = tmp_path / "entorno de año"
    venv.create(home, with_pip=True)
    scripts = Path(sysconfig.get_path("scripts", "venv", {"base": str(home)}))
    subprocess.run([scripts / "python", "-m", "pip", "install", "-q", target], check=True)

    with serve(tmp_path, command=[scripts / "knightlib"], cwd=tmp_path) as server:
        lab = Lab(browser, server, "01-the-knight.ipynb").run_all()
        press(lab.widget(1), "Board size", "ArrowRight")
        expect(lab.widget(1).locator(".kl-status")).to_contain_text("all 81 squares")
        lab.close()
