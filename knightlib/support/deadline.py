"""Stop a student's code that would never end, or that would end the kernel.

The limit is on lines run and functions called, so a slow or busy computer gets the same verdict.
"""

import dis
import os
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from time import monotonic
from types import FrameType
from typing import Any, TypeVar

from knightlib.support.notebook import debugging
from knightlib.support.translation import tr

Result = TypeVar("Result")

STEPS = 3_000_000
SECONDS = 30  # for code that waits, or whose single lines are slow

# In a browser, Python's own modules are in a zip and not where sysconfig says.
_HOMES = Path(__file__).parents[1], Path(dis.__file__).parent
_LIBRARIES = (*(f"{home}{os.sep}" for home in _HOMES), "<frozen")
# Python 3.11 reports no lines for `while True: pass`, only opcodes.
_JUMP_TO_ITSELF = bytes([dis.opmap["JUMP_BACKWARD"], 1])


@cache
def is_library(filename: str) -> bool:
    """Whether code belongs to Python or to a package, and so not to the student."""
    return filename.startswith(_LIBRARIES) or f"-packages{os.sep}" in filename


class _Stop(BaseException):
    """Not an Exception, so the student's own `except Exception` lets it through."""

    def __init__(self, watch_again: Callable[[], None]) -> None:
        self.watch_again = watch_again

    def __del__(self) -> None:
        # Raising switches tracing off. If a bare `except:` swallows this, switch it back on.
        self.watch_again()


def limited(function: Callable[..., Result], *arguments: object, times: int = 1) -> Result:
    """Call `function`, but raise TimeoutError after `times` times STEPS, or after SECONDS.

    Tracing works in any thread and on any system, which signals do not.
    """
    if debugging():  # the debugger needs the tracing, and may pause for as long as it likes
        return function(*arguments)
    steps_left, deadline, running = times * STEPS, monotonic() + times * SECONDS, True
    here: FrameType | None = sys._getframe()

    def watch(frame: FrameType, event: str, _: object) -> Any:
        nonlocal steps_left, running
        steps_left -= 1
        if (steps_left < 0 or monotonic() > deadline) and running and event != "exception":
            raise _Stop(watch_again)
        if event == "call":
            code = frame.f_code
            if is_library(code.co_filename):
                # A notebook's exit() would shut the kernel down. If IPython renames this, it will.
                if code.co_name == "ask_exit":
                    raise SystemExit
                if code.co_name == "set_trace":  # from here on, pdb is in charge
                    running = False
                return None
            if _JUMP_TO_ITSELF in code.co_code:
                frame.f_trace_opcodes = True
        return watch

    def watch_again() -> None:
        if running:
            frame: FrameType | None = sys._getframe(2)  # the one that swallowed it
            while frame and frame is not here:
                frame.f_trace, frame = watch, frame.f_back
            sys.settrace(watch)

    before = sys.gettrace()
    sys.settrace(watch)
    try:
        return function(*arguments)
    except _Stop as stop:
        running = False
        if steps_left < 0:
            message = tr(
                "It was stopped after {lines:,} lines. Look for a loop that never ends.",
                lines=times * STEPS,
            )
        else:
            message = tr(
                "It was stopped after {seconds} seconds. Look for a loop that never ends. "
                "If the computer was busy, just run the cell again.",
                seconds=times * SECONDS,
            )
        raise TimeoutError(message).with_traceback(stop.__traceback__) from None
    finally:
        running = False
        sys.settrace(before)
        here = None  # a frame that refers to itself would wait for the garbage collector
