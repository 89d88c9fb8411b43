"""Keep a file up to date in a folder that may be slow or missing, and never wait for it."""

import sys
from pathlib import Path
from threading import Event, Lock, Thread
from time import monotonic

from knightlib.files.writing import write_file
from knightlib.support.translation import tr

SLOW = 3  # seconds


class Post:
    def __init__(self, path: Path) -> None:
        self.path, self._text, self._lock = path, "", Lock()
        self._waiting, self._done = Event(), Event()
        self._busy_since: float | None = None
        self._has_failed = self._was_mentioned = False

    def send(self, text: str) -> None:
        self._mention_trouble()
        self._text = text
        if sys.platform == "emscripten":  # a browser has no threads, and no slow folders
            self._write()
        elif not self._waiting.is_set():  # one writer waits at most, and takes the latest text
            self._waiting.set()
            Thread(target=self._write, daemon=True).start()

    def has_arrived(self) -> bool:
        """Wait a moment for the first text, so that a mistyped folder is noticed at once."""
        is_done = self._done.wait(0.3)
        self._mention_trouble()
        return is_done and not self._has_failed

    def _write(self) -> None:
        with self._lock:
            self._waiting.clear()
            self._busy_since = monotonic()
            try:
                write_file(self.path, f"{self._text}\n".encode(), replace=True)
                self._has_failed = False
            except OSError:
                self._has_failed = True
            self._busy_since = None
            self._done.set()

    def _mention_trouble(self) -> None:
        since = self._busy_since
        is_slow = since is not None and monotonic() - since > SLOW
        if (self._has_failed or is_slow) and not self._was_mentioned:
            self._was_mentioned = True
            message = tr(
                "The room's folder, {folder}, is missing, slow or read-only. Your checks still "
                "work. Check its name, or send your teacher the line from kl.share().",
                folder=self.path.parent,
            )
            print(message)
