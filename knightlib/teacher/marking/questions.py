"""The questions of a hand-out, and what each is worth."""

import re
from dataclasses import dataclass
from typing import Literal

from knightlib.exercises.homework import homework
from knightlib.exercises.problems import PROBLEMS
from knightlib.teacher.handout.student_edition import INVITATION
from knightlib.teacher.intake.submission import Submission
from knightlib.teacher.marking.rubrics import RUBRICS
from knightlib.teacher.notebook_format import written_id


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
