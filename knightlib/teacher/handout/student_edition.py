"""Turn a solved notebook into the edition that students get."""

import ast
import dataclasses
import json
import re
from copy import deepcopy
from hashlib import sha256
from itertools import pairwise
from pathlib import Path
from textwrap import wrap
from typing import Any

import nbformat
from nbformat import NotebookNode

from knightlib import __version__
from knightlib.course import language_in, notebooks
from knightlib.exercises.cell_code import exercises_checked, id_given_to
from knightlib.exercises.functions import GAP
from knightlib.exercises.registry import exercises
from knightlib.files.text import read_bytes
from knightlib.files.writing import write_file
from knightlib.support.translation import later, speaking, tr
from knightlib.teacher.handout.cuts import close_gaps
from knightlib.teacher.handout.self_installing import self_installing
from knightlib.teacher.handout.translating import translated, untranslated
from knightlib.teacher.intake.download import MAX_BYTES
from knightlib.teacher.intake.submission import SIGNS_OF_DAMAGE, Submission, read_submission
from knightlib.teacher.marking.questions import questions_of
from knightlib.teacher.notebook_format import (
    FORMAT,
    INVITATION,
    STAMP,
    TOTAL,
    YOUR_ANSWER,
    core_of,
    marks_in,
    without,
    written_id,
)

KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}
SOLVED_BLOCK = re.compile(r"^( *)# BEGIN SOLUTION\n(.*?)\n *# END SOLUTION$", re.M | re.S)
SOLVED_VALUE = re.compile(r"^(\w+ = ).*  # SOLUTION$", re.M)
MARKER = re.compile(r".*# *(BEGIN |END )?SOLUTION.*", re.IGNORECASE)
REPORT = re.compile(r'(kl\.report\("[^"]*"), name="[^"]*"[^)]*\)')
HOMEWORK_REPORT = re.compile(r"\bwork\.report\([^)]*\)")
HOMEWORK = re.compile(r'kl\.homework\((?:"(?:\\.|[^"\\])*"|[^"()])*\)')
KEPT = ("tags", "jupyter")  # the second says that a cell is collapsed
UNREADABLE = "{} cannot be read as a notebook. Choose an .ipynb file that opens in JupyterLab."
COMPARE = later("When you have written yours, open this to compare.")
LAST_HELP = later("Still stuck after the hints? Here are the lines of one solution, shuffled.")
LAST_HELP_ONE_LINE = later(
    "Still stuck after the hints? Here are the pieces of one solution, shuffled."
)


def cleared(notebook: NotebookNode, lesson: str, edition: str) -> NotebookNode:
    """A copy with no outputs, stamped with what `knightlib collect` should find in it."""
    notebook = deepcopy(notebook)
    for cell in notebook.cells:
        cell.metadata = {key: cell.metadata[key] for key in KEPT if cell.metadata.get(key)}
        if cell.cell_type == "code":
            cell.outputs, cell.execution_count = [], None
        if edition == "student" and _holds_work(cell):
            cell.metadata.deletable = False  # or an x typed outside the editor cuts it out

    stamp = _stamp(notebook.cells)
    ids, further = list(read_submission(notebook).statuses), stamp["further"]
    core = [id for id in ids if id not in further]
    questions = questions_of(as_handed_out(notebook.cells))
    unusual = {q.id: q.marks for q in questions if not q.needs_reader and q.marks != 1}
    marks = f", marks={json.dumps(unusual)}" if unusual else ""
    for cell in notebook.cells:
        if cell.cell_type == "code":
            source = REPORT.sub(lambda call: _report(call[1], core, further, unusual), cell.source)
            report = f"work.report({json.dumps(core, ensure_ascii=False)}{marks})"
            cell.source = HOMEWORK_REPORT.sub(report, source)
        elif cell.cell_type == "markdown":
            cell.source = TOTAL.sub(rf"\g<1>{sum(q.marks for q in questions):g}", cell.source)
    about = {"format": FORMAT, "release": __version__, "lesson": lesson, "edition": edition}
    notebook.metadata = {
        "kernelspec": KERNEL,
        "language_info": {"name": "python"},
        STAMP: about | stamp,
    }
    return notebook


def _holds_work(cell: NotebookNode) -> bool:
    sets_up = re.search(r"\.(report|homework|exercise)\(", cell.source)
    return bool(written_id(cell) or exercises_checked(cell.source) or sets_up)


