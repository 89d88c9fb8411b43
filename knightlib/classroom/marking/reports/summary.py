"""What `mark` prints: the counts first, then what needs attention, then what to do next."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from knightlib.classroom.marking.pipeline import Marking


def summary_lines(marking: Marking, out: Path) -> Iterator[str]:
    states = Counter(paper.state for paper in marking.papers)
    yield f"Marked {marking.lesson}, from {marking.platform.name}."
    yield (
        f"Graded: {states['graded']}. Held: {states['held']}. "
        f"Waiting for your marks: {states['waiting']}. Absent: {states['absent']}. "
        f"Unused files: {len(marking.unused)}."
    )
    if states["kept"]:
        yield f"Grades that were already in your file, and were kept: {states['kept']}."
    yield ""
    for paper in marking.papers:
        if paper.notes:
            yield f"{paper.label}: {' '.join(paper.notes)}"
    for hand_in in marking.unused:
        is_older = hand_in.found.lesson == marking.lesson
        why = "is another version of the work" if is_older else hand_in.why_unusable
        yield f"Not used: {hand_in.shown} {why}."
    for lesson in sorted({each.found.lesson for each in marking.unused} - {"", marking.lesson}):
        yield f"To mark {lesson} too, run this again with --lesson {lesson} and another --out."
    yield ""
    if marking.changes:
        yield f"Grades that have changed since the last run: {len(marking.changes)}."
        yield from marking.changes
        yield ""
    yield f"The marks, grades and feedback are in {out}. Next:"
    steps = list(marking.platform.upload_steps)
    if states["held"] or states["waiting"]:
        steps.insert(
            0, "Fill in the yellow cells of marks.xlsx, save and close it, and run this again."
        )
    for number, step in enumerate(steps, start=1):
        yield f"{number}. {step}"
