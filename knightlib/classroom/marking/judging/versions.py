"""Choose among a student's several notebooks. The dates on files are never trusted."""

import json
from collections.abc import Callable

from knightlib.classroom.marking.judging.marksheet import HandIn, Paper


def choose_version(paper: Paper, lesson: str, marks_of: Callable[[HandIn], object]) -> None:
    usable = [hand_in for hand_in in paper.hand_ins if hand_in.found.lesson == lesson]
    if not usable:
        return
    latest = [hand_in for hand_in in usable if not any(_is_later(o, hand_in) for o in usable)]
    paper.chosen = latest[-1]
    if len({json.dumps([each.found.cells, each.found.statuses]) for each in usable}) == 1:
        return
    if len(latest) == 1:
        paper.notes.append(f"There are {len(usable)} versions, and the latest was marked.")
    elif all(marks_of(other) == marks_of(latest[-1]) for other in latest[:-1]):
        paper.notes.append(
            f"There are {len(usable)} versions. Those that may be the latest get the same marks."
        )
    else:
        shown = " and ".join(hand_in.shown for hand_in in latest[:3])
        paper.hold(
            f"{shown} get different marks, and nothing shows which is later.",
            "Remove the one that should not count and mark again, or fill in Your total.",
        )


def _is_later(one: HandIn, other: HandIn) -> bool:
    """Only a platform's own numbering of one file's versions is certain."""
    new, old = one.sender, other.sender
    if new.attempt is None or old.attempt is None:
        return False
    return (new.original, new.id) == (old.original, old.id) and new.attempt > old.attempt
