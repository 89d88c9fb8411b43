"""Give every mark that needs no reader."""

import ast
import re

from knightlib.exercises.homework import homework
from knightlib.exercises.problems import PROBLEMS
from knightlib.teacher.intake.submission import NO_OUTPUTS, UNRUN
from knightlib.teacher.marking.marksheet import Paper, Part
from knightlib.teacher.marking.questions import Question


def fill_in(
    paper: Paper, questions: list[Question], term: str, completion: bool, ran: dict[str, str] | None
) -> None:
    """Give every mark that needs no reader. `ran` holds the statuses if the code was run again."""
    assert paper.chosen
    found = paper.chosen.found
    stated, unseen, bare = found.stated(), [], []
    work = homework(found.lesson, found.student, term=term) if found.lesson in PROBLEMS else None
    if work and not found.student:
        paper.hold("no name was typed, so the answers have no settings.")
    for question in questions:
        id = question.id
        if work and question.kind == "answer":
            text = stated.get(id, found.given.get(id, ""))
            answer = _value(text)
            if answer is None and found.statuses.get(id) not in ("wrong", "error", None):
                unseen.append(id)
            if isinstance(answer, dict):  # a long record of numbers
                text = "(a plot or a table: see the notebook)"
            is_right = work.check(id, answer).status == "right"
            part = Part("" if answer is ... else text, float(is_right))
        elif question.kind == "exercise":
            status = (ran or found.statuses).get(id, "missing")
            if ran and status != "right" == found.statuses.get(id):
                paper.notes.append(f"{id} was saved as right, but is not when run.")
            unseen += [id] if not ran and {UNRUN, NO_OUTPUTS} & set(found.notes) else []
            part = Part(status, float(status == "right"))
        else:
            writing = found.written.get(id, "")
            if id in found.unsure and question.marks:
                paper.hold(f"the box for {id} is empty, but the text under it may be the answer.")
            text, is_there = (
                found.working(id) if question.kind == "working" else (writing, bool(writing))
            )
            if question.kind == "working" and not is_there and stated.get(id, "...") != "...":
                bare.append(id)
            automatic = (
                0 if not (is_there and question.marks) else question.marks if completion else None
            )
            part = Part(text, automatic)
        paper.parts[question] = part
    if bare:
        paper.notes.append(f"There is no working for {', '.join(bare)}.")
    if unseen and not paper.held:
        paper.hold(
            f"the file does not show the result of {', '.join(unseen)}.",
            "Ask for it again after Run All and a save, or fill in Your total.",
        )


def _value(text: str) -> object:
    try:
        return ast.literal_eval(re.sub(r"np\.\w+\(([^()]*)\)", r"\1", text))
    except (SyntaxError, ValueError, TypeError, RecursionError, MemoryError):
        return None
