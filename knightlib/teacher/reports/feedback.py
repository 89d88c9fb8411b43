"""A page for each student. It has their marks and the teacher's comments, and no private notes."""

import io
import zipfile
from html import escape

from knightlib.teacher.marking.marksheet import Paper
from knightlib.teacher.platforms.plain_folder import PlainFolder

STYLE = """body { font: 16px/1.5 sans-serif; max-width: 46em; margin: 2em auto; padding: 0 1em }
pre { white-space: pre-wrap; overflow-wrap: anywhere; background: #f4f4f4; padding: 0.6em }
blockquote { white-space: pre-wrap; border-left: 4px solid #2a78b5; margin: 0; padding-left: 1em }
h2 { font-size: 1.1em; margin-bottom: 0.3em }"""


def feedback_zip(papers: list[Paper], platform: PlainFolder, lesson: str, out_of: int) -> bytes:
    """Each page has the name by which the platform hands it back. A group gets one page."""
    pages: dict[str, str] = {}
    for paper in (paper for paper in papers if paper.hand_ins):
        sender = (paper.chosen or paper.hand_ins[0]).sender
        path = platform.feedback_path(sender, paper.label)
        name = paper.student.group or paper.student.name
        pages.setdefault(path, _page(paper, name, lesson, out_of))
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for path, page in pages.items():
            archive.writestr(path, page.encode(errors="replace"))
    return content.getvalue()


def _page(paper: Paper, name: str, lesson: str, out_of: int) -> str:
    total = "Not graded yet." if paper.total is None else f"{paper.total:g} out of {out_of}"
    body = [f"<h1>{escape(lesson)}</h1><p>{escape(name)}: <b>{total}</b></p>"]
    body.append(_comment(paper.comment))
    for question, part in () if paper.held else paper.parts.items():
        marks = "not marked yet" if part.earned is None else f"{part.earned:g} of {question.marks}"
        body.append(f"<h2>{escape(question.title)}{f': {marks}' if question.marks else ''}</h2>")
        body.append(f"<pre>{escape(part.text or '(nothing)')}</pre>{_comment(part.comment)}")
    head = f'<meta charset="utf-8"><title>{escape(lesson)}</title><style>{STYLE}</style>'
    return f'<!doctype html><html lang="en">{head}' + "\n".join(body)


def _comment(text: str) -> str:
    return f"<blockquote>{escape(text)}</blockquote>" if text else ""
