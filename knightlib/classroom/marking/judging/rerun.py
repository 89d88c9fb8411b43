"""Run a student's notebook from the top, in a fresh kernel and a scratch folder.

This is no sandbox: the code runs with the rights of whoever marks.
"""

import os
import subprocess
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from time import monotonic
from typing import Any, TypeAlias

from knightlib.classroom.marking.intake.submission import Submission
from knightlib.course.cell_code import exercises_checked
from knightlib.course.checks.results import NOT_ATTEMPTED, NOT_CHECKED, RIGHT, WRONG
from knightlib.course.editions.outline import code_of
from knightlib.support.progress import progress

SECONDS = 120  # for each cell
STOPPED = "stopped at the time limit"
# The teacher's own checks come first, and then a student's copy of one registers nothing.
KEEP_CHECKS = "kl.exercise = lambda *_: lambda check: check"
STATUS = "__import__('knightlib').report('', core=[{0!r}]).statuses[{0!r}]"

Statuses: TypeAlias = dict[str, str]
Cells: TypeAlias = list[tuple[str, list[str]]]  # each one's code, and the exercises that it checks


def rerun_all(
    notebooks: list[Submission], own_checks: list[str], ids: list[str]
) -> Iterator[Statuses | None]:
    """How the exercises come out in each notebook. It is None if no kernel would start."""
    first = ["import knightlib as kl", *own_checks, KEEP_CHECKS] if own_checks else []
    # Not in the pool: two threads that parse at once can crash Python 3.11.
    jobs = [_cells(first + code_of(found.cells), ids) for found in notebooks]
    with ThreadPoolExecutor(os.cpu_count()) as pool, progress(len(jobs), "notebooks") as advance:
        for statuses in pool.map(lambda cells: _rerun(cells, ids), jobs):
            yield statuses
            advance(1)


def _cells(sources: list[str], ids: list[str]) -> Cells:
    cells = [(source, [id for id in exercises_checked(source) if id in ids]) for source in sources]
    while cells and not cells[-1][1]:  # nothing after the last check can change a mark
        cells.pop()
    return cells


def _rerun(cells: Cells, ids: list[str]) -> Statuses | None:
    found: Statuses = {}
    try:
        with _kernel() as client:
            for source, checked in cells:
                _run(client, source)
                for id in checked:
                    if found.get(id) != RIGHT:  # of two copies of a cell, a right one counts
                        found[id] = _status(client, id)
    except TimeoutError:
        return dict.fromkeys(ids, STOPPED)
    except RuntimeError:
        return None
    return dict.fromkeys(ids, "missing") | found


@contextmanager
def _kernel() -> Iterator[Any]:
    from jupyter_client.kernelspec import KernelSpecManager
    from jupyter_client.manager import KernelManager

    # With no folders to search, the kernel is this Python's own.
    manager = KernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        manager.start_kernel(
            cwd=folder,
            extra_arguments=["--HistoryManager.enabled=False"],
            env=os.environ | {"MPLBACKEND": "module://matplotlib_inline.backend_inline"},
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        client = manager.client()
        try:
            client.start_channels()
            client.wait_for_ready()
            yield client
        finally:
            client.stop_channels()
            manager.shutdown_kernel(now=True)


def _run(client: Any, source: str, **options: object) -> Any:
    deadline = monotonic() + SECONDS

    def discard(_: object) -> None:
        if monotonic() > deadline:  # the client itself notices only while the kernel is quiet
            raise TimeoutError

    return client.execute_interactive(
        source,
        allow_stdin=False,
        stop_on_error=False,
        timeout=SECONDS,
        output_hook=discard,
        **options,
    )


def _status(client: Any, id: str) -> str:
    reply = _run(client, "", silent=True, user_expressions={id: STATUS.format(id)})
    shown = reply["content"]["user_expressions"].get(id, {}).get("data", {})
    status: str = shown.get("text/plain", "").strip("'")
    return status if status in (RIGHT, WRONG, NOT_ATTEMPTED, NOT_CHECKED) else "error"
