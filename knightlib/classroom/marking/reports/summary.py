"""What `mark` prints: the counts first, then what needs attention, then what to do next."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from knightlib.classroom.marking.intake.hand_ins import HandIn
from knightlib.classroom.marking.pipeline import Marking


def unused_files(marking: Marking) -> list[HandIn]:
    used = {paper.chosen for paper in marking.papers}
    return [hand_in for hand_in in marking.download.hand_ins if hand_in not in used]


def _why_waiting(marking: Marking) -> Iterator[str]:
    if marking.scheme.completion:
        yield "--completion gave only the marks that are plainly earned. The others are for you."
    elif marking.scheme.exercises and not any(paper.ran for paper in marking.papers):
        yield (
            "The verdicts saved in a notebook can be edited, so they were given no marks. "
            "To accept them, add --completion. To check them again, add --run."
        )


def summary_lines(marking: Marking, out: Path) -> Iterator[str]:
    lesson, unused = marking.scheme.lesson, unused_files(marking)
    states = Counter(paper.state for paper in marking.papers)
    yield f"Marked {lesson}, from {marking.download.platform.name}."
    yield (
        f"Graded: {states['graded']}. Held: {states['held']}. "
        f"Waiting for your marks: {states['waiting']}. Absent: {states['absent']}. "
        f"Unused files: {len(unused)}."
    )
    if states["kept"]:
        yield f"Grades that were already in your file, and were kept: {states['kept']}."
    yield ""
    for paper in marking.papers:
        if paper.notes:
            yield f"{paper.label}: {' '.join(paper.notes)}"
    for hand_in in unused:
        is_older = hand_in.found.lesson == lesson
        why = "is another version of the work" if is_older else hand_in.why_unusable
        yield f"Not used: {hand_in.place} {why}."
    for other in sorted({each.found.lesson for each in unused} - {"", lesson}):
        yield f"To mark {other} too, run this again with --lesson {other} and another --out."
    if states["waiting"]:
        yield from _why_waiting(marking)
    yield ""
    if marking.changes:
        yield f"Grades that have changed since the last run: {len(marking.changes)}."
        yield from marking.changes
        yield ""
    yield f"The marks, grades and feedback are in {out}. Next:"
    steps = list(marking.download.platform.upload_steps)
    if states["held"] or states["waiting"]:
        steps.insert(
            0, "Fill in the yellow cells of marks.xlsx, save and close it, and run this again."
        )
    for number, step in enumerate(steps, start=1):
        yield f"{number}. {step}"
