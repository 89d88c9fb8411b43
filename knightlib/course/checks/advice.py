"""Advice under any cell, on mistakes that Python explains badly or not at all."""

from typing import Any

from knightlib.course.checks.commas import advice_on_numbers
from knightlib.course.checks.overwritten import put_functions_back
from knightlib.support.mistakes import overwritten_name
from knightlib.support.notebook import shell


def advise_from_now_on() -> None:
    if shell() and _advise not in shell().events.callbacks["post_run_cell"]:
        shell().events.register("post_run_cell", _advise)


def _advise(run: Any) -> None:
    if not run:
        return
    notes = [*advice_on_numbers(run.info.raw_cell), *put_functions_back()]
    if run.error_in_exec:
        notes.append(overwritten_name(run.error_in_exec))
    for note in filter(None, notes):
        print(note)
