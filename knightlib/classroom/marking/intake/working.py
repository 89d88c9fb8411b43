"""The code that a student wrote for one question, with the cells that it depends on."""

import ast
from dataclasses import dataclass
from functools import cached_property

from knightlib.classroom.marking.intake.code_reading import (
    BLANK,
    attributes_in,
    is_set_up,
    is_working,
    tries_answers,
    written_out,
)
from knightlib.classroom.marking.intake.submission import Submission
from knightlib.course.cell_code import as_check, exercises_checked, parsed
from knightlib.course.editions.notebook_format import YOUR_ANSWER, Cell
from knightlib.course.editions.variables import changes, reads, replaces
from knightlib.support.translation import later, wordings

ELSEWHERE = later("# ─── From elsewhere in the notebook ───")


@dataclass(eq=False)
class CodeCell:
    place: int
    section: int  # how many headings come before it
    source: str

    @cached_property
    def code(self) -> list[ast.stmt]:
        return [statement for statement in parsed(self.source) if not is_set_up(statement)]

    @cached_property
    def checked(self) -> list[str]:
        return exercises_checked(self.source)

    @property
    def is_read_whole(self) -> bool:
        """A magic such as %timeit is not read, and nor is a cell with a syntax error."""
        lines = [line.strip() for line in self.source.splitlines()]
        is_empty = all(line[:1] in ("", "#") for line in lines)
        return is_empty or (bool(parsed(self.source)) and not any(x[:1] == "%" for x in lines))


@dataclass(frozen=True)
class Working:
    text: str = ""
    is_there: bool = False  # it is more than a bare answer
    is_surely_absent: bool = True  # the answer is written out, and no code could be its working
    attributes: frozenset[str] = frozenset()  # the names after its dots
    tries_answers: bool = False
    plot: str = ""


class Code:
    """One notebook's code cells."""

    def __init__(self, found: Submission) -> None:
        self.plots = found.plots
        self.cells: list[CodeCell] = []
        section = 0
        for place, cell in enumerate(found.cells):
            if cell["cell_type"] == "markdown" and cell["source"].startswith("## "):
                section += 1
            elif cell["cell_type"] == "code" and cell["source"].strip() and not _installs(cell):
                self.cells.append(CodeCell(place, section, cell["source"]))

    def stated(self, exercise: str) -> str:
        """The answer as its cell writes it out. It is empty unless that is beyond doubt."""
        values = []
        for cell in (cell for cell in self.cells if exercise in cell.checked):
            for place, check in enumerate(map(as_check, cell.code)):
                if check and check.exercise == exercise and check.answer:
                    value = written_out(check.answer, cell.code[:place])
                    values.append(value if cell.is_read_whole or value == BLANK else "")
        return values[0] if len(values) == 1 else ""

    def working(self, exercise: str, *, whole_section: bool) -> Working:
        """In homework, all the code under a question's heading is its own."""
        checking = [cell for cell in self.cells if exercise in cell.checked]
        if not checking:
            return Working()
        trying = [cell for cell in self.cells if _tries(cell, exercise)]
        sections = {cell.section for cell in checking if whole_section}
        own = [cell for cell in self.cells if cell in checking + trying or cell.section in sections]
        others = self._needed_by(own)
        is_there = _has_working(own + others)
        above = self._just_above(own[0]) if whole_section and not is_there else []
        others = [cell for cell in self.cells if cell in others + above]
        sources = [cell.source.strip() for cell in own]
        if others:
            sources += [ELSEWHERE, *(cell.source.strip() for cell in others)]
        plots = [self.plots[cell.place] for cell in others + own if cell.place in self.plots]
        text = "\n\n".join(sources)
        for comment in wordings(YOUR_ANSWER):
            text = text.replace(f"  {comment}", "")
        code = [statement for cell in own + others for statement in cell.code]
        is_all_read = bool(self.stated(exercise)) and all(cell.is_read_whole for cell in own)
        return Working(
            text=text,
            is_there=is_there,
            is_surely_absent=is_all_read and not is_there and not above,
            attributes=frozenset[str]().union(*map(attributes_in, code)),
            tries_answers=bool(trying) or any(map(tries_answers, code)),
            plot=plots[-1] if plots else "",
        )

    def _needed_by(self, own: list[CodeCell]) -> list[CodeCell]:
        """Go back up the notebook, keeping track of the names that are not yet explained."""
        earlier = [cell for cell in self.cells if cell.place <= own[-1].place]
        below = self.cells[len(earlier) :]
        needed: set[CodeCell] = set()
        names: set[str] = set()
        made: set[str] = set()
        for cell in reversed(earlier):
            for statement in reversed(cell.code):
                if cell in own or changes(statement) & names:
                    needed.add(cell)
                    made |= changes(statement)
                    names = (names - replaces(statement)) | reads(statement)
        # A function may use what is made after it, and cells may be run in any order.
        for cell in earlier + below:
            if any(changes(statement) & (names - made) for statement in cell.code):
                needed.add(cell)
        return [cell for cell in self.cells if cell in needed and cell not in own]

    def _just_above(self, first: CodeCell) -> list[CodeCell]:
        """The cells between the question before and this one."""
        above: list[CodeCell] = []
        for cell in self.cells[: self.cells.index(first)]:
            above = [] if cell.checked else [*above, cell]
        return [cell for cell in above if _has_working([cell])]


def _installs(cell: Cell) -> bool:
    return 'find_spec("knightlib")' in cell["source"]


def _has_working(cells: list[CodeCell]) -> bool:
    return any(is_working(statement) for cell in cells for statement in cell.code)


def _tries(cell: CodeCell, exercise: str) -> bool:
    return exercise in cell.source and any(map(tries_answers, cell.code))
