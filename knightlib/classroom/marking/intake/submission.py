"""Read a handed-in notebook as data. None of its code is run."""

import ast
import re
from dataclasses import dataclass, field
from typing import Any

from knightlib.classroom.marking.intake.code_reading import is_own_check
from knightlib.classroom.marking.intake.download import File
from knightlib.course.cell_code import calls_in, exercises_checked, parsed
from knightlib.course.editions.notebook_files import MAX_BYTES, SIGNS_OF_DAMAGE, notebook_in
from knightlib.course.editions.notebook_format import (
    BOX_ID,
    FORMAT,
    PLACEHOLDER,
    STAMP,
    Cell,
    ids_after_box,
    without,
    written_id,
)
from knightlib.course.editions.outline import (
    Opening,
    checked_in,
    code_of,
    language_in,
    listed_in,
    opening_of,
    stamp_of,
)
from knightlib.files.text import why_unread

UNRUN, NO_OUTPUTS = "not run, or saved without its outputs", "saved without its outputs"
SOLVED = "this is the solved edition"

_VERDICT = re.compile(r"(?m)^(?:\S )?([\w-]+): (right|wrong|not attempted)\b")


@dataclass
class Submission(Opening):
    """What one saved notebook says."""

    lesson: str = ""  # the stamp's, or without one the `title` in the code
    statuses: dict[str, str] = field(default_factory=dict)
    given: dict[str, str] = field(default_factory=dict)  # as the outputs have it
    written: dict[str, str] = field(default_factory=dict)
    unsure: list[str] = field(default_factory=list)  # written answers that may hold our own text
    notes: list[str] = field(default_factory=list)
    stamp: dict[str, Any] = field(default_factory=dict)  # what the notebook held when handed out
    cells: list[Cell] = field(default_factory=list)  # with their text, and without outputs
    plots: dict[int, str] = field(default_factory=dict)  # a cell's place, and its PNG in base64

    @property
    def language(self) -> str:
        return language_in(self.cells)

    def listed(self, kind: str) -> list[str]:
        """The ids of one kind in the stamp."""
        return listed_in(self.stamp, kind)

    def own_checks(self) -> list[str]:
        """The code of each check that a teacher added with kl.exercise."""
        code = [statement for source in code_of(self.cells) for statement in parsed(source)]
        return [ast.unparse(statement) for statement in code if is_own_check(statement)]


def read_file(file: File) -> Submission:
    if file.size > MAX_BYTES:
        return Submission(notes=[f"too big: the limit is {MAX_BYTES / 1e6:g} MB"])
    try:
        return read_submission(notebook_in(file.read()))
    except OSError as error:
        return Submission(notes=[f"broken: {why_unread(error)}"])
    except SIGNS_OF_DAMAGE:
        return Submission(notes=["broken: it cannot be read as a notebook (.ipynb)"])


def read_submission(notebook: dict[str, Any]) -> Submission:
    """Pick out the name, the checks' saved results and the written answers."""
    stamp, cells = stamp_of(notebook), notebook["cells"]
    lesson = str(stamp.get("lesson", ""))
    opening = opening_of(_in_order_run(cells), lesson)
    found = Submission(**vars(opening), lesson=lesson or opening.title, stamp=stamp)
    found.cells = [cell | {"outputs": []} for cell in cells]
    code = [cell for cell in cells if cell["cell_type"] == "code" and cell["source"].strip()]
    _read_code(code, found)
    if found.is_homework:  # a lesson's many pictures are ours, and would only fill the memory
        found.plots = {place: png for place, cell in enumerate(cells) if (png := _last_png(cell))}
    for place, cell in enumerate(cells):
        if name := written_id(cell):  # splitting a cell copies its tag
            answer = _box(cell)
            if not answer:
                answer, is_sure = _typed_below(cells[place + 1 :], ids_after_box(stamp, name))
                found.unsure += [name] if answer and not is_sure else []
            found.written[name] = f"{found.written.get(name, '')}\n{answer}".strip()

    counted = [bool(cell.get("execution_count")) for cell in code]  # Colab may save no counts
    if not any(cell.get("outputs") for cell in code):
        found.notes.append(NO_OUTPUTS if any(counted) else UNRUN)
    elif any(counted):
        unrun = sum(not (cell.get("execution_count") or cell.get("outputs")) for cell in code)
        found.notes += [f"partly run (cells not run: {unrun})"] if unrun else []
    if errors := sum(map(_has_error, code)):
        found.notes.append(f"cells that end in an error: {errors}")
    if stamp.get("edition") == "solved":
        found.notes.append(SOLVED)
    if stamp.get("format", FORMAT) > FORMAT:
        found.notes.append("made by a newer knightlib: upgrade to be sure of reading it all")
    return found