def _stamp(cells: list[Any]) -> dict[str, Any]:
    found = read_submission({"cells": cells})
    in_core = read_submission({"cells": core_of(found.cells)}).statuses
    predictions = [id for id in found.statuses if id in exercises() and exercises()[id].reply]
    return {
        "exercises": [id for id in found.statuses if id not in predictions],
        "predictions": predictions,
        "further": [id for id in found.statuses if id not in in_core],
        "written": list(found.written),
        "marks": marks_in(found.cells),
        "next": {written_id(a): b.get("id", "") for a, b in pairwise(cells) if written_id(a)},
    }


def stamped(found: Submission) -> Submission:
    """The same, with a stamp of just the cells that it really has."""
    return dataclasses.replace(found, stamp=_stamp(found.cells))


def as_handed_out(cells: list[Any]) -> Submission:
    """What a teacher's cells say. Their old stamp is no guide, as they may have been edited."""
    return stamped(read_submission({"cells": cells}))


def read_handout(path: Path) -> Submission:
    notebook, saved = read_teachers_notebook(path)
    found = as_handed_out(notebook.cells)
    found.lesson = found.lesson or saved.lesson
    if not found.lesson:
        raise ValueError(f"{path} is not a notebook of this course.")
    return found


def read_notebook(path: Path) -> NotebookNode:
    try:
        notebook: NotebookNode = nbformat.reads(
            read_bytes(path, MAX_BYTES).decode("utf-8-sig"), as_version=4
        )
    except (*SIGNS_OF_DAMAGE, AssertionError, nbformat.ValidationError):
        raise ValueError(UNREADABLE.format(path)) from None
    return notebook


def read_teachers_notebook(path: Path) -> tuple[NotebookNode, Submission]:
    notebook = read_notebook(path)
    try:
        return notebook, read_submission(notebook)
    except SIGNS_OF_DAMAGE:
        raise ValueError(UNREADABLE.format(path)) from None


def write_notebook(notebook: NotebookNode, path: Path, *, replace: bool = False) -> None:
    write_file(path, notebook_bytes(notebook), replace=replace)


def notebook_bytes(notebook: NotebookNode) -> bytes:
    return f"{nbformat.writes(notebook)}\n".encode()


def hand_out(
    source: Path,
    target: Path,
    *,
    term: str | None = None,
    replace: bool = False,
    install_from: str | None = None,
    language: str | None = None,
) -> list[str]:
    """Write the student edition of a notebook. Returns notes on cuts, and on what stays English."""
    solved, found = read_teachers_notebook(source)
    if target.exists() and target.samefile(source):
        raise ValueError(f"{target} is the solved notebook itself. Choose another name.")
    if term is not None and not found.is_homework:
        raise ValueError("Only homework has a term.")
    language = language or found.language
    left = untranslated(solved, language)
    notes = [f"This cell is not the course's, so it stays as it is: {text}" for text in left]
    solved = translated(solved, language)
    with speaking(language):
        notes += close_gaps(solved.cells, _our_cells(found.lesson, language))
    student = student_edition(solved, found.title_in_code or found.lesson or source.stem, term)
    _refuse_damaged_cells(student, source)
    _refuse_unknown_checks(as_handed_out(student.cells))
    text = "\n".join(cell.source for cell in student.cells if cell.cell_type == "code")
    if marker := MARKER.search(text):
        raise ValueError(
            f"The line {marker[0].strip()!r} would give its solution away. Mark a one-line value "
            "with  # SOLUTION, and anything longer with # BEGIN SOLUTION and # END SOLUTION."
        )
    tags = [written_id(cell) for cell in student.cells if written_id(cell)]
    if twice := [tag for tag in tags if tags.count(tag) > 1]:
        raise ValueError(f"Two cells have the tag written:{twice[0]}. Give each its own id.")
    if install_from:
        student = self_installing(student, install_from)
    target.parent.mkdir(parents=True, exist_ok=True)
    write_notebook(student, target, replace=replace)
    return notes


def _our_cells(lesson: str, language: str) -> list[NotebookNode]:
    """The cells of the solved lesson as it comes with the package, if it is one of ours."""
    paths = [path for path in notebooks(solved=True) if path.stem == lesson]
    return list(translated(read_notebook(paths[0]), language).cells) if paths else []


def _refuse_damaged_cells(student: NotebookNode, source: Path) -> None:
    try:
        nbformat.validate(student)
    except nbformat.ValidationError:
        raise ValueError(
            f"{source} has a damaged cell. Open it in JupyterLab, check that each cell has the "
            "right type, and save it. Then try again."
        ) from None


