"""Turn a solved notebook into the edition that students get."""

import json
import re
from copy import deepcopy
from hashlib import sha256
from textwrap import wrap

import nbformat
from nbformat import NotebookNode

from knightlib import __version__
from knightlib.course.cell_code import argument_of, calls_in, exercises_checked, with_call_replaced
from knightlib.course.checks.functions import GAP
from knightlib.course.editions.notebook_format import (
    FORMAT,
    INVITATION,
    STAMP,
    TOTAL,
    YOUR_ANSWER,
    without,
    written_id,
)
from knightlib.course.editions.outline import (
    Opening,
    checked_in,
    language_in,
    opening_of,
    stamp_for,
    stamp_of,
)
from knightlib.course.editions.worth import worths_of
from knightlib.support.translation import later, speaking, tr

KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}
SOLVED_BLOCK = re.compile(r"^( *)# BEGIN SOLUTION\n(.*?)\n *# END SOLUTION$", re.M | re.S)
SOLVED_VALUE = re.compile(r"^(\w+ = ).*  # SOLUTION$", re.M)
ALT = "alt"  # in a solved lesson, the alt text of each figure that a cell draws with plt
KEPT = ("tags", "jupyter")  # the second says that a cell is collapsed
COMPARE = later("When you have written yours, open this to compare.")
LAST_HELP = later("Still stuck after the hints? Here are the lines of one solution, shuffled.")
LAST_HELP_ONE_LINE = later(
    "Still stuck after the hints? Here are the pieces of one solution, shuffled."
)


def cleared(notebook: NotebookNode, lesson: str, edition: str) -> NotebookNode:
    """A copy with no outputs, stamped with what `knightlib collect` should find in it."""
    stamp = stamp_for(notebook.cells, stamp_of(notebook))
    worths = worths_of(stamp, opening_of(notebook.cells))
    unusual = {
        id: marks for id, kind, marks in worths if kind in ("answer", "exercise") and marks != 1
    }
    core = [id for id in checked_in(notebook.cells) if id not in stamp["further"]]

    notebook = deepcopy(notebook)
    for cell in notebook.cells:
        kept = KEPT if edition == "student" else (*KEPT, ALT)
        cell.metadata = {key: cell.metadata[key] for key in kept if cell.metadata.get(key)}
        if edition == "student" and _holds_work(cell):
            cell.metadata.deletable = False  # or an x typed outside the editor cuts it out
        if cell.cell_type == "code":
            cell.outputs, cell.execution_count = [], None
            cell.source = _with_reports_filled(cell.source, core, stamp["further"], unusual)
        elif cell.cell_type == "markdown":
            cell.source = TOTAL.sub(rf"\g<1>{sum(each.marks for each in worths):g}", cell.source)
    about = {"format": FORMAT, "release": __version__, "lesson": lesson, "edition": edition}
    notebook.metadata = {
        "kernelspec": KERNEL,
        "language_info": {"name": "python"},
        STAMP: about | stamp,
    }
    return notebook


def _holds_work(cell: NotebookNode) -> bool:
    if cell.cell_type != "code":
        return bool(written_id(cell))
    return any(
        calls_in(cell.source, name) for name in (".check", ".report", ".homework", ".exercise")
    )


def _with_reports_filled(
    source: str, core: list[str], further: list[str], marks: dict[str, float]
) -> str:
    """Each report is told which exercises this very notebook has."""
    for call in calls_in(source, "kl.report"):
        parts = {"core": core, "further": further, "marks": marks}
        lists = [f"{name}={_literal(ids)}," for name, ids in parts.items() if ids]
        lines = [f'kl.report({_literal(argument_of(call, 0, "lesson"))}, name="",']
        lines += [line for text in lists for line in wrap(text, 88, break_on_hyphens=False)]
        source = with_call_replaced(
            source, call, "\n          ".join(lines).removesuffix(",") + ")"
        )
    for call in calls_in(source, "work.report"):
        stated = f", marks={_literal(marks)}" if marks else ""
        source = with_call_replaced(source, call, f"work.report({_literal(core)}{stated})")
    return source


def student_edition(solved: NotebookNode, lesson: str, term: str | None = None) -> NotebookNode:
    """Solutions come out. In a lesson each is folded below its cell: text whole, code shuffled."""
    notebook = nbformat.v4.new_notebook()  # given the cells, it would refuse an editor's odd output
    with speaking(language_in(solved.cells)):
        notebook.cells = _student_cells(solved, lesson, term)
    notebook.metadata[STAMP] = stamp_of(solved)
    return cleared(notebook, lesson, "student")


def _student_cells(solved: NotebookNode, lesson: str, term: str | None) -> list[NotebookNode]:
    opening = opening_of(solved.cells)
    homework_call = _homework_call(lesson, opening.term if term is None else term, opening)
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
            for call in calls_in(cell.source, "kl.homework"):
                cell.source = with_call_replaced(cell.source, call, homework_call)
            if calls_in(cell.source, "kl.exercise") and not exercises_checked(cell.source):
                cell.metadata.jupyter = {"source_hidden": True}
        cells.append(cell)
        if folded and not opening.is_homework:
            text = f"<details><summary>{summary}</summary>\n\n{folded}\n\n</details>"
            cells.append(nbformat.v4.new_markdown_cell(text, id=f"{id}-help"))
    return cells


def _homework_call(title: str, term: str, opening: Opening) -> str:
    arguments = [_literal(title), 'student=""']
    if term:
        arguments.append(f"term={_literal(term)}")
    if opening.based_on not in ("", title):
        arguments.append(f"based_on={_literal(opening.based_on)}")
    if opening.version > 1:
        arguments.append(f"version={opening.version}")
    return f"kl.homework({', '.join(arguments)})"


def _literal(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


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