def _box(cell: Cell) -> str:
    return without(PLACEHOLDER, BOX_ID.sub("", cell["source"])).strip()


def _typed_below(later: list[Cell], next_ids: set[str]) -> tuple[str, bool]:
    """What is in the cells under an empty box, and whether all of it is surely the student's."""
    ids = [cell.get("id") or cell.get("metadata", {}).get("id") for cell in later]
    ours = [place for place, id in enumerate(ids) if id in next_ids]
    if ours and not any(map(_holds_a_question, later[: ours[0]])):
        return _joined(later[: ours[0]]), True
    # The cell that came next is gone, so the new ones end at the first that looks like ours.
    ends = [place for place, cell in enumerate(later) if _looks_like_ours(cell)]
    return _joined(later[: min(ends, default=len(later))]), False


def _joined(cells: list[Cell]) -> str:
    return "\n".join(map(_box, cells)).strip()


def _holds_a_question(cell: Cell) -> bool:
    return bool(written_id(cell) or exercises_checked(cell["source"]))


def _looks_like_ours(cell: Cell) -> bool:
    is_heading = cell["cell_type"] == "markdown" and cell["source"].startswith(("##", "<details>"))
    return is_heading or _holds_a_question(cell) or bool(calls_in(cell["source"], ".report"))


def _last_png(cell: Cell) -> str:
    pictures = [output.get("data", {}).get("image/png") for output in cell.get("outputs", [])]
    return next(("".join(png) for png in reversed(pictures) if png), "")


def _has_error(cell: Cell) -> bool:
    return any(output["output_type"] == "error" for output in cell.get("outputs", []))


def _in_order_run(cells: list[Cell]) -> list[Cell]:
    return sorted(cells, key=lambda cell: cell.get("execution_count") or 0)


def _read_code(code: list[Cell], found: Submission) -> None:
    silent, printed, reported = set(), dict[str, str](), ""
    found.statuses = dict.fromkeys(checked_in(code), "not run")
    for cell in _in_order_run(code):  # later runs win
        for exercise in exercises_checked(cell["source"]):
            if _has_error(cell):
                found.statuses[exercise] = "error"
            elif cell.get("outputs") and found.statuses[exercise] == "not run":
                silent.add(exercise)
        for output in cell.get("outputs", []):
            record = output.get("metadata", {}).get(STAMP, {})
            if "exercise" in record:
                found.statuses[str(record["exercise"])] = str(record["status"])
                found.given[str(record["exercise"])] = str(record.get("given", ""))
            else:  # the report, or a result that was printed
                text = output.get("text") or output.get("data", {}).get("text/plain", "")
                printed |= dict(_VERDICT.findall("".join(text)))
            reported = str(record.get("name") or reported)
    found.student = found.student or reported
    for exercise in silent:
        if found.statuses[exercise] == "not run":
            found.statuses[exercise] = printed.get(exercise, "not run")


def missing_cells(found: Submission, standard: Submission) -> list[str]:
    """A note if the notebook has lost cells that it was handed out with."""
    lost = [name for name in standard.listed("exercises") if name not in found.statuses]
    lost += [name for name in standard.listed("written") if name not in found.written]
    return [f"half-edited: the cells for {', '.join(lost)} are missing"] if lost else []
