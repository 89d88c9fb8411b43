import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from knightlib.support.deadline import within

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
        within(0.05, compiled(body))
    assert sys.gettrace() is before


def test_it_works_outside_the_main_thread():
    with ThreadPoolExecutor() as pool, pytest.raises(TimeoutError, match="never ends"):
        pool.submit(within, 0.05, compiled(LOOPS[0])).result()


def test_results_and_errors_pass_through():
    assert within(5, divmod, 7, 2) == (3, 1)
    with pytest.raises(ZeroDivisionError):
        within(5, lambda: 1 / 0)