def _refuse_unknown_checks(found: Submission) -> None:
    """This is what a new title on a copy of our homework leads to, without `based_on`."""
    known = {id_given_to("exercise", node) for s in found.code() for node in ast.walk(s)}
    known |= {question.id for question in questions_of(found) if question.kind == "answer"}
    for id in found.listed("exercises"):
        if id not in known and id not in exercises():
            raise ValueError(
                f"Nothing says how to check {id!r}. Add its @kl.exercise cell. If it comes from "
                'one of our homeworks, name that in kl.homework, as based_on="homework-…".'
            )


def _report(opening: str, core: list[str], further: list[str], marks: dict[str, float]) -> str:
    """The call of kl.report, told which exercises this very notebook has."""
    parts = {"core": core, "further": further, "marks": marks}
    lists = [f"{name}={json.dumps(ids)}," for name, ids in parts.items() if ids]
    lines = [line for text in lists for line in wrap(text, 88, break_on_hyphens=False)]
    return "\n          ".join([f'{opening}, name="",', *lines]).removesuffix(",") + ")"


def student_edition(solved: NotebookNode, lesson: str, term: str | None = None) -> NotebookNode:
    """Solutions come out. In a lesson each is folded below its cell: text whole, code shuffled."""
    notebook = nbformat.v4.new_notebook()  # given the cells, it would refuse an editor's odd output
    with speaking(language_in(solved.cells)):
        notebook.cells = _student_cells(solved, lesson, term)
    return cleared(notebook, lesson, "student")


def _student_cells(solved: NotebookNode, lesson: str, term: str | None) -> list[NotebookNode]:
    found = read_submission({"cells": solved.cells})
    settings = {"student": "", "term": found.term if term is None else term}
    if lesson != found.based_on:
        settings["based_on"] = found.based_on
    arguments = [json.dumps(lesson, ensure_ascii=False)]
    for name, value in settings.items():
        if value or name == "student":
            arguments.append(f"{name}={json.dumps(value, ensure_ascii=False)}")

    cells: list[NotebookNode] = []
    for number, cell in enumerate(deepcopy(solved.cells)):
        summary, folded, id = "", "", cell.setdefault("id", f"cell-{number}")[:50]
        if written_id(cell):
            if not cells or cells[-1].cell_type != "markdown":
                cells.append(nbformat.v4.new_markdown_cell(tr(INVITATION), id=f"{id}-prompt"))
            elif without(INVITATION, cells[-1].source) == cells[-1].source:
                cells[-1].source += "\n\n" + tr(INVITATION)
            summary, folded = tr(COMPARE), cell.source.removeprefix("✎").strip()
            # A raw cell takes typing after one click. In a Markdown cell it becomes shortcuts.
            cell = nbformat.v4.new_raw_cell(id=cell.id, metadata={"tags": cell.metadata.tags})
        elif cell.cell_type == "code":
            summary, folded = _last_help(cell.source)
            cell.source = SOLVED_BLOCK.sub(r"\1" + tr(GAP), cell.source)
            cell.source = SOLVED_VALUE.sub(r"\1...  " + tr(YOUR_ANSWER), cell.source)
            cell.source = HOMEWORK.sub(
                lambda _: f"kl.homework({', '.join(arguments)})", cell.source
            )
            if "@kl.exercise" in cell.source and not exercises_checked(cell.source):
                cell.metadata.jupyter = {"source_hidden": True}
        cells.append(cell)
        if folded and not found.is_homework:
            text = f"<details><summary>{summary}</summary>\n\n{folded}\n\n</details>"
            cells.append(nbformat.v4.new_markdown_cell(text, id=f"{id}-help"))
    return cells


def _last_help(source: str) -> tuple[str, str]:
    """A summary, and the shuffled solution to fold under it."""
    blocks = (block for _, block in SOLVED_BLOCK.findall(source))
    lines = [line for block in blocks for line in block.splitlines() if line.strip()]
    if not lines:
        return "", ""
    if len(lines) == 1:
        pieces = re.findall(r"""[\w.]+|"[^"]*"|'[^']*'|[()\[\],]|[^\w\s()\[\],]+""", lines[0])
        return tr(LAST_HELP_ONE_LINE), f"```text\n{'   '.join(_shuffled(pieces))}\n```"
    return tr(LAST_HELP), "\n".join(["```python", *_shuffled(lines), "```"])


def _shuffled(parts: list[str]) -> list[str]:
    # Sorting by a hash shuffles alike on every Python, so a rebuild changes nothing.
    mixed = sorted(parts, key=lambda part: sha256(part.encode()).digest())
    return mixed[::-1] if mixed[:1] == parts[:1] else mixed
