"""Choose among a student's several notebooks. The dates on files are never trusted."""

import json
from collections.abc import Callable

from knightlib.classroom.marking.intake.hand_ins import HandIn
from knightlib.classroom.marking.judging.marksheet import Paper


def not_replaced(hand_ins: list[HandIn], lesson: str) -> list[HandIn]:
    """The files that no later notebook from the same sender has taken the place of."""
    usable = [hand_in for hand_in in hand_ins if hand_in.found.lesson == lesson]
    return [old for old in hand_ins if not any(_replaces(new, old, hand_ins) for new in usable)]


def _replaces(new: HandIn, old: HandIn, in_order: list[HandIn]) -> bool:
    """The platform's own numbering shows which is later, or else the order of the downloads."""
    is_by_typed_name = new.owners.by_typed_name or old.owners.by_typed_name
    if new.sender.id != old.sender.id or (is_by_typed_name and new.shown != old.shown):
        return False  # they may be from two people
    first, second = old.sender.attempt, new.sender.attempt
    if first and second and first != second and new.sender.original == old.sender.original:
        return second > first
    is_later = new.file.download != old.file.download and in_order.index(new) > in_order.index(old)
    return is_later and not (first and second and first > second)


def choose_version(
    paper: Paper, latest: list[HandIn], lesson: str, marks_of: Callable[[HandIn], object]
) -> None:
    """`latest` are the notebooks of this lesson that nothing has replaced."""
    paper.chosen = latest[-1]
    usable = [hand_in for hand_in in paper.hand_ins if hand_in.found.lesson == lesson]
    if len({json.dumps([e.found.cells, e.found.statuses, e.found.given]) for e in usable}) == 1:
        return
    if len(latest) == 1:
        note = f"There are {len(usable)} versions, and the latest was marked."
        paper.notes.append(note)
        if paper.chosen.file.download:
            paper.notes.append(f"That is the one in {paper.chosen.file.download}.")
    elif all(marks_of(other) == marks_of(latest[-1]) for other in latest[:-1]):
        paper.notes.append(
            f"There are {len(usable)} versions. Those that may be the latest get the same marks."
        )
    else:
        shown = " and ".join(hand_in.place for hand_in in latest[:3])
        paper.hold(
            f"{shown} get different marks, and nothing shows which is later.",
            "Remove the one that should not count and mark again, or fill in Your total.",
        )
