"""Give every mark that needs no reader, and set out the work for the others."""

import ast
import re
from typing import NamedTuple

from knightlib.classroom.marking.intake.submission import NO_OUTPUTS, UNRUN
from knightlib.classroom.marking.intake.working import Code
from knightlib.classroom.marking.judging.expected import expected_answer, in_words
from knightlib.classroom.marking.judging.marksheet import Paper, Part
from knightlib.classroom.marking.judging.questions import Question, model_for
from knightlib.course.checks.results import NOT_CHECKED
from knightlib.course.homework.problems import PROBLEMS
from knightlib.course.homework.work import homework
from knightlib.support.translation import ENGLISH, speaking

TRIES = "The code for {} can try answers until one is right, or look at the key. Read it."
ABOVE = "The working for {} may be the code above its heading. Read it."


class Scheme(NamedTuple):
    """What the whole class is marked against."""

    questions: list[Question]
    based_on: str  # the homework that gives the settings, if any does
    term: str
    completion: bool


def fill_in(paper: Paper, scheme: Scheme) -> None:
    judge = Judge(paper, scheme)
    if judge.work and not judge.found.student:
        paper.hold("no name was typed, so the answers have no settings.")
    for question in scheme.questions:
        part = paper.parts[question] = judge.part(question)
        part.expected = judge.expected(question.id, question.model)
        model = model_for(judge.found, question)
        if judge.language != ENGLISH or model != question.model:
            with speaking(judge.language):
                part.translated_expected = judge.expected(question.id, model)
        paper.notes += part.notes
    if judge.work:
        paper.settings = "\n".join(f"{name} {value}" for name, value in judge.work.settings.items())
    if judge.bare:
        paper.notes.append(f"There is no working for {', '.join(judge.bare)}.")
    if judge.unseen and not paper.held:
        paper.hold(
            f"the file does not show the result of {', '.join(judge.unseen)}.",
            "Ask for it again after Run All and a save, or fill in Your total.",
        )


class Judge:
    """It lists the answers that are `bare`, and those whose results are `unseen`."""

    def __init__(self, paper: Paper, scheme: Scheme) -> None:
        assert paper.chosen
        self.paper, self.completion, self.found = paper, scheme.completion, paper.chosen.found
        self.code, self.stated = Code(self.found), self.found.stated()
        self.language, self.work = self.found.language, None
        if scheme.based_on in PROBLEMS:
            self.work = homework(scheme.based_on, self.found.student, term=scheme.term)
        self.bare: list[str] = []
        self.unseen: list[str] = []
        self._answers: dict[str, str] = {}

    def part(self, question: Question) -> Part:
        kinds = {
            "answer": self._answer,
            "working": self._working,
            "exercise": self._exercise,
            "writing": self._writing,
        }
        return kinds[question.kind](question)

    def expected(self, id: str, model: str) -> str:
        facts = expected_answer(self.work, id) if self.work else ""
        return "\n".join(filter(None, [facts, model]))

    def _answer(self, question: Question) -> Part:
        assert self.work
        id = question.id
        text = self.stated.get(id, self.found.given.get(id, ""))
        answer = _value(text)
        if answer is None and self.found.statuses.get(id) not in ("wrong", "error", None):
            self.unseen.append(id)
        if isinstance(answer, dict):
            text = in_words(answer)
        self._answers[id] = "" if answer is ... else text
        status = self.work.check(id, answer).status
        part = Part(self._answers[id], question.marks if status == "right" else 0, status)
        if status == NOT_CHECKED:
            part.automatic = None
            part.notes.append(f"{id} was not checked, so its mark is left for you.")
        if isinstance(answer, dict):
            with speaking(self.language):
                part.translated_text = in_words(answer)
        return part

    def _working(self, question: Question) -> Part:
        id = question.id
        working = self.code.working(id, whole_section=True)
        automatic = self._for_a_reader(question, working.is_there)
        part = Part(working.text, automatic, self._answers[id], working.plot)
        if working.tries_answers or working.may_be_above:
            part.automatic = None
            part.notes.append((TRIES if working.tries_answers else ABOVE).format(id))
        elif not working.is_there and self.stated.get(id, "...") != "...":
            self.bare.append(id)
        return part

    def _exercise(self, question: Question) -> Part:
        id, ran, saved = question.id, self.paper.ran, self.found.statuses
        status = (ran or saved).get(id, "missing")
        notes = []
        if ran and status == NOT_CHECKED:
            status = saved.get(id, "missing")
            notes.append(f"{id} could not be checked again, so its saved result counts.")
        working = self.code.working(id, whole_section=self.found.is_homework)
        automatic = question.marks if status == "right" else 0
        part = Part(working.text, automatic, status, working.plot, notes=notes)
        if status == NOT_CHECKED:
            part.automatic = None
            part.notes.append(f"{id} was not checked, so its mark is left for you.")
        elif status != "right" and saved.get(id) == "right":
            part.notes.append(f"{id} was saved as right, but is not when run.")
        if working.tries_answers:
            part.automatic = None
            part.notes.append(TRIES.format(id))
        if not ran and {UNRUN, NO_OUTPUTS} & set(self.found.notes):
            self.unseen.append(id)
        return part

    def _writing(self, question: Question) -> Part:
        id = question.id
        writing = self.found.written.get(id, "")
        if id in self.found.unsure and question.marks:
            self.paper.hold(f"the box for {id} is empty, but the text under it may be the answer.")
        return Part(writing, self._for_a_reader(question, bool(writing)))

    def _for_a_reader(self, question: Question, is_there: bool) -> float | None:
        if not is_there or not question.marks:
            return 0
        return question.marks if self.completion else None


def _value(text: str) -> object:
    try:
        return ast.literal_eval(re.sub(r"np\.\w+\(([^()]*)\)", r"\1", text))
    except (SyntaxError, ValueError, TypeError, RecursionError, MemoryError):
        return None
