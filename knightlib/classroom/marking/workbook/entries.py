"""Put what the teacher typed in a student's rows into that student's paper."""

from typing import Any

from knightlib.classroom.marking.judging.marksheet import Paper, Part
from knightlib.classroom.marking.judging.questions import Question
from knightlib.classroom.marking.workbook.claiming import Claims
from knightlib.classroom.marking.workbook.first_format import as_first_shown
from knightlib.classroom.marking.workbook.layout import (
    ADJUSTMENT,
    AUTOMATIC,
    CHANGED,
    CHECK_AGAIN,
    COMMENT,
    KEY,
    MARK,
    OWN_TOTAL,
    STUDENT,
    STUDENTS,
    TOTAL,
    question_under,
)
from knightlib.classroom.marking.workbook.reading import Problems, Row
from knightlib.classroom.marking.workbook.record import WrittenRow, fingerprint
from knightlib.classroom.marking.workbook.rows import shown, work_in

NO_FILE = "(There is no file from them in this download.)"
ABSENT = "Absent: the download has no file from them."
ONLY_MARKS = "The download has no file from them. Their marks are the workbook's."
WHERE_INSTEAD = {TOTAL: f"{OWN_TOTAL} or {ADJUSTMENT}", AUTOMATIC: MARK}

Entries = dict[str, Any]  # one student's typed values on one sheet, by heading


def with_entries(papers: list[Paper], claims: Claims, questions: list[Question]) -> list[Paper]:
    problems = Problems()
    entered = [Entering(paper.copy(), claims, questions, problems).entered() for paper in papers]
    problems.stop_if_any()
    return entered


