"""A progress bar that appears only when a job turns out to be slow."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from time import monotonic
from typing import TextIO

from knightlib.support.notebook import shell

QUIET_SECONDS = 1.0

# A widget has no cell to print in, so it sets this to be told of progress instead.
listener: ContextVar[Callable[[str], None] | None] = ContextVar("listener", default=None)


@contextmanager
def progress(total: int | None, unit: str) -> Iterator[Callable[[int], None]]:
    """Yield a function to call with each amount of work done."""
    began = shown = monotonic()
    done = width = 0
    tell = listener.get()

    def advance(amount: int) -> None:
        nonlocal done, shown, width
        done += amount
        now = monotonic()
        if now - began < QUIET_SECONDS or now - shown < 0.2:
            return
        from tqdm import tqdm  # only slow jobs pay for loading it

        shown = now
        in_thousands = (total or done) >= 1000
        line = tqdm.format_meter(
            done, total or 0, now - began, 76, ascii=True, unit=f" {unit}", unit_scale=in_thousands
        )
        if tell:
            tell(line)
        else:
            width = max(width, len(line))
            print(f"\r{line:{width}}", end="", file=_stream(), flush=True)

    try:
        yield advance
    finally:
        if width:
            print(f"\r{'':{width}}\r", end="", file=_stream(), flush=True)


def _stream() -> TextIO:
    # Notebooks paint stderr red like an error; programs keep stdout for their results.
    return sys.stdout if shell() else sys.stderr
