"""How each exercise stands now, which is not always how its check last came out."""

from dataclasses import dataclass
from typing import Any

from knightlib.course.cell_code import as_check, exercises_checked, parsed
from knightlib.course.checks.advice import advise_from_now_on
from knightlib.course.checks.functions import with_helpers
from knightlib.course.checks.results import CHANGED, ERROR, NOT_RUN, Result
from knightlib.support.notebook import shell


@dataclass
class Entry:
    status: str
    answer: Any
    mistake: tuple[str, ...] = ()
    cell: str | None = None  # its id, if the editor gives one

    def __post_init__(self) -> None:
        functions = with_helpers(self.answer).items()
        self._judged = [(f.__globals__, n, f.__code__) for n, f in functions if n in f.__globals__]

    def has_changed(self) -> bool:
        """Whether a function that the verdict rests on has been rewritten since."""
        return any(getattr(home.get(n), "__code__", 0) != code for home, n, code in self._judged)


def _id_of(cell: Any) -> str | None:
    return getattr(cell, "cell_id", None)  # IPython 7, which Colab has, does not tell


class Ledger:
    def __init__(self) -> None:
        self.entries: dict[str, Entry] = {}
        self._listening = False
        self._in_this_cell: dict[str, Result] = {}

    def record(self, result: Result, answer: object) -> None:
        if notebook := shell():
            if not self._listening:
                notebook.events.register("pre_run_cell", self._before_cell)
                notebook.events.register("post_run_cell", self._after_cell)
                advise_from_now_on()
                self._listening = True
            self._in_this_cell[result.exercise] = result
        self.entries[result.exercise] = Entry(result.status, answer, result.mistake)

    def status(self, exercise: str) -> str:
        if entry := self.entries.get(exercise):
            return CHANGED if entry.status != ERROR and entry.has_changed() else entry.status
        return NOT_RUN

    def _before_cell(self, cell: Any) -> None:
        """A cell that runs again has to earn its verdict again: it may never reach its check."""
        checked = exercises_checked(cell.raw_cell)
        for exercise, entry in self.entries.items():
            if exercise in checked or (entry.cell and entry.cell == _id_of(cell)):
                entry.status = ERROR

    def _after_cell(self, run: Any) -> None:
        """A notebook shows only a cell's last value, so a print after a check would hide it."""
        results, self._in_this_cell = self._in_this_cell, {}
        if not run or not results:
            return
        whole_statements = filter(None, map(as_check, parsed(run.info.raw_cell)))
        meant_to_show = {check.exercise for check in whole_statements}
        for exercise, result in results.items():
            self.entries[exercise].cell = _id_of(run.info)
            if exercise in meant_to_show and result is not run.result:
                shell().display_pub.publish(*result._repr_mimebundle_())
