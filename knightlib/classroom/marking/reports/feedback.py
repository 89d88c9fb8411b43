"""A page for each student. It has their marks and the teacher's comments, and no private notes."""

import base64
import io
import zipfile
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import NamedTuple

import jinja2
import mistune
from markupsafe import Markup

from knightlib.classroom.marking.intake.working import ELSEWHERE
from knightlib.classroom.marking.judging.groups import own_comments, shared_by
from knightlib.classroom.marking.judging.marksheet import Paper, Part
from knightlib.classroom.marking.judging.questions import Question
from knightlib.classroom.marking.judging.rerun import STOPPED
from knightlib.classroom.marking.platforms.plain_folder import PlainFolder
from knightlib.classroom.marking.reports.pictures import picture_of
from knightlib.course.editions.notebook_format import MARKS, prompts_in
from knightlib.support.translation import current_language, later, speaking, tr

TEMPLATE = Path(__file__).with_name("feedback.html")
WORDS = {
    "plot": later("Your plot."),
    "result": later("The check:"),
    "overruled": later("Your teacher gave this mark, so your own report may differ."),
    "rubric": later("What earns the marks:"),
    "expected": later("Expected:"),
    "shared": later(
        "This page has only what your group shares. Your own grade is in the grade book."
    ),
}
PARTS = {
    "answer": later("Your answer"),
    "working": later("Your working"),
    "exercise": later("Your code"),
    "writing": later("Your answer"),
}
RESULTS = {  # what is said of each status
    "right": later("right"),
    "wrong": later("wrong"),
    "not attempted": later("not attempted"),
    "not checked": later("not checked"),
    "not run": later("not run"),
    "error": later("error"),
    "missing": later("missing"),
    STOPPED: later("stopped at the time limit"),
}


@dataclass
class Section:
    """One question on the page: its `prompt` in Markdown, and what is shown of each part."""

    prompt: str
    parts: list[dict[str, object]] = field(default_factory=list)


class _WithoutLinks(mistune.HTMLRenderer):
    """A prompt comes from a student's file, so it must not make the page fetch or link anything."""

    def image(self, text: str, url: str, title: str | None = None) -> str:
        return text

    def link(self, text: str, url: str, title: str | None = None) -> str:
        return text


class Feedback(NamedTuple):
    zip: bytes
    own_comments: dict[str, list[str]]  # by key: those that must stay off a group's page


def feedback_for(
    papers: list[Paper], platform: PlainFolder, lesson: str, show_answers: bool
) -> Feedback:
    """Each page has the name by which the platform hands it back. A group gets one page."""
    readers = defaultdict(list)
    comments: dict[str, list[str]] = {}
    for paper in (paper for paper in papers if paper.hand_ins):
        hand_in = paper.chosen or paper.hand_ins[0]
        readers[platform.feedback_path(hand_in.sender, paper.label)].append(paper)
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for path, members in readers.items():
            paper, is_shared = members[0], len(members) > 1
            language = (paper.chosen or paper.hand_ins[0]).found.language
            if is_shared:
                paper = shared_by(members)
                comments |= {member.key: own_comments(member, paper) for member in members}
            with speaking(language):
                page = _page(paper, lesson, show_answers, is_shared)
            archive.writestr(path, page.encode(errors="replace"))
    return Feedback(content.getvalue(), comments)


@cache
def _template() -> jinja2.Template:
    to_html = mistune.create_markdown(renderer=_WithoutLinks(escape=True), plugins=["table"])
    environment = jinja2.Environment(autoescape=True, trim_blocks=True)
    environment.filters["markdown"] = cache(lambda text: Markup(to_html(text)))
    return environment.from_string(TEMPLATE.read_text("utf-8"))


def _page(paper: Paper, lesson: str, show_answers: bool, is_shared: bool) -> str:
    total = "" if is_shared else tr("Not graded yet.")
    if paper.total is not None:
        total = tr("{earned:g} out of {worth:g}", earned=paper.total, worth=paper.out_of)
    return _template().render(
        language=current_language().replace("_", "-"),
        words={name: tr(text) for name, text in WORDS.items()},
        lesson=lesson,
        name=paper.student.group or paper.student.name,
        total=total,
        is_shared=is_shared,
        comment=paper.comment,
        sums=_sums(paper),
        sections=_sections(paper, show_answers, is_shared),
    )


def _sums(paper: Paper) -> list[tuple[str, str]]:
    """Lines that add up to the total. The first is what the student's own report counts."""
    if paper.total is None:
        return []
    lines = []
    if paper.sum_of_parts is None:
        lines.append((tr("Your teacher's mark for the whole"), f"{paper.own_total:g}"))
    else:
        labels = {False: tr("Answers and exercises"), True: tr("Working and writing")}
        for is_read, label in labels.items():
            own = [question for question in paper.parts if question.needs_reader == is_read]
            earned = sum(paper.parts[question].earned or 0 for question in own)
            if worth := sum(question.marks for question in own):
                lines.append((label, _share(earned, worth)))
    before = paper.own_total if paper.sum_of_parts is None else paper.sum_of_parts
    if change := round(paper.total - (before or 0), 6):
        lines.append((tr("Your teacher's adjustment"), f"{change:+g}"))
    lines.append((tr("Total"), _share(paper.total, paper.out_of)))
    return lines


def _share(earned: float, worth: float) -> str:
    return tr("{earned:g} of {worth:g}", earned=earned, worth=worth)


def _sections(paper: Paper, show_answers: bool, is_shared: bool) -> list[Section]:
    prompts = prompts_in(paper.chosen.found.cells) if paper.chosen else {}
    # With a total of the teacher's own, unfinished marks would only mislead.
    with_marks = not paper.held and (paper.total is None or paper.sum_of_parts is not None)
    sections: dict[str, Section] = {}
    for question, part in paper.parts.items():
        if part.comment or (question.marks and not paper.held):
            prompt = _with_heading(question.id, prompts.get(question.id) or question.prompt)
            section = sections.setdefault(question.id, Section(prompt))
            has_mark = with_marks and not (is_shared and part.earned is None)  # theirs may differ
            section.parts.append(_shown(question, part, has_mark, show_answers))
    return list(sections.values())


def _with_heading(id: str, prompt: str) -> str:
    """The prompt under its own heading, less its marks, or else under the question's id."""
    if not prompt.startswith("#"):
        return f"## {id}\n\n{prompt}"
    heading, _, text = prompt.lstrip("# ").partition("\n")
    return f"## {MARKS.sub('', heading)}\n{text}"


def _shown(
    question: Question, part: Part, with_marks: bool, show_answers: bool
) -> dict[str, object]:
    heading = tr(PARTS[question.kind])
    if with_marks and question.marks:
        marks = tr("not marked yet") if part.earned is None else _share(part.earned, question.marks)
        heading += f": {marks}"
    text = part.translated_text or part.text.replace(ELSEWHERE, tr(ELSEWHERE)) or tr("(nothing)")
    # A rubric that the teacher rewrote is in no catalogue, and stays as it is.
    shown: dict[str, object] = {
        "heading": heading,
        "text": text,
        "rubric": tr(question.rubric),
        "comment": part.comment,
    }
    if part.plot and (picture := picture_of(part.plot)):
        shown["png"] = base64.b64encode(picture.png).decode()
    if not question.needs_reader:
        shown["result"] = tr(RESULTS[part.result]) if part.result in RESULTS else part.result
        shown["is_overruled"] = with_marks and part.mark not in (None, part.automatic)
    if show_answers and question.kind != "working":
        shown["expected"] = part.translated_expected or part.expected
    return shown
