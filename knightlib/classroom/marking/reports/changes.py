"""The grades that differ from the last run's, each with its cause."""

from knightlib.classroom.marking.judging.marksheet import Paper
from knightlib.classroom.marking.judging.questions import Question
from knightlib.classroom.marking.workbook.claiming import Claims
from knightlib.classroom.marking.workbook.following import content_of
from knightlib.classroom.marking.workbook.layout import ADJUSTMENT, MARK, OWN_TOTAL, STUDENTS
from knightlib.classroom.marking.workbook.record import Known, WrittenRow


def changed_grades(papers: list[Paper], claims: Claims, completion: bool) -> list[str]:
    if not claims.record.students:
        return []
    option = ""
    if claims.record.completion not in (None, completion):
        option = f"this run has {'' if completion else 'no '}--completion"
    lines = []
    for paper in papers:
        known = claims.known(paper)
        if known.total != paper.total:
            causes = _causes(paper, known, option) or ["the hand-out's questions are different"]
            lines.append(_line(paper.label, known.total, paper.total, causes))
    followed = {paper.former_key for paper in papers}
    for key, known in claims.record.students.items():
        if key not in followed and known.total is not None:
            lines.append(_line(known.label, known.total, None, ["they are not in this download"]))
    return lines


def _line(label: str, then: float | None, now: float | None, causes: list[str]) -> str:
    before, after = ("no grade" if total is None else f"{total:g}" for total in (then, now))
    return f"{label}: from {before} to {after}, because {', and '.join(causes)}."


def _causes(paper: Paper, known: Known, option: str) -> list[str]:
    overall = known.rows.get(STUDENTS, WrittenRow()).typed
    typed = {OWN_TOTAL: paper.own_total, ADJUSTMENT: paper.adjustment}
    yours = [heading for heading in typed if typed[heading] != overall.get(heading)]
    automatic = []
    for question, part in paper.parts.items():
        before = known.rows.get(question.title, WrittenRow())
        if part.mark != before.typed.get(MARK):
            yours.append(question.title)
        elif part.mark is None and part.automatic != before.automatic:
            automatic.append(question)
    causes = [f"you changed {', '.join(yours)}"] if yours else []
    if paper.chosen and not known.file:
        causes.append("their work has arrived")
    elif known.file and not paper.chosen and not paper.parts:
        causes.append("this download has no work from them")
    elif automatic:
        causes.append(_why_automatic(paper, known, automatic, option))
    if paper.held != known.held and paper.own_total is None:
        causes.append("it is now held" if paper.held else "it is no longer held")
    return causes


def _why_automatic(paper: Paper, known: Known, questions: list[Question], option: str) -> str:
    titles = ", ".join(question.title for question in questions)
    if not paper.chosen:
        return "the marks that you gave are for work that is not in this download"
    if known.content not in ("", content_of(paper)):
        return f"their notebook has changed in {titles}"
    if paper.ran != known.ran:
        return f"their code was run again for {titles}"
    if option:
        return option
    if paper.student.group:
        return f"their group's marks changed for {titles}"
    return f"the automatic marks are different for {titles}"
