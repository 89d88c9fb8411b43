"""How each exercise stands now, which is not always how its check last came out."""

import re
from dataclasses import dataclass
from typing import Any

from knightlib.exercises.functions import with_helpers
from knightlib.exercises.results import CHANGED, ERROR, NOT_RUN
from knightlib.support.notebook import shell


@dataclass
class Entry:
    status: str
    answer: Any
    cell: str | None

    def __post_init__(self) -> None:
        functions = with_helpers(self.answer).items()
        self._judged = [(f.__globals__, n, f.__code__) for n, f in functions if n in f.__globals__]

    def has_changed(self) -> bool:
        """Whether a function that the verdict rests on has been rewritten since."""
        return any(getattr(home.get(n), "__code__", 0) != code for home, n, code in self._judged)


class Ledger:
    def __init__(self) -> None:
        self.entries: dict[str, Entry] = {}
        self._listening = False

    def record(self, exercise: str, status: str, answer: object) -> None:
        cell = None
        if notebook := shell():
            if not self._listening:
                notebook.events.register("pre_run_cell", self._before_cell)
                self._listening = True
            cell = getattr(notebook, "parent_header", {}).get("metadata", {}).get("cellId")
        self.entries[exercise] = Entry(status, answer, cell)

    def status(self, exercise: str) -> str:
        if entry := self.entries.get(exercise):
            return CHANGED if entry.status != ERROR and entry.has_changed() else entry.status
        return NOT_RUN

    def _before_cell(self, cell: Any) -> None:
        """A cell that runs again has to earn its verdict again: it may never reach its check."""
        for exercise, entry in self.entries.items():
            checks_it = rf"""(?m)^[^#\n]*\.check\(\s*["']{re.escape(exercise)}["']"""
            if re.search(checks_it, cell.raw_cell) or (entry.cell and entry.cell == cell.cell_id):
                entry.status = ERROR
