"""A page for each student. It has their marks and the teacher's comments, and no private notes."""

import base64
import io
import re
import zipfile
from html import escape

from knightlib.support.translation import current_language, later, speaking, tr
from knightlib.teacher.intake.working import ELSEWHERE
from knightlib.teacher.marking.marksheet import Paper, Part
from knightlib.teacher.marking.questions import Question
from knightlib.teacher.marking.rerun import STOPPED
from knightlib.teacher.notebook_format import MARKS, prompts_in
from knightlib.teacher.platforms.plain_folder import PlainFolder
from knightlib.teacher.reports.pictures import picture_of

STYLE = """body { font: 16px/1.5 sans-serif; max-width: 46em; margin: 2em auto; padding: 0 1em }
pre { white-space: pre-wrap; overflow-wrap: anywhere; background: #f4f4f4; padding: 0.6em }
blockquote { border-left: 4px solid #2a78b5; margin: 1em 0; padding-left: 1em }
p, blockquote { white-space: pre-wrap } img { max-width: 100% }
h2 { font-size: 1.2em; border-top: 1px solid #ccc; padding-top: 1em } h3 { font-size: 1em }
table { border-collapse: collapse } th, td { padding: 0.1em 2em 0.1em 0; text-align: left }
th { font-weight: normal } tr:last-child > * { font-weight: bold; border-top: 1px solid #ccc }"""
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


def feedback_zip(
    papers: list[Paper], platform: PlainFolder, lesson: str, show_answers: bool
) -> bytes:
    """Each page has the name by which the platform hands it back. A group gets one page."""
    pages: dict[str, str] = {}
    for paper in (paper for paper in papers if paper.hand_ins):
        hand_in = paper.chosen or paper.hand_ins[0]
        path = platform.feedback_path(hand_in.sender, paper.label)
        if path not in pages:
            with speaking(hand_in.found.language):
                pages[path] = _page(paper, lesson, show_answers)
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for path, page in pages.items():
            archive.writestr(path, page.encode(errors="replace"))
    return content.getvalue()


def _page(paper: Paper, lesson: str, show_answers: bool) -> str:
    name = paper.student.group or paper.student.name
    total = tr("Not graded yet.")
    if paper.total is not None:
        total = tr("{earned:g} out of {worth:g}", earned=paper.total, worth=paper.out_of)
    body = [f"<h1>{escape(lesson)}</h1><p>{escape(name)}: <b>{total}</b></p>"]
    body += [_comment(paper.comment), _sums(paper)]
    prompts = prompts_in(paper.chosen.found.cells) if paper.chosen else {}
    # With a total of the teacher's own, unfinished marks would only mislead.
    with_marks = not paper.held and (paper.total is None or paper.sum_of_parts is not None)
    asked = set()
    for question, part in paper.parts.items():
        is_worth_showing = part.comment or (question.marks and not paper.held)
        if not is_worth_showing:
            continue
        if question.id not in asked:
            body.append(_question(question.id, prompts.get(question.id) or question.prompt))
            asked.add(question.id)
        body += _part(question, part, with_marks)
        if show_answers and part.expected and question.kind != "working":
            label, expected = tr("Expected:"), part.translated_expected or part.expected
            body.append(f"<p><i>{label}</i></p><pre>{escape(expected)}</pre>")
        body.append(_comment(part.comment))
    head = f'<meta charset="utf-8"><title>{escape(lesson)}</title><style>{STYLE}</style>'
    language = current_language().replace("_", "-")
    return f'<!doctype html><html lang="{language}">{head}' + "\n".join(body)


def _sums(paper: Paper) -> str:
    """Lines that add up to the total. The first is what the student's own report counts."""
    if paper.total is None:
        return ""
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
    rows = "".join(f"<tr><th>{label}</th><td>{value}</td></tr>" for label, value in lines)
    return f"<table>{rows}</table>"


def _share(earned: float, worth: float) -> str:
    return tr("{earned:g} of {worth:g}", earned=earned, worth=worth)


def _question(id: str, prompt: str) -> str:
    heading = re.match(r"#+ (.*)", prompt)
    title = MARKS.sub("", heading[1]) if heading else id
    text = prompt[heading.end() :] if heading else prompt
    return f"<h2>{_inline(title)}</h2><p>{_inline(text)}</p>"


def _inline(markdown: str) -> str:
    """Bold, italics and code. Any HTML stays text."""
    html = escape(markdown.strip())
    html = re.sub(r"\*\*(.+?)\*\*", r"<b>\1</b>", html)
    html = re.sub(r"\*(\w[\w ]*)\*", r"<i>\1</i>", html)
    return re.sub(r"`([^`\n]+)`", r"<code>\1</code>", html)


def _part(question: Question, part: Part, with_marks: bool) -> list[str]:
    heading = tr(PARTS[question.kind])
    if with_marks and question.marks:
        marks = tr("not marked yet") if part.earned is None else _share(part.earned, question.marks)
        heading += f": {marks}"
    text = part.translated_text or part.text.replace(ELSEWHERE, tr(ELSEWHERE)) or tr("(nothing)")
    html = [f"<h3>{heading}</h3><pre>{escape(text)}</pre>"]
    if part.plot and (picture := picture_of(part.plot)):
        png, alt = base64.b64encode(picture.png).decode(), escape(tr("Your plot."))
        html.append(f'<img alt="{alt}" src="data:image/png;base64,{png}">')
    if not question.needs_reader:
        result = tr(RESULTS[part.result]) if part.result in RESULTS else part.result
        html.append(_labelled(tr("The check:"), f"{result}."))
        if with_marks and part.mark not in (None, part.automatic):
            notice = tr("Your teacher gave this mark, so your own report may differ.")
            html.append(f"<p>{notice}</p>")
    if question.rubric:  # one that the teacher rewrote is in no catalogue, and stays as it is
        html.append(_labelled(tr("What earns the marks:"), tr(question.rubric)))
    return html


def _labelled(label: str, text: str) -> str:
    return f"<p><i>{label}</i> {escape(text)}</p>"


def _comment(text: str) -> str:
    return f"<blockquote>{escape(text)}</blockquote>" if text else ""
