import os

import matplotlib
import pytest

from knightlib.support import deadline

matplotlib.use("Agg")
# Each worker has one core, and its kernels start sooner without a pool of threads.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


@pytest.fixture(autouse=True)
def close_figures():
    from matplotlib import pyplot

    yield
    pyplot.close("all")


@pytest.fixture(autouse=True)
def no_clock(monkeypatch):
    """A verdict in a test must not depend on how fast the machine is."""
    monkeypatch.setattr(deadline, "SECONDS", 3600)


@pytest.fixture
def few_steps(monkeypatch):
    """Endless loops are stopped sooner."""
    monkeypatch.setattr(deadline, "STEPS", 300_000)


@pytest.fixture(scope="session")
def browser():
    from tests.browser import lab

    if os.environ.get("BROWSER_TO_TEST") == "firefox":
        found, start = lab.find_firefox(), lab.firefox
    else:
        found, start = lab.find_chromium(), lab.chromium
    if not found:
        pytest.skip("The browser is not on PATH. Install it, or set CHROMIUM to a Chrome-like one.")
    with start() as running:
        yield running


def pytest_collection_modifyitems(items):
    """Long tests go first, so that no worker is left with one at the end."""
    items.sort(key=lambda item: item.path.parent.name not in ("notebooks", "site"))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """Under CI everything is installed, so a skip means that something went untested."""
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"Skipped under CI: {report.longrepr}"
    return report
