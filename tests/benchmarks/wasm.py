"""The browser edition, with no network: so without still pictures, or cells that need pandas."""

import json
import tempfile
from pathlib import Path
from time import perf_counter

from knightlib.classroom.site.building import build_site
from knightlib.course.contents import notebooks
from tests.browser.lab import chromium, new_page
from tests.site import offline_pyodide
from tests.site.visiting import Visit, hosting

ENGINES = (
    "kl.squares_reached(8, walks=10**6, seed=1)",
    "kl.start_map(20)",
    "kl.find_tour(100)",
    "kl.count_tours(6)",
    "kl.estimate_tours(8, seed=1)",
)
TIMED = """import time, knightlib as kl
kl.squares_reached, kl.start_map, kl.find_tour, kl.count_tours, kl.estimate_tours
began = time.perf_counter()
{}
print(time.perf_counter() - began)"""


def site(_):
    with tempfile.TemporaryDirectory() as scratch:
        build_site(
            folder := Path(scratch, "site"), pyodide=offline_pyodide.make(Path(scratch, "p"))
        )
        with hosting(folder) as address, chromium() as browser:
            began = perf_counter()
            visit = Visit(new_page(browser), address)
            yield "site, from the link to a ready kernel", f"{perf_counter() - began:.0f} s"
            for call in ENGINES:
                there = float(visit.printed(TIMED.format(call)).split()[-1])
                exec(TIMED.format(call), {"print": (here := []).append})
                yield f"site, {call}", f"{there:.2f} s, {there / here[0]:.1f}× native"
            for path in notebooks(solved=True):
                runs = visit.open("solved.ipynb", json.loads(path.read_bytes())).run_each_cell()
                times = [run["seconds"] for run in runs]
                errors = [run["error"] for run in runs if run["error"]]
                pandas = sum("pandas" in error for error in errors)
                cells = f"{len(errors)} of {len(runs)} cells fail, {pandas} naming pandas"
                yield f"site, {path.stem}", f"{sum(times):.1f} s, slowest {max(times):.1f}; {cells}"
