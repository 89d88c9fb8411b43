"""Benchmarks of marking a class of ninety. Each yields (what, result) rows."""

import tempfile
from concurrent.futures import ThreadPoolExecutor
from os import cpu_count
from pathlib import Path
from time import perf_counter

import nbformat
from nbclient import NotebookClient

from knightlib.classroom.marking.pipeline import Options, mark
from knightlib.classroom.marking.sample_class import made_up_homework
from knightlib.course.contents import notebooks
from knightlib.course.homework.problems import PROBLEMS

NAMES = [f"Student {number}" for number in range(90)]
SAMPLE = 6  # Run Alls, whose time is scaled up to ninety


def seconds_to_mark(make, names=NAMES, **options):
    with tempfile.TemporaryDirectory() as folder:
        download = Path(folder, "in")
        download.mkdir()
        for name in names:
            (download / f"{name}.ipynb").write_bytes(make(name))
        began = perf_counter()
        papers = mark(Options([download], Path(folder, "out"), **options)).papers
        assert [bool(paper.total) for paper in papers] == [True] * len(names)
        return perf_counter() - began


def marking(_):
    for title in PROBLEMS:
        took = seconds_to_mark(lambda n, t=title: made_up_homework(n, title=t), completion=True)
        yield f"mark 90 of {title}", f"{took:.0f} s"

    title, many = "homework-2-warnsdorff", [f"Student {number}" for number in range(900)]
    few, took = (
        seconds_to_mark(lambda n: made_up_homework(n, title=title), names, completion=True)
        for names in (NAMES, many)
    )
    yield f"mark 900 of {title}", f"{took:.0f} s, {took / few:.1f}× the time for 90"

    path = notebooks(solved=True)[1]
    text = path.read_text(encoding="utf-8").replace('"edition": "solved"', '"edition": "student"')
    began = perf_counter()
    with ThreadPoolExecutor(cpu_count()) as pool:  # as many at once as marking runs
        list(pool.map(lambda _: NotebookClient(nbformat.read(path, 4)).execute(), range(SAMPLE)))
    run_alls = (perf_counter() - began) * len(NAMES) / SAMPLE
    took = seconds_to_mark(lambda n: text.replace('name=\\"', f'name=\\"{n}').encode(), run=True)
    yield "mark 90 of lesson 2, --run", f"{took:.0f} s, {took / run_alls:.2f} of 90 Run Alls"
