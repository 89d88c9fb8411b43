"""One student's paper: their files, their marks, and the notes for the teacher."""

from dataclasses import dataclass, field, replace
from typing import Literal

from knightlib.classroom.marking.intake.hand_ins import HandIn
from knightlib.classroom.marking.intake.roster import Student
from knightlib.classroom.marking.judging.questions import Question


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

    def leave(self, note: str) -> None:
        """Leave the mark to the teacher."""
        self.automatic = None
        self.notes.append(note)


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
    to_check_again: frozenset[str] = frozenset()  # the sheets marked before the work changed

    def copy(self) -> "Paper":
        """Each step of the marking works on a copy, and returns it."""
        parts = {question: replace(part) for question, part in self.parts.items()}
        return replace(self, parts=parts, notes=list(self.notes))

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
