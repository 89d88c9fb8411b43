"""One student's paper: their files, their marks, and the notes for the teacher."""

from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import Literal

from knightlib.classroom.marking.intake.download import File
from knightlib.classroom.marking.intake.roster import Student
from knightlib.classroom.marking.intake.submission import Submission
from knightlib.classroom.marking.judging.questions import Question
from knightlib.classroom.marking.platforms.plain_folder import Sender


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
    result: str = ""  # the answer or the verdict that their code led to
    plot: str = ""  # a PNG in base64
    expected: str = ""
    notes: list[str] = field(default_factory=list)
    mark: float | None = None
    comment: str = ""
    # For feedback, where our own words are not in the student's language.
    translated_text: str = ""
    translated_expected: str = ""

    @property
    def earned(self) -> float | None:
        return self.automatic if self.mark is None else self.mark


@dataclass(eq=False)
class Paper:
    """`held` means that only the teacher's `own_total` can give it a grade."""

    student: Student
    key: str = ""
    label: str = ""
    former_key: str = ""  # in the last run
    hand_ins: list[HandIn] = field(default_factory=list)
    chosen: HandIn | None = None
    settings: str = ""
    ran: dict[str, str] | None = None  # the exercises' statuses, if the code was run again
    parts: dict[Question, Part] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    held: bool = False
    out_of: float = 0
    own_total: float | None = None
    adjustment: float | None = None
    comment: str = ""
    has_no_row: bool = False  # there is a roster, and they are not on it
    keeps_own_grade: bool = False  # the teacher had given one already
    # By sheet: those marked before the work changed, and the cells in the teacher's own columns.
    to_check_again: set[str] = field(default_factory=set)
    own_columns: dict[str, dict[str, object]] = field(default_factory=dict)

    def hold(self, why: str, advice: str = "Look at it, then fill in Your total.") -> None:
        note = f"Not graded: {why} {advice}"
        if note not in self.notes:
            self.notes.append(note)
        self.held = True

    @property
    def sum_of_parts(self) -> float | None:
        earned = [part.earned for part in self.parts.values() if part.earned is not None]
        is_finished = self.parts and not self.held and len(earned) == len(self.parts)
        return round(sum(earned), 6) if is_finished else None

    @property
    def total(self) -> float | None:
        before = self.sum_of_parts if self.own_total is None else self.own_total
        if before is None:
            return None
        return min(max(round(before + (self.adjustment or 0), 6), 0), self.out_of)

    @property
    def state(self) -> Literal["graded", "kept", "held", "waiting", "absent"]:
        if self.has_no_row:
            return "held"
        if self.total is not None:
            return "kept" if self.keeps_own_grade else "graded"
        if self.held:
            return "held"
        return "waiting" if self.hand_ins or self.parts else "absent"
