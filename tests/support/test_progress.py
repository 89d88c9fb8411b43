from importlib import import_module
from itertools import count

import pytest

import knightlib as kl
from knightlib.support import progress


@pytest.fixture
def slow_clock(monkeypatch):
    monkeypatch.setattr(progress, "monotonic", count().__next__)


def test_quick_jobs_print_nothing(monkeypatch, capsys):
    monkeypatch.setattr(progress, "monotonic", lambda: 0)
    kl.squares_reached()
    assert capsys.readouterr() == ("", "")


@pytest.mark.usefixtures("slow_clock")
def test_slow_jobs_show_a_bar_and_wipe_it(capsys):
    kl.squares_reached(walks=10_000)
    shown = "".join(capsys.readouterr())
    assert "100%" in shown
    assert shown.endswith(" \r")


@pytest.mark.usefixtures("slow_clock")
@pytest.mark.parametrize(
    "job",
    [
        lambda: kl.squares_reached(walks=10**10),
        lambda: kl.squares_reached(walks=10**10, rule=kl.rules.roth),
        lambda: kl.walk_until(400, board=20),
        lambda: kl.abort_chance(samples=10**10),
        lambda: kl.start_map(100),
        lambda: kl.walk(1000, rule=kl.rules.roth),
    ],
)
def test_long_jobs_report_early_and_let_an_interrupt_through(job):
    def interrupt(line):
        raise KeyboardInterrupt

    token = progress.listener.set(interrupt)
    try:
        with pytest.raises(KeyboardInterrupt):
            job()
    finally:
        progress.listener.reset(token)


@pytest.mark.usefixtures("slow_clock")
def test_a_script_keeps_its_output_clean_even_if_it_imports_jupyter(capsys):
    import_module("ipykernel.kernelapp")
    kl.squares_reached(walks=10_000)
    shown = capsys.readouterr()
    assert (shown.out, "100%" in shown.err) == ("", True)
