"""Check a student's own code again, in a fresh Python and a scratch folder.

This is no sandbox: the code runs with the rights of whoever marks.
"""

import ast
import json
import os
import subprocess
import sys
import tempfile
from contextlib import suppress
from typing import Any

from knightlib.classroom.marking.intake.code_analysis import (
    checks,
    is_own_check,
    needed_by,
    statements,
)
from knightlib.course.checks.checking import check
from knightlib.course.editions.variables import uses
from knightlib.support.deadline import limited
from knightlib.support.mistakes import MISTAKES

SECONDS = 120
STOPPED = "stopped at the time limit"
# A plot must open no window, and Windows' own encoding lacks some letters of an id.
SETTINGS = {"MPLBACKEND": "Agg", "PYTHONIOENCODING": "utf-8"}

Steps = list[tuple[str, str]]  # an exercise and its answer, or "" and a statement to run


def steps_for(code: list[ast.stmt], own_checks: list[str], ids: list[str]) -> Steps:
    """The answers to the exercises, and only the code that they need."""
    code = [statement for statement in code if not is_own_check(statement)]
    answers = {id(s): [pair for pair in checks(s) if pair[0] in ids] for s in code}
    wanted = [answer for pairs in answers.values() for _, answer in pairs] + statements(own_checks)
    needed = set(map(id, needed_by({"kl"}.union(*map(uses, wanted)), code)))
    steps = [("", "import knightlib as kl"), *(("", source) for source in own_checks)]
    for statement in code:
        steps += [("", ast.unparse(statement))] if id(statement) in needed else []
        steps += [(name, ast.unparse(answer)) for name, answer in answers[id(statement)]]
    return steps


def rerun(steps: Steps, ids: list[str]) -> dict[str, str]:
    """The status of each of the exercises."""
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder,
        tempfile.TemporaryFile() as log,
    ):
        command, otherwise = [sys.executable, "-m", __name__], "missing"
        try:
            subprocess.run(
                command,
                input=json.dumps(steps).encode(),
                stdout=log,
                stderr=subprocess.DEVNULL,
                cwd=folder,
                env=os.environ | SETTINGS,
                timeout=SECONDS,
            )
        except subprocess.TimeoutExpired:
            otherwise = STOPPED
        log.seek(0)
        lines = log.read(100_000).decode(errors="replace").splitlines()
    found = dict.fromkeys(ids, otherwise)
    for name, _, status in (line.partition(" ") for line in lines):
        if found.get(name, "right") != "right":  # of two copies of a cell, a right one counts
            found[name] = status
    return found


def _run_steps(steps: Steps) -> None:
    verdicts, sys.stdout = sys.stdout, sys.stderr  # what the student prints goes nowhere
    names: dict[str, Any] = {"__name__": "__main__", "display": print}
    for exercise, source in steps:
        status = "error"
        with suppress(*MISTAKES):
            if exercise:
                status = check(exercise, limited(eval, source, names)).status
            else:
                limited(exec, source, names, times=10)
        if exercise:
            print(exercise, status, file=verdicts, flush=True)


if __name__ == "__main__":
    _run_steps(json.load(sys.stdin))
