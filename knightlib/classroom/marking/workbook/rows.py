"""What each sheet says, as plain values by heading."""

import re
from typing import Any

from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE

from knightlib.classroom.marking.judging.marksheet import Paper
from knightlib.classroom.marking.judging.questions import Question
from knightlib.classroom.marking.reports.summary_table import cut_short
from knightlib.classroom.marking.workbook import layout
from knightlib.classroom.marking.workbook.record import WrittenRow, fingerprint

Values = dict[str, Any]


def shown(text: str) -> str:
    """Text that a cell can hold, and that a spreadsheet saves as it finds it."""
    text = ILLEGAL_CHARACTERS_RE.sub("", text).encode(errors="replace").decode()
    text = re.sub(r"_x(?=[0-9A-Fa-f]{4}_)", "_ x", text)  # Excel would read it as one character
    return cut_short(re.sub("[\ufffe\uffff]", "", text))


def work_in(paper: Paper, question: Question | None) -> str:
    """The fingerprint of what a mark is given for: one question, or else the whole paper."""
    if question is None:
        return fingerprint(*(work_in(paper, each) for each in paper.parts))
    return fingerprint(shown(paper.parts[question].text), question.marks)


def as_written(row: Values, work: str, automatic: float | None = None) -> WrittenRow:
    written = WrittenRow(work=work, automatic=automatic)
    for heading, value in row.items():
        if value in (None, ""):
            continue
        if heading in layout.TYPED:
            written.typed[heading] = value
        else:
            written.ours[heading] = fingerprint(shown(value) if isinstance(value, str) else value)
    return written


def student_row(paper: Paper, questions: list[Question], was_run: bool) -> Values:
    row: Values = {
        layout.STUDENT: paper.label,
        layout.TOTAL: paper.total,
        layout.ADJUSTMENT: paper.adjustment,
        layout.OWN_TOTAL: paper.own_total,
        layout.COMMENT: paper.comment,
        layout.CHECK_AGAIN: _check_again(paper, layout.STUDENTS),
        layout.NOTES: " ".join(paper.notes),
    }
    for question in (question for question in questions if question.marks):
        heading = question.title
        if question.kind == "exercise":
            heading += layout.RUN_AGAIN if was_run else layout.SELF_REPORTED
        row[heading] = paper.parts[question].earned if paper.parts else None
    row[layout.FILE] = paper.chosen.shown if paper.chosen else ""
    return row | {layout.KEY: paper.key}


def question_row(paper: Paper, question: Question) -> Values:
    part = paper.parts[question]
    return {
        layout.STUDENT: paper.label,
        layout.MARK: part.mark,
        layout.AUTOMATIC: part.automatic,
        layout.COMMENT: part.comment,
        layout.CHECK_AGAIN: _check_again(paper, question.title),
        layout.NOTES: " ".join(part.notes),
        layout.WORK: part.text,
        layout.RESULT: part.result,
        layout.EXPECTED: part.expected,
        layout.SETTINGS: paper.settings,
        layout.KEY: paper.key,
    }


def _check_again(paper: Paper, title: str) -> str:
    return layout.CHANGED if title in paper.to_check_again else ""


def hardest_first(papers: list[Paper], questions: list[Question]) -> list[Values]:
    rows: list[Values] = []
    for question in (question for question in questions if question.marks):
        parts = [paper.parts[question] for paper in papers if paper.parts]
        earned = [part.earned for part in parts if part.earned is not None]
        share = None  # until all are marked, since the blanks get their marks first
        if earned and len(earned) == len(parts):
            share = round(100 * sum(earned) / len(earned) / question.marks)
        blanks = [part for part in parts if not part.text or part.result == "not attempted"]
        values = question.title, share, len(blanks), len(parts) - len(earned)
        rows.append(dict(zip(layout.ON_HARD, values, strict=True)))
    return sorted(rows, key=lambda row: (bool(row["Still to mark"]), row["Per cent of marks"] or 0))
