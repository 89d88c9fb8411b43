"""Any folder or zip, such as `class/Lopez, Ana/homework.ipynb`. Other platforms extend this."""

import re
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import NamedTuple

from knightlib.classroom.marking.intake.download import File
from knightlib.classroom.marking.intake.identify_student import PART, SAME, ClassList
from knightlib.classroom.marking.intake.roster import Student
from knightlib.classroom.marking.intake.submission import Submission


@dataclass(frozen=True)
class Sender:
    """What a file's path says. For one `original` name, a higher `attempt` is a later version."""

    original: str
    name: str = ""
    id: str = ""
    attempt: int | None = None
    late: bool = False
    is_hidden: bool = False  # the platform keeps their name from the marker
    prefix: str = ""  # the start of the path, by which the platform knows them


class Owners(NamedTuple):
    """Whose a file is. With a `doubt` it is not certain, and their grades are held."""

    students: list[Student]
    doubt: str = ""
    by_typed_name: bool = False


class PlainFolder:
    name = "a plain folder"
    upload_steps: tuple[str, ...] = (
        "Copy the grades from grades.csv into your grade book.",
        "Give each student their page from feedback.zip.",
    )

    def sender(self, file: File) -> Sender:
        version = re.search(r"/Version ([0-9]{1,4})/", file.path)  # as Teams has it
        return Sender(PurePosixPath(file.path).name, attempt=int(version[1]) if version else None)

    def owners(self, file: File, found: Submission, listed: ClassList) -> Owners:
        """The path is trusted above the name that was typed."""
        path = PurePosixPath(file.path)
        folders = [part.removesuffix(".zip") for part in path.parts[-2::-1]]
        stem = re.sub(r"\([0-9]+\)$", "", path.stem)  # a browser numbers its copies like this
        places = [*folders, stem.replace(found.lesson, "")]
        named = [listed.fitting(place, PART) for place in places]
        certain = list(dict.fromkeys(students[0] for students in named if len(students) == 1))
        if len(certain) > 1:
            return Owners(certain, f"the path {file.path} names more than one student.")
        if certain:
            return Owners(certain)
        if not found.lesson:
            return Owners([])
        typed = listed.fitting(found.student)
        if len(typed) > 1:
            return Owners(typed, f"the name in {file.path} fits more than one student.")
        return Owners(typed or [Student(found.student or file.path)], by_typed_name=True)

    def feedback_path(self, sender: Sender, student: str) -> str:
        return f"{safe_name(student)}/feedback.html"

    def owners_by_name(self, sender: Sender, found: Submission, listed: ClassList) -> Owners:
        """For a platform's download with a roster that has none of its ids."""
        named = listed.spelt_as(sender.name) or listed.fitting(sender.name, PART)
        named = [student for student in named if not student.id]
        if len(named) > 1:
            typed = [student for student in listed.fitting(found.student, SAME) if student in named]
            if len(typed) == 1:
                return Owners(typed)
            return Owners(named, f"more than one student is called {sender.name}.")
        return Owners(named or [Student(sender.name, sender.id)])


def safe_name(name: str) -> str:
    """A name that cannot lead out of its folder, on any system."""
    name = re.sub(r'[\x00-\x1f/\\:*?"<>|]|^[. ]+', "_", name)[:200]
    return name.encode(errors="replace").decode()
