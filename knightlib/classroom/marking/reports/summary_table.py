"""Gather what handed-in notebooks say into one table."""

from pathlib import Path

from knightlib.classroom.marking.intake.download import File, files_of
from knightlib.classroom.marking.intake.handouts import read_handout
from knightlib.classroom.marking.intake.identify_student import ClassList
from knightlib.classroom.marking.intake.submission import Submission, missing_cells, read_file
from knightlib.classroom.marking.platforms.choosing import platform_of
from knightlib.course.contents import notebooks

MAX_ANSWER = 30_000  # a spreadsheet's cell holds 32,767 characters


def collect(download: Path, handout: Path | None = None) -> list[dict[str, object]]:
    """A row for each file. Each is compared with the `handout`, or else with its own stamp."""
    given = read_handout(handout) if handout else None
    ours = {path.stem: path for path in notebooks()}
    rows = []
    files = [(file, read_file(file)) for file in files_of(download)]
    platform = platform_of(files, ClassList([]))
    for file, found in files:
        standard = found
        if given and given.lesson == found.lesson:
            standard = given
        elif not found.stamp and found.lesson in ours:
            standard = read_handout(ours[found.lesson])
        rows.append(_row(file, platform.sender(file).original, found, standard))
    return sorted(rows, key=lambda row: (not row["lesson"], row["lesson"], row["student"]))


def _notes(original: str, found: Submission, standard: Submission) -> list[str]:
    if not found.lesson:
        return [n for n in found.notes if n.startswith(("broken", "too big"))] or [
            "not a notebook of this course"
        ]
    notes = found.notes + missing_cells(found, standard)
    if original != f"{found.lesson}.ipynb":
        notes.append(f"renamed from {found.lesson}.ipynb")
    return notes if found.student else [*notes, "no name given"]


def _row(file: File, original: str, found: Submission, standard: Submission) -> dict[str, object]:
    statuses = {name: found.statuses.get(name, "missing") for name in standard.listed("exercises")}
    row: dict[str, object] = {
        "student": found.student,
        "lesson": found.lesson,
        "file": file.path,
        "notes": "; ".join(_notes(original, found, standard)),
        "right (self-reported)": list(statuses.values()).count("right"),
        "exercises": len(statuses),
    }
    for exercise, status in statuses.items():
        row[f"{exercise} (self-reported)"] = status
        if found.is_homework:
            row[f"{exercise} (answer)"] = found.given.get(exercise, "")
    for name in standard.listed("predictions"):
        row[f"{name} (prediction)"] = found.given.get(name, "")
    for prompt, answer in (
        dict.fromkeys(standard.listed("written"), "(missing)") | found.written
    ).items():
        row[f"{prompt} (written)"] = cut_short(answer)
    return row


def cut_short(text: str) -> str:
    return text[:MAX_ANSWER] + (" [cut short: see the notebook]" if text[MAX_ANSWER:] else "")
