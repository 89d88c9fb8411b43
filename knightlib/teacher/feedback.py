"""A page for each student. It has their marks and the teacher's comments, and no private notes."""

import io
import re
import zipfile
from html import escape

from knightlib.teacher.papers import Paper

STYLE = """body { font: 16px/1.5 sans-serif; max-width: 46em; margin: 2em auto; padding: 0 1em }
pre { white-space: pre-wrap; overflow-wrap: anywhere; background: #f4f4f4; padding: 0.6em }
blockquote { white-space: pre-wrap; border-left: 4px solid #2a78b5; margin: 0; padding-left: 1em }
h2 { font-size: 1.1em; margin-bottom: 0.3em }"""


def feedback_zip(papers: list[Paper], lesson: str, out_of: int) -> bytes:
    content, folders = io.BytesIO(), set()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for number, paper in enumerate(papers):
            if file := paper.file:
                folder = paper.student.name
                if file.platform == "Moodle":  # it hands each page back by this name
                    folder = f"{file.name}_{file.id}_assignsubmission_file"
                    folder += "_" if f"{folder}_" in file.path else ""
                folder = re.sub(r'[\x00-\x1f/\\:*?"<>|]|^[. ]+', "_", folder)[:200]
                folder += f" ({number})" if folder in folders else ""
                folders.add(folder)
                page = _page(paper, lesson, out_of).encode(errors="replace")
                archive.writestr(f"{folder.encode(errors='replace').decode()}/feedback.html", page)
    return content.getvalue()


def _page(paper: Paper, lesson: str, out_of: int) -> str:
    total = "Not graded yet." if paper.total is None else f"{paper.total:g} out of {out_of}"
    body = [f"<h1>{escape(lesson)}</h1><p>{escape(paper.student.name)}: <b>{total}</b></p>"]
    body.append(_comment(paper.comment))
    for question, part in () if paper.held else paper.parts.items():
        marks = "not marked yet" if part.earned is None else f"{part.earned:g} of {question.marks}"
        body.append(f"<h2>{escape(question.title)}{f': {marks}' if question.marks else ''}</h2>")
        body.append(f"<pre>{escape(part.text or '(nothing)')}</pre>{_comment(part.comment)}")
    head = f'<meta charset="utf-8"><title>{escape(lesson)}</title><style>{STYLE}</style>'
    return f'<!doctype html><html lang="en">{head}' + "\n".join(body)


def _comment(text: str) -> str:
    return f"<blockquote>{escape(text)}</blockquote>" if text else ""
