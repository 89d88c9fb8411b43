"""A workbook from release 1.1 has no record, so one is made from what its sheets show."""

import re

from knightlib.classroom.marking.workbook.layout import (
    AUTOMATIC,
    FILE,
    HARD,
    KEY,
    NOTES,
    OWN_TOTAL,
    RUN_AGAIN,
    STUDENT,
    STUDENTS,
    TITLE,
    TOTAL,
    TYPED,
    WORK,
    question_under,
)
from knightlib.classroom.marking.workbook.reading import Problems, Row, Sheet, text_in
from knightlib.classroom.marking.workbook.record import Known, Record, WrittenRow, fingerprint

CHECK_OF_A_NAME = re.compile(r"""(?m)^(?:work|kl)\.check\(["'][\w-]+["'], *\w+\)""")


def as_first_shown(work: str) -> str:
    """That format left the checks out of the code."""
    return CHECK_OF_A_NAME.sub("", work)


def record_from(sheets: dict[str, Sheet], titles: list[str]) -> Record:
    record, problems = Record(format=1), Problems()
    students = {row.text(KEY): row for row in sheets[STUDENTS].rows if row.text(KEY)}
    for key, row in students.items():
        record.students[key] = _known(row, titles, problems)
        record.was_run |= bool(record.students[key].ran)
    for title, sheet in sheets.items():
        cells = [cell for row in sheet.other_rows for cell in row.cells.values()]
        record.texts += [fingerprint(cell.value) for cell in cells if title == HARD]
        for row in (row for row in sheet.rows if row.text(KEY)):
            key, name = row.text(KEY), row.text(STUDENT)
            written = _written(row, sheet)
            if key in students and f"{title} has changed since" in students[key].text(NOTES):
                written.work = "other work"
            record.students.setdefault(key, Known(name, name)).rows[title] = written
    problems.stop_if_any()
    return record


def _known(row: Row, titles: list[str], problems: Problems) -> Known:
    name = row.text(STUDENT)
    known = Known(name, name, file=row.text(FILE), total=row.amount(TOTAL))
    known.held = "not graded" in row.text(NOTES).lower()
    marks = {h: row.amount(h) or 0 for h in row.cells if question_under(h) in titles}
    for heading, mark in marks.items():
        known.rows[question_under(heading)] = WrittenRow(automatic=mark)
    ran = {question_under(h): "right" if marks[h] else "wrong" for h in marks if RUN_AGAIN in h}
    known.ran = ran or None
    is_a_sum = known.total is not None and OWN_TOTAL not in row.cells and len(marks) == len(titles)
    if is_a_sum and fingerprint(float(sum(marks.values()))) != fingerprint(known.total):
        problems.append(
            f"{row.place()} does not add up to its {TOTAL}, so a white cell was changed, or only "
            "some of the columns may have been sorted. Undo that, or put the total that you want "
            f"in {OWN_TOTAL}."
        )
    return known


def _written(row: Row, sheet: Sheet) -> WrittenRow:
    ours = {h: fingerprint(cell.value) for h, cell in row.cells.items() if h not in TYPED}
    stated = TITLE.fullmatch(text_in(sheet.corner))
    work = fingerprint(row.text(WORK), float(stated["marks"])) if stated else ""
    return WrittenRow(ours, work=work, automatic=row.amount(AUTOMATIC))
