"""The questions of a hand-out, and what each is worth."""

import re
from dataclasses import dataclass, field
from itertools import takewhile
from typing import NamedTuple

from knightlib.classroom.marking.intake.submission import Submission
from knightlib.classroom.marking.judging.rubrics import RUBRICS
from knightlib.course.editions.notebook_format import (
    SOLUTION_MARK,
    prompts_in,
    questions_in,
    written_id,
)
from knightlib.course.editions.worth import Kind, worths_of
from knightlib.support.translation import ENGLISH

FOLDED = re.compile(r"(?s)<details>.*?</summary>(.*)</details>")


@dataclass(unsafe_hash=True)
class Question:
    """An answer is judged afresh, an exercise is self-reported, and the others need a reader."""

    id: str
    kind: Kind
    marks: float
    prompt: str = field(default="", compare=False)
    model: str = field(default="", compare=False)  # an answer that is the same for everyone
    rubric: str = field(default="", compare=False)  # the teacher may rewrite it in the workbook
    language: str = field(default=ENGLISH, compare=False)  # of its prompt and its model
    follows: str = field(default="", compare=False)  # the id of the last check above it

    @property
    def title(self) -> str:
        return f"{self.id} working" if self.kind == "working" else self.id

    @property
    def needs_reader(self) -> bool:
        return self.kind in ("working", "writing")


class Scheme(NamedTuple):
    """What the whole class is marked against. The `standard` is the hand-out."""

    standard: Submission
    questions: list[Question]
    term: str
    completion: bool

    @property
    def lesson(self) -> str:
        return self.standard.lesson

    @property
    def out_of(self) -> float:
        return sum(question.marks for question in self.questions)

    @property
    def exercises(self) -> list[str]:
        return [question.id for question in self.questions if question.kind == "exercise"]


def questions_of(standard: Submission, *, is_teachers: bool = False) -> list[Question]:
    """Only if the notebook `is_teachers` own are the answers in it model answers."""
    prompts = prompts_in(standard.cells)
    models = _folded_answers(standard) | (_own_answers(standard) if is_teachers else {})
    questions, language = [], standard.language
    for id, kind, marks in worths_of(standard.stamp, standard):
        rubric = "" if kind == "answer" else RUBRICS.get(id, "")
        prompt, model = prompts.get(id, ""), models.get(id, "")
        above = takewhile(id.__ne__, prompts)
        checks = [other for other in above if other in standard.listed("exercises")]
        follows = checks[-1] if checks else ""
        questions.append(Question(id, kind, marks, prompt, model, rubric, language, follows))
    return questions


def model_for(found: Submission, question: Question) -> str:
    """In a class that mixes languages, a student's notebook has the model answer in theirs."""
    if question.kind == "writing" and found.language != question.language:
        return _folded_answers(found).get(question.id, question.model)
    return question.model


def _folded_answers(standard: Submission) -> dict[str, str]:
    """A lesson has its model answer under each box."""
    answers = {}
    for box, below in zip(standard.cells, standard.cells[1:], strict=False):
        folded = FOLDED.fullmatch(below["source"])
        if written_id(box) and folded:
            answers[written_id(box)] = folded[1].strip()
    return answers


def _own_answers(solved: Submission) -> dict[str, str]:
    answers = {id: text.removeprefix("✎").strip() for id, text in solved.written.items() if text}
    for cell in solved.cells:
        if SOLUTION_MARK.search(cell["source"]):
            for id in questions_in(cell):
                answers[id] = SOLUTION_MARK.sub("", cell["source"])
    return answers
