"""Read handed-in notebooks as data. None of their code is run."""

import ast
import json
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from knightlib.files.text import files_in, read_text, why_unopened

FORMAT = 2
MAX_BYTES = 100_000_000
MAX_ANSWER = 30_000  # a spreadsheet's cell holds 32,767 characters
PLACEHOLDER = "✎ *Double-click here and write your answer.*"  # format 1 had it in every box

_CHECK = re.compile(r"""^[^#\n]*\.check\(\s*["']([\w-]+)["']""", re.MULTILINE)
_TITLE_AND_NAME = re.compile(
    r"""kl\.(?:report|homework)\(\s*["']([\w-]+)["']"""
    r"""(?:\s*,\s*(?:\w+\s*=\s*)?("[^"\n]*"|'[^'\n]*'|[0-9]+))?"""
)


@dataclass
class Submission:
    """What one saved notebook says."""

    lesson: str = ""
    student: str = ""
    statuses: dict[str, str] = field(default_factory=dict)
    given: dict[str, str] = field(default_factory=dict)
    written: dict[str, str] = field(default_factory=dict)
    predicted: dict[str, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    stamp: dict[str, Any] = field(default_factory=dict)  # what the notebook held when handed out


def read_submission(notebook: dict[str, Any]) -> Submission:
    """Pick out the name, the checks' saved results and the written answers."""
    stamp = notebook.get("metadata", {}).get("knightlib", {})
    found = Submission(lesson=str(stamp.get("lesson", "")), stamp=stamp)
    code = [cell for cell in notebook["cells"] if cell["cell_type"] == "code"]
    for cell in code:
        _read_code(cell, found)
    for cell in notebook["cells"]:
        for tag in cell.get("metadata", {}).get("tags", []):
            if tag.startswith("written:"):
                answer = "".join(cell["source"]).replace(PLACEHOLDER, "").strip()
                name = tag.removeprefix("written:")  # splitting a cell copies its tag
                found.written[name] = f"{found.written.get(name, '')}\n{answer}".strip()

    unrun = sum(not cell.get("execution_count") for cell in code if "".join(cell["source"]).strip())
    if not any(cell.get("execution_count") for cell in code):
        found.notes.append("not run, or saved without its outputs")
    elif unrun:
        found.notes.append(f"partly run (cells not run: {unrun})")
    if errors := sum(map(_has_error, code)):
        found.notes.append(f"cells that end in an error: {errors}")
    if stamp.get("edition") == "solved":
        found.notes.append("this is the solved edition")
    if stamp.get("format", FORMAT) > FORMAT:
        found.notes.append("made by a newer knightlib: upgrade to be sure of reading it all")
    return found


def _has_error(cell: dict[str, Any]) -> bool:
    return any(output["output_type"] == "error" for output in cell.get("outputs", []))


def _read_code(cell: dict[str, Any], found: Submission) -> None:
    source = "".join(cell["source"])
    for exercise in _CHECK.findall(source):
        found.statuses.setdefault(exercise, "error" if _has_error(cell) else "not run")
    for output in cell.get("outputs", []):
        record = output.get("metadata", {}).get("knightlib", {})
        if "exercise" in record:
            found.statuses[str(record["exercise"])] = str(record["status"])
            found.given[str(record["exercise"])] = str(record.get("given", ""))
        found.student = str(record.get("name") or found.student)
    if call := _TITLE_AND_NAME.search(source):
        found.lesson = found.lesson or call[1]
        found.student = found.student or _literal(call[2] or "''")


def _literal(text: str) -> str:
    try:
        return str(ast.literal_eval(text)).strip()
    except (SyntaxError, ValueError):  # such as a student number with a 0 in front
        return text


def collect(folder: Path, originals: Iterable[Path]) -> list[dict[str, object]]:
    """A row for each file in `folder`. `originals` are the notebooks as they are handed out."""
    stamps = {path.stem: _read_file(path).stamp for path in originals}
    rows = []
    for name, path in files_in(folder).items():
        found = _read_file(path)
        if found.lesson:
            _compare(found, found.stamp or stamps.get(found.lesson, {}), path)
        elif not any(note.startswith("broken") for note in found.notes):
            found.notes = ["not a notebook of this course"]
        rows.append(_row(name, found))
    if not rows:
        raise ValueError(f"There are no files in {folder}.")
    return sorted(rows, key=lambda row: (not row["lesson"], row["lesson"], row["student"]))


def _read_file(path: Path) -> Submission:
    try:
        return read_submission(json.loads(read_text(path, MAX_BYTES)))
    except OSError as error:
        return Submission(notes=[f"broken: {why_unopened(error)}"])
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return Submission(notes=["broken: it cannot be read as a notebook (.ipynb)"])


def _compare(found: Submission, stamp: dict[str, Any], path: Path) -> None:
    """Note how the file differs from the one handed out, and put its answers in that order."""
    exercises, prompts, predictions = (
        [str(name) for name in names] if isinstance(names, list) else []
        for names in map(stamp.get, ("exercises", "written", "predictions"))
    )
    lost = [name for name in exercises if name not in found.statuses]
    lost += [name for name in prompts if name not in found.written]
    if lost:
        found.notes.append(f"half-edited: the cells for {', '.join(lost)} are missing")
    if path.name != f"{found.lesson}.ipynb":
        found.notes.append(f"renamed from {found.lesson}.ipynb")
    if not found.student:
        found.notes.append("no name given")
    found.predicted = {name: found.given.get(name, "") for name in predictions}
    found.statuses = {name: found.statuses.get(name, "missing") for name in exercises}
    found.written = {name: found.written.get(name, "(missing)") for name in prompts}


def _row(file: str, found: Submission) -> dict[str, object]:
    row: dict[str, object] = {
        "student": found.student,
        "lesson": found.lesson,
        "file": file,
        "notes": "; ".join(found.notes),
        "right (self-reported)": list(found.statuses.values()).count("right"),
        "exercises": len(found.statuses),
    }
    for exercise, status in found.statuses.items():
        row[f"{exercise} (self-reported)"] = status
        if found.lesson.startswith("homework"):
            row[f"{exercise} (answer)"] = found.given.get(exercise, "")
    row |= {f"{name} (prediction)": guess for name, guess in found.predicted.items()}
    for prompt, answer in found.written.items():
        cut = " [cut short: see the notebook]" if len(answer) > MAX_ANSWER else ""
        row[f"{prompt} (written)"] = answer[:MAX_ANSWER] + cut
    return row
