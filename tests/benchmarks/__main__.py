"""Run the benchmarks: python -m tests.benchmarks [PART ...]"""

import argparse

from knightlib.support import progress
from tests.benchmarks.classroom import crowd, dragging, run_all, sliders
from tests.benchmarks.computing import counting, scaling, tours, walks
from tests.benchmarks.teaching import marking
from tests.benchmarks.wasm import site

PARTS = {
    part.__name__: part
    for part in (walks, tours, counting, scaling, sliders, run_all, marking, crowd, dragging, site)
}

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("parts", nargs="*", metavar="PART", help=f"some of: {', '.join(PARTS)}")
parser.add_argument("--dice-command", help="prints the walks per second of the dice post's program")
options = parser.parse_args()
if unknown := set(options.parts) - set(PARTS):
    parser.error(f"there is no part called {unknown.pop()}")

progress.listener.set(lambda line: None)
for name in options.parts or PARTS:
    for what, result in PARTS[name](options):
        print(f"{what:44} {result}", flush=True)