class Entering:
    """One student's `rows`, by the title of their sheet."""

    def __init__(
        self, paper: Paper, claims: Claims, questions: list[Question], problems: Problems
    ) -> None:
        self.paper, self.problems, self.sheets = paper, problems, claims.sheets
        self.known, self.rows = claims.known(paper), claims.rows[paper.key]
        self.questions = {question.title: question for question in questions}

    def entered(self) -> Paper:
        paper = self.paper
        overall = self._entries(STUDENTS)
        paper.own_total, paper.adjustment = overall.get(OWN_TOTAL), overall.get(ADJUSTMENT)
        paper.comment = overall.get(COMMENT, "")
        by_question = {title: self._with_typed_over(title) for title in self.questions}
        has_entries = overall or any(by_question.values())
        if not paper.parts and (any(by_question.values()) or (has_entries and self._had_marks())):
            self._stand_in_for_parts()
        for question, part in paper.parts.items():
            entries = by_question[question.title]
            part.mark, part.comment = entries.get(MARK), entries.get(COMMENT, "")
            self._note_change(question.title, entries, MARK)
        self._note_change(STUDENTS, overall, OWN_TOTAL)
        if not paper.hand_ins and not paper.held:
            paper.notes.append(ABSENT if paper.total is None and not paper.parts else ONLY_MARKS)
        return paper

    def _before(self, title: str) -> WrittenRow:
        return self.known.rows.get(title, WrittenRow())

    def _entries(self, title: str) -> Entries:
        if not self.rows.get(title):
            entries = dict(self._before(title).typed)
            if self._before(title).ours:
                self.paper.notes.append(
                    f"Their row of {title} was deleted, and is back as the last run saw it. "
                    "To remove a mark, empty its cell."
                )
            return entries
        # A column that was deleted or renamed comes back too.
        columns = self.sheets[title].columns
        entries = {h: value for h, value in self._before(title).typed.items() if h not in columns}
        for row in self.rows[title]:
            for heading in row.cells:
                value = self._read(title, row, heading)
                if value is not None and entries.setdefault(heading, value) != value:
                    self.problems.append(
                        f"{row.place(heading)} differs from another row for {self.paper.label}. "
                        "Empty one of the two."
                    )
        return entries

    def _read(self, title: str, row: Row, heading: str) -> Any:
        """The value of a yellow cell. Any other cell is dealt with here, and gives None."""
        most = self.paper.out_of
        if heading in (COMMENT, CHECK_AGAIN):
            return row.text(heading)
        if heading == MARK:
            return self._number(row, heading, 0, self.questions[title].marks)
        if heading in (OWN_TOTAL, ADJUSTMENT):
            return self._number(row, heading, -most if heading == ADJUSTMENT else 0, most)
        may_differ = heading in (STUDENT, KEY) or question_under(heading) in self.questions
        if not may_differ and not self._is_as_written(title, row, heading):
            self._refuse_white_cell(row, heading)
        return None

    def _is_as_written(self, title: str, row: Row, heading: str) -> bool:
        now = fingerprint(row.cells[heading].value) if heading in row.cells else None
        return now == self._before(title).ours.get(heading)

    def _number(self, row: Row, heading: str, least: float, most: float) -> float | None:
        number = row.amount(heading)
        if number is None or not least <= number <= most:
            typed = "a percentage" if "%" in row.cells[heading].number_format else None
            self.problems.append(
                f"{row.place()} has {typed or repr(row.text(heading))} under {heading}, "
                f"where a number from {least:g} to {most:g} should be."
            )
            return None
        return number

    def _refuse_white_cell(self, row: Row, heading: str) -> None:
        self.problems.append(
            f"{row.place(heading)} is not what was written there for {self.paper.label}. "
            f"If you typed it, move it to {WHERE_INSTEAD.get(heading, COMMENT)} and empty the "
            "cell. If you sorted only some of the columns, undo that."
        )

    def _with_typed_over(self, title: str) -> Entries:
        """A question's mark can also be changed, or emptied, on the sheet Students."""
        entries, before = self._entries(title), self._before(title).typed.get(MARK)
        for row in self.rows.get(STUDENTS, []):
            heading = next(
                (h for h in self.sheets[STUDENTS].columns if question_under(h) == title), ""
            )
            if not heading or self._is_as_written(STUDENTS, row, heading):
                continue
            if heading in row.cells:
                mark = self._number(row, heading, 0, self.questions[title].marks)
                if mark is not None and entries.get(MARK) not in (mark, before, None):
                    self.problems.append(
                        f"{self.paper.label} has one new mark for {title} on {STUDENTS}, and "
                        "another on the question's sheet. Empty one of the two."
                    )
                entries[MARK] = mark
            elif KEY in row.cells and entries.get(MARK) == before:
                entries.pop(MARK, None)
        return entries

    def _had_marks(self) -> bool:
        return any(title in self.known.rows for title in self.questions)

    def _stand_in_for_parts(self) -> None:
        """Typed marks go on counting without a file, beside the automatic ones from before."""
        for title, question in self.questions.items():
            automatic = self._before(title).automatic if question.marks else 0
            self.paper.parts[question] = Part(NO_FILE, automatic)
        if self.known.held:
            self.paper.hold("it was held when its file was last read.", f"Fill in {OWN_TOTAL}.")

    def _note_change(self, title: str, entries: Entries, heading: str) -> None:
        """The note stays until the teacher gives another mark, or empties its cell."""
        before = self._before(title)
        is_unanswered = entries.get(CHECK_AGAIN) == CHANGED
        is_unanswered &= entries.get(heading) == before.typed.get(heading)
        is_marked = heading in entries or (title != STUDENTS and COMMENT in entries)
        if is_marked and (is_unanswered or self._has_changed(title)):
            self.paper.to_check_again |= {title}
            what = "Their work" if title == STUDENTS else title
            self.paper.notes.append(f"{what} has changed since you marked it.")

    def _has_changed(self, title: str) -> bool:
        then, question = self._before(title).work, self.questions.get(title)
        if not then or self.paper.chosen is None or then == work_in(self.paper, question):
            return False
        if question is None:
            return True
        text = as_first_shown(shown(self.paper.parts[question].text))
        return then != fingerprint(text, question.marks)
