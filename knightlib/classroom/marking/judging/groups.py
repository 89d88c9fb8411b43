"""What the members of a group share, and what is each one's own."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from typing import TypeVar

from knightlib.classroom.marking.judging.marksheet import Paper

Value = TypeVar("Value")


def with_group_marks(papers: list[Paper]) -> list[Paper]:
    """A mark typed for one member of a group counts for each member who has none."""
    papers, groups = [paper.copy() for paper in papers], defaultdict(list)
    for paper in papers:
        if paper.student.group and paper.chosen and paper.parts:
            groups[paper.chosen].append(paper)
    for members in groups.values():
        for question in members[0].parts:
            parts = [member.parts[question] for member in members]
            if typed := {part.mark for part in parts} - {None}:
                for part in parts:  # if the typed marks differ, the teacher must give every one
                    part.automatic = _agreed(typed)
    return papers


def shared_by(members: list[Paper]) -> Paper:
    """A paper with only what is the same for all of them."""
    first = members[0]
    shared = Paper(first.student, chosen=first.chosen, out_of=first.out_of)
    shared.held = any(member.held for member in members)
    shared.own_total = _agreed(member.own_total for member in members)
    shared.adjustment = _agreed(member.adjustment for member in members)
    shared.comment = _agreed(member.comment for member in members) or ""
    if all(member.parts and member.chosen is first.chosen for member in members):
        for question, part in first.parts.items():
            parts = [member.parts[question] for member in members]
            earned = _agreed(each.earned for each in parts)
            comment = _agreed(each.comment for each in parts) or ""
            shared.parts[question] = replace(part, automatic=earned, mark=None, comment=comment)
    return shared


def own_comments(member: Paper, shared: Paper) -> list[str]:
    """The comments that are for this member alone."""
    own = [member.comment] if member.comment and not shared.comment else []
    for question, part in member.parts.items():
        if part.comment and not (shared.parts and shared.parts[question].comment):
            own.append(f"{question.title}: {part.comment}")
    return own


def _agreed(values: Iterable[Value]) -> Value | None:
    different = set(values)
    return different.pop() if len(different) == 1 else None
