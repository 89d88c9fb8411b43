"""Run by each of the site's kernels as it starts. Endless output would freeze the whole page."""

import sys
from typing import Any

from knightlib.support.notebook import shell
from knightlib.support.translation import later, tr

MOST_WRITES, MOST_LETTERS = 4000, 1_000_000  # print writes twice: its text, then the new line
TOO_MUCH = later(
    "This cell has printed too much, so it was stopped. Look for a loop that never ends."
)


class TooMuchOutput(KeyboardInterrupt):
    """Like the stop button, it gets past a student's own `except Exception`."""

    def _render_traceback_(self) -> list[str]:
        return [tr(TOO_MUCH)]


class Capped:
    def __init__(self, stream: Any) -> None:
        self.stream, self.writes, self.letters = stream, 0, 0

    def write(self, text: str) -> Any:
        self.writes, self.letters = self.writes + 1, self.letters + len(text)
        if self.writes > MOST_WRITES or self.letters > MOST_LETTERS:
            raise TooMuchOutput(tr(TOO_MUCH))
        return self.stream.write(text)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.stream, name)


def cap_output(_: object = None) -> None:
    uncap_output()
    sys.stdout, sys.stderr = Capped(sys.stdout), Capped(sys.stderr)


def uncap_output(_: object = None) -> None:
    sys.stdout, sys.stderr = (getattr(each, "stream", each) for each in (sys.stdout, sys.stderr))


def start() -> None:
    shell().events.register("pre_run_cell", cap_output)
    shell().events.register("post_run_cell", uncap_output)
