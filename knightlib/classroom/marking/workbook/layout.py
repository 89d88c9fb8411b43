"""The names of the workbook's sheets and columns, which writing and reading share."""

import re

from knightlib.classroom.marking.judging.questions import Question

STUDENTS, HARD, RECORD = "Students", "What was hard", "Record"

STUDENT, KEY, NOTES, FILE, TOTAL = "Student", "Key", "Notes", "File", "Total"
SETTINGS, EXPECTED, WORK, RESULT = "Settings", "Expected", "Work", "Result"
AUTOMATIC, RUBRIC = "If left blank", "Rubric"
OURS = (NOTES, FILE, TOTAL, SETTINGS, EXPECTED, WORK, RESULT, AUTOMATIC)

# The yellow columns.
MARK, OWN_TOTAL, ADJUSTMENT, COMMENT = "Mark", "Your total", "Adjustment", "Comment"
CHECK_AGAIN = "Check again"
TYPED = (MARK, OWN_TOTAL, ADJUSTMENT, COMMENT, CHECK_AGAIN)
CHANGED = "Changed since you marked it. Empty this cell when you have looked."

# A1 says which question a sheet is for, so that the sheet itself may be renamed.
TITLE = re.compile(r"(?P<question>[\w-]+(?: working)?), out of (?P<marks>[0-9.]+)")
SELF_REPORTED, RUN_AGAIN = " (self-reported)", " (run again)"


def title_of(question: Question) -> str:
    return f"{question.title}, out of {question.marks:g}"


def sheet_name(question: Question) -> str:
    return re.sub(r"[^\w -]", "-", question.title)[:31]


def question_under(heading: str) -> str:
    """The title of the question whose marks are in a column of the Students sheet."""
    return heading.removesuffix(SELF_REPORTED).removesuffix(RUN_AGAIN)
