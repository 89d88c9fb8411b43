"""Canvas: `lopezana_LATE_11_902_homework.ipynb`, with the user's id and then the file's.

A group's name can stand in place of the student's. Anonymous grading gives `anon_x7Yz_902_...`.
"""

import re
from pathlib import PurePosixPath

from knightlib.classroom.marking.intake.download import File
from knightlib.classroom.marking.intake.identify_student import ClassList
from knightlib.classroom.marking.intake.roster import Student
from knightlib.classroom.marking.intake.submission import Submission
from knightlib.classroom.marking.platforms.plain_folder import (
    Owners,
    PlainFolder,
    Sender,
    safe_name,
)

ANONYMOUS = r"(?:LATE_)?anon_(?P<hidden_id>[^\W_]+)"
NAMED = r"(?P<name>[^_]+)_(?:LATE_)?(?P<id>[0-9]+)"
FILE_NAME = re.compile(
    rf"(?P<prefix>(?:{ANONYMOUS}|{NAMED})(?:_(?P<attempt>[0-9]{{1,20}})|(?=_(?:text|link)\.html$)))"
    r"_(?P<original>.+)"
)


class Canvas(PlainFolder):
    name = "Canvas"
    upload_steps = (
        'In the gradebook, choose "Import", give it grades.csv, and check the changes it shows.',
        'In the assignment, choose "Re-Upload Submissions", and give it feedback.zip.',
    )

    def sender(self, file: File) -> Sender:
        match = FILE_NAME.fullmatch(PurePosixPath(file.outer_path).name)
        if not match:
            return super().sender(file)
        original = match["original"]
        if file.path != file.outer_path:
            original = PurePosixPath(file.path).name
        return Sender(
            original=re.sub(r"-[0-9]+(?=\.ipynb$)", "", original),  # Canvas numbers a second try
            name=match["name"] or f"anonymous {match['hidden_id']}",
            id=match["id"] or match["hidden_id"],
            attempt=int(match["attempt"]) if match["attempt"] else None,
            late="LATE" in match["prefix"].split("_"),
            is_hidden=not match["name"],
            prefix=match["prefix"],
        )

    def owners(self, file: File, found: Submission, listed: ClassList) -> Owners:
        sender = self.sender(file)
        if not sender.name:
            return super().owners(file, found, listed)
        if sender.is_hidden:
            return Owners([Student(sender.name, sender.id)])
        if sender.id in listed.by_id:
            return Owners([listed.by_id[sender.id]])
        return self.owners_by_name(sender, found, listed)

    def feedback_path(self, sender: Sender, student: str) -> str:
        if not sender.prefix:
            return super().feedback_path(sender, student)
        return f"{safe_name(sender.prefix)}_feedback.html"
