import os

import matplotlib
import pytest

from knightlib.support import deadline

matplotlib.use("Agg")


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


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """Under CI everything is installed, so a skip means that something went untested."""
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"Skipped under CI: {report.longrepr}"
    return report
