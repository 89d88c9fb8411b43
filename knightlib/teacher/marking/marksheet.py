"""One student's paper: their files, their marks, and the notes for the teacher."""

from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import Literal

from knightlib.teacher.intake.download import File
from knightlib.teacher.intake.roster import Student
from knightlib.teacher.intake.submission import Submission
from knightlib.teacher.marking.questions import Question
from knightlib.teacher.platforms.plain_folder import Sender


@dataclass(frozen=True, eq=False)
class HandIn:
    """One file of the download. `by_typed_name` means that its path did not say whose it is."""

    file: File
    found: Submission
    sender: Sender
    by_typed_name: bool = False

    @property
    def shown(self) -> str:
        """Its path, less what a student chose if that could tell a blind marker who they are."""
        if self.sender.is_hidden:
            return f"{self.sender.prefix}…{PurePosixPath(self.file.path).suffix}"
        return self.file.path

    @property
    def why_unusable(self) -> str:
        notes = self.found.notes[:1]
        if self.found.lesson:
            return f"is {self.found.lesson}"
        if self.sender.original in ("text.html", "link.html", "onlinetext.html"):
            return "is a text or a link, and not a notebook"
        if notes and notes[0].startswith("too big"):
            return f"is {notes[0]}"
        if self.file.is_named_as_notebook and notes and notes[0].startswith("broken"):
            return "is damaged, and cannot be read"
        return "is not a notebook of this course"


@dataclass
class Part:
    """What a student gave for one question. A teacher's `mark` wins over the `automatic` one."""

    text: str
    automatic: float | None
    mark: float | None = None
    comment: str = ""

    @property
    def earned(self) -> float | None:
        return self.automatic if self.mark is None else self.mark


@dataclass
class Paper:
    """`held` means that only the teacher's `own_total` can give it a grade."""

    student: Student
    key: str = ""
    label: str = ""
    hand_ins: list[HandIn] = field(default_factory=list)
    chosen: HandIn | None = None
    parts: dict[Question, Part] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    held: bool = False
    own_total: float | None = None
    comment: str = ""
    has_no_row: bool = False  # there is a roster, and they are not on it
    keeps_own_grade: bool = False  # the teacher had given one already

    def hold(self, why: str, advice: str = "Look at it, then fill in Your total.") -> None:
        note = f"Not graded: {why} {advice}"
        if note not in self.notes:
            self.notes.append(note)
        self.held = True

    @property
    def total(self) -> float | None:
        earned = [part.earned for part in self.parts.values() if part.earned is not None]
        is_finished = self.parts and not self.held and len(earned) == len(self.parts)
        return sum(earned) if self.own_total is None and is_finished else self.own_total

    @property
    def state(self) -> Literal["graded", "kept", "held", "waiting", "absent"]:
        if self.has_no_row:
            return "held"
        if self.total is not None:
            return "kept" if self.keeps_own_grade else "graded"
        if self.held:
            return "held"
        return "waiting" if self.hand_ins else "absent"
