"""The questions of a hand-out, and one student's paper with its marks."""

import ast
import re
from dataclasses import dataclass, field
from typing import Literal

from knightlib.exercises.homework import homework
from knightlib.exercises.problems import PROBLEMS
from knightlib.teacher.downloads import File
from knightlib.teacher.hand_ins import NO_OUTPUTS, UNRUN, Submission, written_id
from knightlib.teacher.handouts import INVITATION
from knightlib.teacher.rosters import Student
from knightlib.teacher.rubrics import RUBRICS


@dataclass(frozen=True)
class Question:
    """An answer is judged afresh, an exercise is self-reported, and the others need a reader."""

    id: str
    kind: Literal["answer", "exercise", "working", "writing"]
    marks: int
    rubric: str = ""

    @property
    def title(self) -> str:
        return f"{self.id} working" if self.kind == "working" else self.id

    @property
    def needs_reader(self) -> bool:
        return self.kind in ("working", "writing")


@dataclass
class Part:
    """What a student gave for one question. A teacher's `mark` wins over the `automatic` one."""

    text: str
    automatic: float | None
    mark: float | None = None
    comment: str = ""

    @property
    def earned(self) -> float | None:
        return self.automatic if self.mark is None else self.mark


@dataclass
class Paper:
    """`held` means that only the teacher's `own_total` can give it a grade."""

    student: Student
    key: str
    file: File | None = None
    found: Submission | None = None
    parts: dict[Question, Part] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    held: bool = False
    own_total: float | None = None
    comment: str = ""

    def hold(self, why: str) -> None:
        self.notes.append(f"no grade until you give a total: {why}")
        self.held = True

    @property
    def total(self) -> float | None:
        earned = [part.earned for part in self.parts.values() if part.earned is not None]
        is_finished = self.parts and not self.held and len(earned) == len(self.parts)
        return sum(earned) if self.own_total is None and is_finished else self.own_total


def questions_of(standard: Submission) -> list[Question]:
    """Homework is marked on everything, and a lesson on the exercises of its core."""
    is_homework = standard.lesson in PROBLEMS
    ours = homework(standard.lesson).questions if is_homework else {}
    questions = []
    for id in standard.listed("exercises"):
        if id in ours:
            questions += [Question(id, "answer", 1), Question(id, "working", 1, RUBRICS[id])]
        elif id not in standard.listed("further"):
            questions.append(Question(id, "exercise", 1))
    texts = ["", *(cell["source"] for cell in standard.cells), ""]
    places = {written_id(cell): place for place, cell in enumerate(standard.cells, start=1)}
    for id in standard.listed("written"):
        prompt, below = (texts[places[id] + step] if id in places else "" for step in (-1, 1))
        prompt = prompt.replace(INVITATION, "").strip().split("\n\n")[-1]
        model = re.fullmatch(r"(?s)<details>.*?</summary>(.*)</details>", below)
        rubric = f"{prompt}\n{RUBRICS.get(id, model[1].strip() if model else '')}"
        questions.append(Question(id, "writing", 2 if is_homework else 0, rubric.replace("**", "")))
    return questions


def fill_in(
    paper: Paper, questions: list[Question], term: str, completion: bool, ran: dict[str, str] | None
) -> None:
    """Give every mark that needs no reader. `ran` holds the statuses if the code was run again."""
    found = paper.found
    assert found
    stated, unseen, bare = found.stated(), [], []
    work = homework(found.lesson, found.student, term=term) if found.lesson in PROBLEMS else None
    if work and not found.student:
        paper.hold("no name was typed, so the answers have no settings")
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
                paper.notes.append(f"{id} was saved as right, but is not when run")
            unseen += [id] if not ran and {UNRUN, NO_OUTPUTS} & set(found.notes) else []
            part = Part(status, float(status == "right"))
        else:
            writing = found.written.get(id, "")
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
        paper.notes.append(f"no working for {', '.join(bare)}")
    if unseen and not paper.held:
        paper.hold(f"the file does not show the result of {', '.join(unseen)}")


def _value(text: str) -> object:
    try:
        return ast.literal_eval(re.sub(r"np\.\w+\(([^()]*)\)", r"\1", text))
    except (SyntaxError, ValueError, TypeError, RecursionError, MemoryError):
        return None
