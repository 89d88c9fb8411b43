"""Benchmarks that need no browser. Each yields (what, result) rows."""

import subprocess
import sys
from time import perf_counter

import knightlib as kl
from tests.benchmarks import baselines


def seconds(*jobs, repeats=5):
    """The best time of each job. They take turns, so that a busy spell slows them all alike."""
    best = [float("inf")] * len(jobs)
    for _ in range(repeats):
        for place, job in enumerate(jobs):
            began = perf_counter()
            job()
            best[place] = min(best[place], perf_counter() - began)
    return best


def in_new_process(call):
    """The seconds and peak megabytes of a first call, with nothing cached."""
    script = (
        "import time, knightlib as kl; kl.find_tour, kl.count_tours, kl.estimate_tours\n"
        f"began = time.perf_counter(); {call}; took = time.perf_counter() - began\n"
        "from tests.benchmarks.memory import peak_megabytes; print(took, peak_megabytes())"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True)
    return [float(word) for word in done.stdout.split()]


def walks(options):
    for n, fast_walks, plain_walks in (8, 1_000_000, 10_000), (20, 50_000, 2000):
        fast, patient, hasty, plain = seconds(
            lambda n=n, w=fast_walks: kl.squares_reached(n, walks=w),
            lambda n=n, w=fast_walks: kl.squares_reached(n, walks=w, patience=1000),
            lambda n=n, w=fast_walks: kl.squares_reached(n, walks=w, patience=200),
            lambda n=n, w=plain_walks: baselines.random_walks(n, w),
        )
        rate = fast_walks / fast
        yield (
            f"random walks, {n}×{n}",
            f"{rate:,.0f} a second, {rate * plain / plain_walks:.0f}× a plain loop",
        )
        yield (
            "  with patience 1,000 and 200",
            f"{fast / patient:.2f} and {fast / hasty:.2f} of that speed",
        )
        if n == 8 and options.dice_command:
            theirs = max(float(subprocess.check_output(options.dice_command)) for _ in range(3))
            yield (
                "  against the dice post's C++",
                f"{rate / theirs:.0f}× its {theirs:,.0f} a second",
            )
    estimate, (took,) = kl.abort_chance(), seconds(kl.abort_chance)
    yield "abort_chance, 8×8", f"{estimate.error / estimate.value:.2%} error in {took:.2f} s"
    for n in 8, 30:
        yield f"start_map, {n}×{n}", f"{seconds(lambda n=n: kl.start_map(n), repeats=3)[0]:.3f} s"


def tours(_):
    for n in 8, 30, 100, 300, 1000:
        ours, megabytes = in_new_process(f"kl.find_tour({n})")
        began = perf_counter()
        found = baselines.backtrack(n)
        theirs = perf_counter() - began
        versus = f"{theirs / ours:.2g}× as fast" if found else f"it gave up after {theirs:.1f} s"
        yield (
            f"find_tour, {n}×{n}",
            f"{ours:.3f} s, {megabytes:.0f} MB; against backtracking: {versus}",
        )


def counting(_):
    ours, theirs = seconds(
        lambda: kl.count_tours(5, (0, 0)), lambda: baselines.count_corner_tours(5), repeats=2
    )
    yield "count_tours, 5×5 corner", f"{ours:.3f} s, {theirs / ours:.0f}× listing every walk"
    for call in "count_tours(6)", "count_tours(6, closed=True)", "count_tours((5, 7))":
        yield call, "{:.2f} s, {:.0f} MB".format(*in_new_process(f"kl.{call}"))
    for function in kl.estimate_tours, kl.completion_chance:
        began = perf_counter()
        estimate = function(8, seed=0)
        took = perf_counter() - began
        yield (
            f"{function.__name__}, 8×8",
            f"{estimate.error / estimate.value:.1%} error in {took:.1f} s",
        )


def scaling(_):
    text = {n: str(kl.find_tour(n)) for n in (100, 316)}
    for what, job, small, large in (
        ("walks", lambda w: kl.squares_reached(walks=w), 300_000, 3_000_000),
        ("area, a greedy walk", lambda n: kl.walk(n, rule=kl.rules.roth), 100, 316),
        ("area, find_tour", kl.find_tour, 316, 1000),
        ("area, read_walk", lambda n: kl.read_walk(text[n]), 100, 316),
    ):
        before, after = seconds(lambda j=job, s=small: j(s), lambda j=job, s=large: j(s), repeats=2)
        yield f"ten times the {what}", f"{after / before:.1f}× the time"
