import itertools
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import knightlib as kl
from knightlib.support import deadline
from knightlib.support.deadline import limited

pytestmark = pytest.mark.usefixtures("few_steps")

LOOPS = [
    "while True: pass",
    "while True:\n  try: sum(range(50))\n  except Exception: pass",
    "while True:\n  try:\n   while True: pass\n  except: pass",
    "import itertools\n return sum(1 for _ in itertools.count())",
    "import knightlib\n while True: knightlib.walk()",
]


def compiled(body):
    names = {}
    exec(f"def endless():\n {body}", names)
    return names["endless"]


@pytest.mark.parametrize("body", LOOPS)
def test_an_endless_loop_is_stopped_and_tracing_restored(body):
    before = sys.gettrace()
    with pytest.raises(TimeoutError, match="never ends"):
        limited(compiled(body))
    assert sys.gettrace() is before


def test_it_works_outside_the_main_thread():
    with ThreadPoolExecutor() as pool, pytest.raises(TimeoutError, match="never ends"):
        pool.submit(limited, compiled(LOOPS[0])).result()


def test_results_and_errors_pass_through():
    assert limited(divmod, 7, 2) == (3, 1)
    with pytest.raises(ZeroDivisionError):
        limited(lambda: 1 / 0)


def test_a_slow_computer_changes_no_verdict_until_the_far_limit(monkeypatch):
    def work():
        return sum(number for number in range(1000))

    monkeypatch.setattr(deadline, "SECONDS", 30)
    monkeypatch.setattr(deadline, "monotonic", itertools.count(step=0.005).__next__)
    assert limited(work) == 499_500  # that took 15 seconds
    monkeypatch.setattr(deadline, "monotonic", itertools.count(step=1).__next__)
    with pytest.raises(TimeoutError, match="If the computer was busy"):
        limited(work)


@pytest.mark.parametrize(
    "run",
    [
        lambda rule: kl.start_map(5, rule=rule),
        lambda rule: kl.leaderboard([rule]),
        lambda rule: kl.success_rates([5], rule=rule),
        lambda rule: kl.squares_reached(rule=rule),
    ],
)
def test_an_endless_rule_does_not_hang_an_experiment(run):
    def dither(position):
        while len(position.path) == 3:
            pass
        return position.moves[0]

    with pytest.raises(TimeoutError, match=r"At step 3, the rule dither .* never ends"):
        run(dither)
