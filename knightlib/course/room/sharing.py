"""A student's side of the room: their line, to copy or to leave in a shared folder."""

import secrets
import sys
import time
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from hashlib import sha256
from html import escape
from pathlib import Path

from knightlib.course.checks import checking, results
from knightlib.course.checks.ledger import Entry
from knightlib.course.room import lines
from knightlib.course.room.lines import Answer, Line, Walks
from knightlib.course.room.posting import Post
from knightlib.experiments.tally import Tally
from knightlib.files.writing import write_file
from knightlib.support.notebook import tell
from knightlib.support.translation import tr

# A browser lets a page on plain http copy only in this old way.
COPY = (
    "getSelection().selectAllChildren(this.nextElementSibling);"
    "if (document.execCommand('copy')) this.textContent = this.dataset.done"
)
LINE_STYLE = "user-select: all; overflow-wrap: anywhere; font: 11px monospace; margin-top: 4px"

_walks: Walks | None = None
_latest_time = 0


@dataclass(frozen=True, repr=False)
class Shared:
    """`str` of it is the line."""

    line: str

    def __repr__(self) -> str:
        return self.line

    def _repr_html_(self) -> str:
        label, done = escape(tr("Copy")), escape(tr("Copied ✓"))
        button = f'<button onclick="{COPY}" data-done="{done}">{label}</button>'
        return results.card(f'{button}<div style="{LINE_STYLE}">{self.line}</div>', results.BLUE)


def share(lengths: Iterable[int] | Tally | None = None) -> Shared:
    """A line for `kl.room`, with your predictions and how your exercises stand. It has no name.

    `lengths` are those of your own walks on 8×8 from a corner, or a Tally for any other board.
    Once given, they stay in your line.
    """
    global _walks
    if isinstance(lengths, Tally):
        _walks = _walks_of(lengths)
    elif lengths is not None and (given := list(lengths)):
        _walks = _walks_of(Tally.from_lengths(given))
    for listener in checking.listeners.values():
        listener()
    return Shared(str(_own_line()))


def join(folder: str | Path) -> None:
    """From now on, each check and each `share` leaves your line in the class's folder."""
    post = Post(Path(folder).expanduser().absolute() / f"{_student():012x}.txt")
    checking.listeners["room"] = lambda: post.send(str(_own_line()))
    post.send(str(_own_line()))
    if post.has_arrived():
        tell(tr("You have joined the room. Your line holds no name and no code."))


def _walks_of(tally: Tally) -> Walks:
    if max(tally.board.rows, tally.board.cols) > lines.LONGEST_SIDE:
        raise ValueError(tr("A room takes boards of up to {side}×{side}.", side=lines.LONGEST_SIDE))
    return Walks(tally.board, tally.start, tuple(tally.count_array.tolist()))


def _own_line() -> Line:
    global _latest_time
    _latest_time = max(_latest_time + 1, time.time_ns() // 10**6)  # two lines never tie
    answers = {
        lines.exercise_number(id): _answer(checking.status_of(id), entry)
        for id, entry in checking.entries().items()
    }
    return Line(_student(), _latest_time, answers, _walks)


def _answer(status: str, entry: Entry) -> Answer:
    if status == results.RIGHT:
        return Answer(lines.RIGHT)
    if status == results.RECORDED:
        guess = float(str(entry.answer).strip(". "))
        return Answer(lines.GUESSED, (round(1000 * guess),))
    if status == results.WRONG:
        return Answer(lines.WRONG, tuple(map(lines.sentence_number, entry.mistake)))
    return Answer(lines.WRONG if status == results.ERROR else lines.NOT_YET)


@cache
def _student() -> int:
    """A random number that survives a restart, and is not copied along with the notebooks."""
    # In a browser, only the notebooks' own folder is kept.
    path = (Path.cwd() if sys.platform == "emscripten" else Path.home()) / ".knightlib-id"
    secret = secrets.token_hex().encode()
    with suppress(OSError):
        write_file(path, secret)  # unless there is one
    with suppress(OSError):
        secret = path.read_bytes()
    # Students who share one login still have a folder each.
    return int.from_bytes(sha256(secret + bytes(Path.cwd())).digest()[:6])
