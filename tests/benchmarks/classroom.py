"""Benchmarks with real kernels and a real browser. Each yields (what, result) rows."""

import gc
import shutil
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from time import perf_counter

import nbformat
import psutil
from matplotlib import pyplot
from nbclient import NotebookClient

import knightlib as kl
from knightlib.course.contents import notebooks
from tests.benchmarks import baselines, memory
from tests.browser.lab import Lab, chromium, press, serve

# Resolves with the milliseconds from the next key press to the frame that shows its result.
STOPWATCH = """area => { window.lap = new Promise((done, fail) => {
    setTimeout(() => fail(new Error("nothing was drawn")), 20000);
    let pressed;
    addEventListener("keydown", () => pressed = performance.now(), {once: true, capture: true});
    const watcher = new MutationObserver(changes => {
        const added = changes.flatMap(change => [...change.addedNodes]);
        const drawn = node => node.matches?.("img, " + window.mark) || node.querySelector?.("img");
        if (!pressed || !added.some(drawn)) return;
        watcher.disconnect();
        requestAnimationFrame(() => setTimeout(() => done(performance.now() - pressed)));
    });
    watcher.observe(area, {childList: true, subtree: true});
}) }"""


@contextmanager
def jupyterlab():
    with tempfile.TemporaryDirectory() as home, serve(Path(home)) as server, chromium() as browser:
        yield browser, server


def latencies(jupyter, source, sliders, mark=".kl-knight"):
    lab = Lab.running(*jupyter, source)
    lab.page.evaluate("mark => window.mark = mark", mark)
    area, results = lab.page.locator(".jp-OutputArea").nth(1), []
    for description in sliders:
        laps = []
        for key in ["ArrowLeft", "ArrowRight"] * 8:
            lab.page.wait_for_timeout(250)
            area.evaluate(STOPWATCH)
            press(area, description, key)
            laps.append(lab.page.evaluate("window.lap"))
        results.append(median(laps))
    lab.close()
    return results


def sliders(_):
    names = ["Step", "Start row", "Board size"]
    with jupyterlab() as jupyter:
        for n in 8, 30:
            ours = latencies(jupyter, f"kl.replay({n}, (2, 0), rule=kl.rules.warnsdorff)", names)
            theirs = latencies(jupyter, baselines.INTERACT.format(n=n), names)
            for name, a, b in zip(names, ours, theirs, strict=True):
                yield f"replay, {n}×{n}, {name}", f"{a:.0f} ms, {b / a:.1f}× as quick as interact"
        (theirs,) = latencies(jupyter, baselines.INTERACT_HISTOGRAM, ["Board size"])
        for call, name in (
            ("histogram_explorer()", "Board size"),
            ("histogram_explorer(walks=10**6)", "Board size"),
            ("patience_explorer()", "Board size"),
            ("patience_explorer()", "Patience"),
        ):
            (ours,) = latencies(jupyter, f"kl.{call}", [name], ".kl-as-bars")
            yield f"{call}, {name}", f"{ours:.0f} ms, {theirs / ours:.1f}× as quick as interact"


def seconds_to_run(browser, server, path):
    name = Path(shutil.copy(path, f"{server['root_dir']}/timed-{path.name}")).name
    lab = Lab(browser, server, name)
    lab.wait_until_idle()
    began = perf_counter()
    lab.run_all()
    took = perf_counter() - began
    lab.close()
    return took


def run_all(_):
    with jupyterlab() as (browser, server):
        for path in notebooks(solved=True):
            yield f"Run All, {path.stem}", f"{seconds_to_run(browser, server, path):.1f} s"


def crowd(_):
    def student(_):
        lesson = nbformat.read(notebooks()[1], as_version=4)
        probe = f"{Path(memory.__file__).read_text(encoding='utf-8')}\nprint(peak_megabytes())"
        lesson.cells.append(nbformat.v4.new_code_cell(probe))
        # Sockets in a folder: thirty kernels that pick TCP ports at once can pick the same one.
        with tempfile.TemporaryDirectory() as folder:
            client = NotebookClient(lesson, startup_timeout=600)
            client.km = client.create_kernel_manager()
            if not psutil.WINDOWS:
                client.km.transport, client.km.ip = "ipc", f"{folder}/kernel"
            client.execute()
        return float(lesson.cells[-1].outputs[0].text)

    began = perf_counter()
    with ThreadPoolExecutor(30) as pool:
        peaks = list(pool.map(student, range(30)))
    took = perf_counter() - began
    yield (
        "30 kernels run lesson 2",
        f"all finish in {took:.0f} s, the largest at {max(peaks):.0f} MB",
    )


def dragging(_):
    for make in kl.replay, kl.histogram_explorer, kl.patience_explorer:
        widget, sizes = make(8), []
        for changes in 100, 500:
            for change in range(changes):
                widget.size.sliders[0].value = 5 + change % 6
            gc.collect()
            sizes.append(psutil.Process().memory_info().rss / 1e6)
        figures = len(pyplot.get_fignums())
        yield (
            f"500 changes, {make.__name__}",
            f"{sizes[1] - sizes[0]:+.1f} MB, {figures} figures open",
        )
