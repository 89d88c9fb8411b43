"""After a teacher has cut cells from a lesson, make the cells that are left work without them."""

import ast
from textwrap import dedent

import nbformat
from nbformat import NotebookNode

from knightlib.course.cell_code import exercises_checked, id_given_to, ids_given_to, parsed
from knightlib.course.editions.notebook_format import SOLUTION_MARK
from knightlib.course.editions.variables import changes, reads
from knightlib.support.translation import later, tr

SUPPLIED = later("# The cells below need this. It is written for you.")


def close_gaps(cells: list[NotebookNode], original: list[NotebookNode]) -> list[str]:
    """Change `cells`, taking what they need from the `original` lesson. Returns what was done."""
    kept = {id for cell in _code(cells) for id in exercises_checked(cell.source)}
    solved = {id for cell in _code(original) for id in exercises_checked(cell.source)}
    notes = []
    for cell in _code(cells):
        for call, id in awaited_in(cell.source):
            if id in kept:
                continue
            if call == "kl.ready" and id in solved:
                cell.source = _without_waiting(cell.source, id)
            else:
                cell.source = _without_statement(cell.source, call, id)
            notes.append(f"{id!r} was cut, so no cell waits for it now. Check the text near there.")
            if not cell.source.strip():
                cells.remove(cell)
                break
    for name in _supply_names(cells, original):
        notes.append(f"A later cell needs {name}, which was cut, so it is given ready-made.")
    return list(dict.fromkeys(notes))


def awaited_in(source: str) -> list[tuple[str, str]]:
    """Each call that waits for an exercise or a prediction, with the id that it waits for."""
    return [
        (call, id) for call in ("kl.ready", "kl.look_back") for id in ids_given_to(call, source)
    ]


def _code(cells: list[NotebookNode]) -> list[NotebookNode]:
    return [cell for cell in cells if cell.cell_type == "code"]


def _without_waiting(source: str, id: str) -> str:
    """What was under `if kl.ready(id):` now runs at once."""
    call = f'kl.ready("{id}")'
    source = source.replace(f"{call} and ", "").replace(f" and {call}", "")
    lines = source.splitlines()
    for statement in reversed(parsed(source)):
        if isinstance(statement, ast.If) and id_given_to("kl.ready", statement.test) == id:
            body = lines[statement.lineno : statement.body[-1].end_lineno]
            lines[statement.lineno - 1 : statement.end_lineno] = [dedent("\n".join(body))]
    return "\n".join(lines)


def _without_statement(source: str, call: str, id: str) -> str:
    lines = source.splitlines()
    for statement in reversed(parsed(source)):
        if any(id_given_to(call, node) == id for node in ast.walk(statement)):
            del lines[statement.lineno - 1 : statement.end_lineno]
    return "\n".join(lines).strip()


def _supply_names(cells: list[NotebookNode], original: list[NotebookNode]) -> list[str]:
    """Put a cell before each one that uses a name which only a cut cell made."""
    kept = {cell.get("id") for cell in cells}
    cut = [cell for cell in _code(original) if cell.id not in kept]
    supplied: list[str] = []
    made: set[str] = set()
    place = 0
    while place < len(cells):
        code = parsed(cells[place].source) if cells[place].cell_type == "code" else []
        own = {name for statement in code for name in changes(statement)}
        missing = {name for statement in code for name in reads(statement)} - own - made
        makers = {name: _lines_that_make(name, cut) for name in sorted(missing - set(supplied))}
        name = next((name for name in makers if makers[name]), None)
        if name:  # the new cell is looked at next, as it may need something too
            source = "\n".join([tr(SUPPLIED), makers[name]])
            cells.insert(place, nbformat.v4.new_code_cell(source, id=f"given-{name}"))
            supplied.append(name)
        else:
            made |= own
            place += 1
    return supplied


def _lines_that_make(name: str, cut: list[NotebookNode]) -> str:
    for cell in cut:
        source = SOLUTION_MARK.sub("", cell.source)
        for id in ids_given_to("kl.ready", source):
            source = _without_waiting(source, id)
        lines = source.splitlines()
        makers = [statement for statement in parsed(source) if name in changes(statement)]
        if makers:
            return "\n".join(line for s in makers for line in lines[s.lineno - 1 : s.end_lineno])
    return ""
