"""Decide once, for the whole download, which platform it came from."""

from collections.abc import Sequence

from knightlib.classroom.marking.intake.download import File
from knightlib.classroom.marking.intake.identify_student import ClassList
from knightlib.classroom.marking.intake.submission import Submission
from knightlib.classroom.marking.platforms.canvas import Canvas
from knightlib.classroom.marking.platforms.moodle import Moodle
from knightlib.classroom.marking.platforms.plain_folder import PlainFolder
from knightlib.course.homework.names import latin_name

PLATFORMS = {"moodle": Moodle(), "canvas": Canvas(), "folder": PlainFolder()}


def platform_of(files: Sequence[tuple[File, Submission]], listed: ClassList) -> PlainFolder:
    if any(PLATFORMS["moodle"].sender(file).name for file, _ in files):
        return PLATFORMS["moodle"]
    return PLATFORMS["canvas" if _is_canvas(files, listed) else "folder"]


def _is_canvas(files: Sequence[tuple[File, Submission]], listed: ClassList) -> bool:
    """Students' own names for files can look like Canvas's, as homework_2_10002_final does."""
    notebooks = [(PLATFORMS["canvas"].sender(file), found) for file, found in files if found.lesson]
    senders = {(sender.name, sender.id) for sender, _ in notebooks if sender.name}
    if 2 * sum(bool(sender.name) for sender, _ in notebooks) <= len(notebooks):
        return False
    if len({id for _, id in senders}) < len(senders):  # on Canvas an id has one name
        return False
    if any(sender.is_hidden for sender, _ in notebooks):
        return True
    if listed.students:
        known = [id in listed.by_id or bool(listed.spelt_as(name)) for name, id in senders]
        return any(known) and _are_many_people(senders, [found for _, found in notebooks])
    return _are_many_people(senders, [found for _, found in notebooks])


def _are_many_people(senders: set[tuple[str, str]], notebooks: list[Submission]) -> bool:
    """Whether the paths have different names, if the notebooks do."""
    typed = {latin_name(found.student) for found in notebooks}
    return len({name for name, _ in senders}) > 1 or len(typed) == 1
