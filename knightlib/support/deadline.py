"""Stop a student's code that has run for too long."""

import os
import sys
from collections.abc import Callable
from pathlib import Path
from sysconfig import get_path
from time import monotonic
from types import FrameType
from typing import Any, TypeVar

Result = TypeVar("Result")
# Library code is trusted to end, and watching it would only slow things down.
_TRUSTED = tuple(
    f"{folder}{os.sep}"
    for folder in (Path(__file__).parents[1], get_path("stdlib"), get_path("purelib"))
)


class _Stop(BaseException):
    """Not an Exception, so the student's own `except Exception` lets it through."""

    def __init__(self, watch_again: Callable[[], None]) -> None:
        self.watch_again = watch_again

    def __del__(self) -> None:
        # Raising switches tracing off. If a bare `except:` swallows this, switch it back on.
        self.watch_again()


def within(seconds: float, function: Callable[..., Result], *arguments: object) -> Result:
    """Call `function`, but raise TimeoutError if it is still running after `seconds`.

    Tracing works in any thread and on any system, which signals do not.
    """
    deadline, running = monotonic() + seconds, True
    here: FrameType | None = sys._getframe()

    def watch(frame: FrameType, event: str, _: object) -> Any:
        if running and event != "exception" and monotonic() > deadline:
            raise _Stop(watch_again)
        if event == "call":
            if frame.f_code.co_filename.startswith(_TRUSTED):
                return None
            frame.f_trace = watch
            frame.f_trace_opcodes = True  # a one-line loop never reports a new line
        return watch

    def watch_again() -> None:
        if running:
            frame: FrameType | None = sys._getframe(2)  # the one that swallowed it
            while frame and frame is not here:
                frame.f_trace, frame = watch, frame.f_back
            sys.settrace(watch)

    before = sys.gettrace()
    sys._getframe().f_trace_opcodes = True  # Python 3.12 needs to hear this before tracing starts
    sys.settrace(watch)
    try:
        return function(*arguments)
    except _Stop:
        running = False
        raise TimeoutError(
            f"Your code was still running after {seconds:g} seconds, so it was stopped. "
            "Look for a loop that never ends."
        ) from None
    finally:
        running = False
        sys.settrace(before)
        here = None  # a frame that refers to itself would wait for the garbage collector
