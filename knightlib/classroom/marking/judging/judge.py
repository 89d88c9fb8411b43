"""Give every mark that needs no reader, and set out the work for the others.

What a notebook did decides. Reading its code can only add a note, or leave a mark to the teacher.
"""

import ast
import re

from knightlib.classroom.marking.intake.code_reading import BLANK
from knightlib.classroom.marking.intake.submission import NO_OUTPUTS, UNRUN
from knightlib.classroom.marking.intake.working import Code, Working
from knightlib.classroom.marking.judging.expected import expected_answer, in_words
from knightlib.classroom.marking.judging.marksheet import Paper, Part
from knightlib.classroom.marking.judging.questions import Question, Scheme, model_for
from knightlib.classroom.marking.judging.writing import is_an_attempt
from knightlib.course.checks.results import NOT_CHECKED, RIGHT
from knightlib.course.homework.problems import PROBLEMS
from knightlib.course.homework.work import homework
from knightlib.support.translation import ENGLISH, speaking

TRIES = "The code for {} can try answers until one is right, or look at the key. Read it."
UNSURE = "The working for {} may be the code above its heading, or elsewhere. Read it."
UNCHECKED = "{} was not checked, so its mark is left for you."
EDITED = "The code for {} states an answer that is not its saved result. Its mark is left for you."
NOT_AGAIN = "{} was saved as right, but is not when it is checked again."


def judged(paper: Paper, scheme: Scheme) -> Paper:
    """The paper with its automatic marks."""
    try:
        return Judge(paper.copy(), scheme).marked_paper()
    except Exception as error:  # one odd file must not stop the class
        paper = paper.copy()
        paper.hold(f"it could not be marked ({type(error).__name__}).")
        return paper


class Judge:
    """It lists the answers that are `bare`, and those whose results are `unseen`."""

    def __init__(self, paper: Paper, scheme: Scheme) -> None:
        assert paper.chosen
        self.paper, self.scheme, self.found = paper, scheme, paper.chosen.found
        self.for_marker = paper.chosen.for_marker
        self.code, self.language, self.work = Code(self.found), self.found.language, None
        if scheme.standard.based_on in PROBLEMS:
            title, found = scheme.standard.based_on, self.found
            self.work = homework(title, found.student, term=scheme.term, version=found.version)
        self.bare: list[str] = []
        self.unseen: list[str] = []
        self._answers: dict[str, Part] = {}  # and exercises

    def marked_paper(self) -> Paper:
        paper = self.paper
        if self.work and not self.found.student:
            paper.hold("no name was typed, so the answers have no settings.")
        for question in self.scheme.questions:
            paper.parts[question] = self._part(question)
            paper.notes += paper.parts[question].notes
        if self.work:
            paper.settings = "\n".join(f"{name} {v}" for name, v in self.work.settings.items())
        if self.bare:
            paper.notes.append(f"There is no working for {', '.join(self.bare)}.")
        if self.unseen and not paper.held:
            paper.hold(
                f"the file does not show the result of {', '.join(self.unseen)}.",
                "Ask for it again after Run All and a save, or fill in Your total.",
            )
        return paper

    def _part(self, question: Question) -> Part:
        kinds = {
            "answer": self._answer,
            "working": self._working,
            "exercise": self._exercise,
            "writing": self._writing,
        }
        part = kinds[question.kind](question)
        part.text = self.for_marker(part.text)
        part.translated_text = self.for_marker(part.translated_text)
        part.expected = self._expected(question.id, question.model)
        model = model_for(self.found, question)
        if self.language != ENGLISH or model != question.model:
            with speaking(self.language):
                part.translated_expected = self._expected(question.id, model)
        if not question.needs_reader:
            self._answers[question.id] = part
        return part

    def _expected(self, id: str, model: str) -> str:
        facts = expected_answer(self.work, id) if self.work else ""
        return "\n".join(filter(None, [facts, model]))

    def _afresh(self, id: str, answer: object) -> str:
        assert self.work
        return self.work.check(id, answer).status

    def _answer(self, question: Question) -> Part:
        id = question.id
        saved, stated = self.found.statuses.get(id), self.code.stated(id)
        # A value that is simply written down needs no saved result.
        text = self.found.given.get(id, "" if saved == "error" else stated)
        answer = _value(text)
        if answer is None and not stated and saved not in ("wrong", "error", None):
            self.unseen.append(id)
        status = self._afresh(id, answer)
        is_right = status == RIGHT
        part = Part("" if answer is ... else text, question.marks if is_right else 0, status)
        if status == NOT_CHECKED:
            part.leave(UNCHECKED.format(id))
        elif stated not in ("", BLANK) and (self._afresh(id, _value(stated)) == RIGHT) != is_right:
            part.leave(EDITED.format(id))
        elif saved == RIGHT and not is_right and id not in self.unseen:
            part.notes.append(NOT_AGAIN.format(id))
        if isinstance(answer, dict):
            part.text = in_words(answer)
            with speaking(self.language):
                part.translated_text = in_words(answer)
        return part

    def _working(self, question: Question) -> Part:
        assert self.work
        id, answer = question.id, self._answers[question.id]
        working = self.code.working(id, whole_section=True)
        part = Part(working.text, 0, answer.text, self._plot(working))
        if working.tries_answers:
            part.leave(TRIES.format(id))
        elif working.is_there:
            uses_own_settings = bool(working.attributes & self.work.settings.keys())
            part.automatic = self._for_a_reader(question, uses_own_settings and self._is_right(id))
        elif not working.is_surely_absent:
            part.leave(UNSURE.format(id))
        elif answer.text:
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
        automatic = question.marks if status == RIGHT else 0
        part = Part(working.text, automatic, status, self._plot(working), notes=notes)
        if question.marks and not (ran or self.scheme.completion):
            part.automatic = None  # anyone can edit a saved verdict
        if status == NOT_CHECKED:
            part.leave(UNCHECKED.format(id))
        elif status != RIGHT and saved.get(id) == RIGHT and not self.paper.held:
            part.notes.append(NOT_AGAIN.format(id))
        if working.tries_answers:
            part.leave(TRIES.format(id))
        if not ran and {UNRUN, NO_OUTPUTS} & set(self.found.notes):
            self.unseen.append(id)
        return part

    def _writing(self, question: Question) -> Part:
        id = question.id
        writing = self.found.written.get(id, "")
        if id in self.found.unsure and question.marks:
            self.paper.hold(f"the box for {id} is empty, but the text under it may be the answer.")
        if not writing:
            return Part(writing, 0)
        is_earned = is_an_attempt(writing, question.prompt) and self._is_right(question.follows)
        return Part(writing, self._for_a_reader(question, is_earned))

    def _is_right(self, id: str) -> bool:
        """Writing that follows no question has none that could be wrong."""
        return id not in self._answers or self._answers[id].result == RIGHT

    def _for_a_reader(self, question: Question, is_plainly_earned: bool) -> float | None:
        if not question.marks or (self.scheme.completion and is_plainly_earned):
            return question.marks
        return None

    def _plot(self, working: Working) -> str:
        """A name cannot be taken out of a picture, so one that may show it is left out."""
        assert self.paper.chosen
        is_hidden = self.paper.chosen.sender.is_hidden
        has_name = "student" in working.attributes or self.for_marker(working.text) != working.text
        return "" if is_hidden and has_name else working.plot


def _value(text: str) -> object:
    try:
        return ast.literal_eval(re.sub(r"np\.\w+\(([^()]*)\)", r"\1", text))
    except (SyntaxError, ValueError, TypeError, RecursionError, MemoryError):
        return None
