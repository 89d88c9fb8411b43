"""Moodle: `Ana Lopez_12_assignsubmission_file/homework.ipynb`, as a folder or as a prefix.

A group's name and id can stand in place of the student's, and so can `Participant`.
"""

import re
import unicodedata
from functools import cache
from pathlib import PurePosixPath

from knightlib.classroom.marking.intake.download import File
from knightlib.classroom.marking.intake.identify_student import PART, ClassList, likeness
from knightlib.classroom.marking.intake.roster import Student
from knightlib.classroom.marking.intake.submission import Submission
from knightlib.classroom.marking.platforms.plain_folder import (
    Owners,
    PlainFolder,
    Sender,
    safe_name,
)

PATH = re.compile(
    r"(?P<prefix>(?P<name>[^/]+?)(?:_(?P<id>[0-9]+))?_assignsubmission_[a-z]+_?)/?(?P<original>.+)"
)
HIDDEN_NAMES = ("Participant", "Participante")
NO_GROUP = "Moodle gives one shared folder to all the students with no group."


class Moodle(PlainFolder):
    name = "Moodle"
    upload_steps = (
        'In the assignment, choose "Upload grading worksheet", and give it grades.csv. To correct '
        'grades, mark again with a new worksheet, and tick "Allow updating records…" '
        '("Permitir la actualización de los registros…").',
        'Only then choose "Upload multiple feedback files in a zip", and give it feedback.zip.',
    )

    def sender(self, file: File) -> Sender:
        match = PATH.search(file.path)
        if not match:
            return super().sender(file)
        original, name = PurePosixPath(match["original"]).name, match["name"]
        id, prefix = match["id"] or "", match["prefix"]
        if name in HIDDEN_NAMES:
            return Sender(original, f"{name} {id}", id, is_hidden=True, prefix=prefix)
        return Sender(original, name, id, prefix=prefix)

    def owners(self, file: File, found: Submission, listed: ClassList) -> Owners:
        sender = self.sender(file)
        if not sender.name:
            return super().owners(file, found, listed)
        # A group's id says nothing about any student, so it is found by its name.
        groups = [name for name in listed.by_group if _letters(name) == _letters(sender.name)]
        members = [member for name in groups for member in listed.by_group[name]]
        if len(groups) > 1:
            return Owners(members, f"the folder {sender.prefix} fits more than one group.")
        if groups:
            return Owners(members, "" if sender.id else NO_GROUP)
        student = listed.by_id.get(sender.id)
        if student is None:
            return self.owners_by_name(sender, found, listed)
        is_same = _letters(sender.name) == _letters(student.name)
        if (
            is_same
            or (sender.is_hidden and not student.group)
            or likeness(sender.name, student) >= PART
        ):
            return Owners([student])
        doubt = f"the worksheet gives the id {sender.id} to someone else. Is it this assignment's?"
        return Owners(listed.spelt_as(sender.name) or [Student(sender.name)], doubt)

    def feedback_path(self, sender: Sender, student: str) -> str:
        if not sender.prefix:
            return super().feedback_path(sender, student)
        folder = re.sub(r"(?<=_assignsubmission_)[a-z]+", "file", sender.prefix)
        return f"{safe_name(folder)}/feedback.html"


@cache
def _letters(name: str) -> str:
    """What a name keeps in a folder. Moodle escapes it as HTML, then deletes & / ' and the like.

    >>> _letters("Ana & Juan") == _letters("Ana amp; Juan")
    True
    """
    plain = re.sub(r"(?:amp|lt|gt|quot|#0?39);", "", unicodedata.normalize("NFKC", name.casefold()))
    return re.sub(r"[\s_&/\\'`\":*?<>|]", "", plain)
