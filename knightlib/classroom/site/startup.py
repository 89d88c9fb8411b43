"""Run by each of the site's kernels as it starts. Endless output would freeze the whole page."""

import os
import sys
from typing import Any

from knightlib.support.notebook import shell
from knightlib.support.translation import ENGLISH, current_language, later, speaking, tr

MOST_WRITES, MOST_LETTERS = 4000, 200_000  # print writes twice: its text, then the new line
KEPT_LINES, KEPT_LETTERS = 10, 800
SITE_LANGUAGE = "KNIGHTLIB_SITE_LANGUAGE"  # the variable that holds it
TOO_MUCH = later(
    "This cell has printed too much, so it was stopped. Look for a loop that never ends."
)
BEGAN = later("Its first lines were:")


class TooMuchOutput(KeyboardInterrupt):
    """Like the stop button, it gets past a student's own `except Exception`."""

    def __init__(self, printed: str) -> None:
        # A notebook chooses its language in its first cell, which may not have run yet.
        chosen = current_language()
        with speaking(os.environ.get(SITE_LANGUAGE, ENGLISH) if chosen == ENGLISH else chosen):
            super().__init__(tr(TOO_MUCH))
            self.lines = [tr(TOO_MUCH), tr(BEGAN), *printed.splitlines()[:KEPT_LINES]]

    def _render_traceback_(self) -> list[str]:
        return self.lines


class Capped:
    def __init__(self, stream: Any) -> None:
        self.stream, self.writes, self.letters = stream, 0, 0
        self.beginning = ""

    def write(self, text: str) -> Any:
        self.writes, self.letters = self.writes + 1, self.letters + len(text)
        self.beginning += text[: KEPT_LETTERS - len(self.beginning)]
        if self.writes > MOST_WRITES or self.letters > MOST_LETTERS:
            raise TooMuchOutput(self.beginning)
        return self.stream.write(text)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.stream, name)


def cap_output(_: object = None) -> None:
    uncap_output()
    sys.stdout, sys.stderr = Capped(sys.stdout), Capped(sys.stderr)


def uncap_output(_: object = None) -> None:
    sys.stdout, sys.stderr = (getattr(each, "stream", each) for each in (sys.stdout, sys.stderr))


def clear_a_flood(result: Any) -> None:
    """The reason for stopping is shown next, and would be out of sight below all those lines."""
    if result and isinstance(result.error_in_exec, TooMuchOutput):
        shell().display_pub.clear_output()


def start() -> None:
    shell().events.register("pre_run_cell", cap_output)
    shell().events.register("post_run_cell", uncap_output)
    shell().events.register("post_run_cell", clear_a_flood)
