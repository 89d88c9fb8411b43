"""What is on a board. Still pictures and live widgets both draw from this."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from knightlib.board import Board, Square


class Mark(NamedTuple):
    """A symbol on a square. The tone picks its colour; the symbol alone must tell it apart."""

    symbol: str
    tone: Literal["good", "bad", "warning", "quiet", "plain", "cool"] = "plain"


class Line(NamedTuple):
    """A jump that is not a step of the path."""

    a: Square
    b: Square
    kind: Literal["false", "new", "edge"]


UNREACHED, MISSED, FAULT = Mark("×", "quiet"), Mark("!", "warning"), Mark("?", "bad")
FOUND, NOT_FOUND, IMPOSSIBLE = Mark("✓", "good"), Mark("✗", "bad"), Mark("∅", "quiet")


@dataclass(frozen=True)
class Scene:
    board: Board
    path: Sequence[Square] = ()
    status: str = ""  # of the whole path
    marks: Mapping[Square, Mark] = field(default_factory=dict)  # shown once the path has ended
    outlined: Sequence[Square] = ()
    jumps: Sequence[Line] = ()
    rolls: Sequence[int] = ()  # thrown from each square of the path; from the last, all miss
    onward: bool = False  # write each open move's onward count on it
    plain: bool = False  # draw the path in one colour, and not shaded by step
    rings: bool = True  # ring the knight's open moves, in a still picture
    heading: str = ""  # a label that a replay keeps in front of its caption, at every step
