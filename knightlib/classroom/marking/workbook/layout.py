"""The names of the workbook's sheets and columns, which writing and reading share."""

import re

STUDENTS, HARD, RECORD = "Students", "What was hard", "Record"

STUDENT, KEY, NOTES, FILE, TOTAL = "Student", "Key", "Notes", "File", "Total"
SETTINGS, EXPECTED, WORK, RESULT = "Settings", "Expected", "Work", "Result"
AUTOMATIC, RUBRIC, QUESTION = "If left blank", "Rubric", "Question"

# The yellow columns.
MARK, OWN_TOTAL, ADJUSTMENT, COMMENT = "Mark", "Your total", "Adjustment", "Comment"
CHECK_AGAIN = "Check again"
TYPED = (MARK, OWN_TOTAL, ADJUSTMENT, COMMENT, CHECK_AGAIN)
CHANGED = "Changed since you marked it. Empty this cell when you have looked."

ON_BOTH = (STUDENT, COMMENT, CHECK_AGAIN, NOTES, KEY)
ON_STUDENTS = (*ON_BOTH, TOTAL, ADJUSTMENT, OWN_TOTAL, FILE)  # and one for each question
ON_A_QUESTION = (*ON_BOTH, MARK, AUTOMATIC, WORK, RESULT, EXPECTED, SETTINGS)
ON_HARD = (QUESTION, "Per cent of marks", "Not attempted", "Still to mark")
ALL_HEADINGS = frozenset((*ON_STUDENTS, *ON_A_QUESTION, *ON_HARD))

# A title says which question a sheet is for, so that the sheet itself may be renamed.
TITLE = re.compile(r"(?P<question>[\w-]+(?: working)?), out of (?P<marks>[0-9.]+)")
SELF_REPORTED, RUN_AGAIN = " (self-reported)", " (run again)"


def headings_of(title: str) -> tuple[str, ...]:
    return {STUDENTS: ON_STUDENTS, HARD: ON_HARD}.get(title, ON_A_QUESTION)


def needed_on(title: str) -> list[str]:
    """The columns that a sheet cannot do without. A run adds any other that is missing."""
    if title == HARD:
        return [QUESTION]
    return [STUDENT, OWN_TOTAL if title == STUDENTS else MARK, COMMENT, KEY]


def sheet_name(title: str) -> str:
    return re.sub(r"[^\w -]", "-", title)[:31]


def question_under(heading: str) -> str:
    """The title of the question whose marks are in a column of the Students sheet."""
    return heading.removesuffix(SELF_REPORTED).removesuffix(RUN_AGAIN)
