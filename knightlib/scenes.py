"""What is on a board. Still pictures and live widgets both draw from this."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from knightlib.board import Board, Square
from knightlib.dice import DiceWalk
from knightlib.walks import IllegalWalk, Walk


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
    status: str = ""
    marks: Mapping[Square, Mark] = field(default_factory=dict)  # shown once the path has ended
    outlined: Sequence[Square] = ()
    jumps: Sequence[Line] = ()
    rolls: Sequence[int] = ()  # thrown from each square of the path; from the last, all miss
    onward: bool = False  # write each open move's onward count on it
    plain: bool = False  # draw the path in one colour, and not shaded by step


def scene_of(walk: Walk | IllegalWalk) -> Scene:
    if isinstance(walk, IllegalWalk):
        return fault_scene(walk)
    if not isinstance(walk, Walk):
        raise TypeError(
            f"This needs a Walk, not a {type(walk).__name__}. "
            "To make one from a list of squares, write kl.Walk(8, squares)."
        )
    return walk_scene(walk)


def walk_scene(walk: Walk) -> Scene:
    """A walk, how it ended, and the squares it left."""
    board, outcome = walk.board, walk.outcome.capitalize()
    if walk.is_tour:
        status = f"{outcome}: all {board.area:,} squares." if board.area > 1 else "Tour: 1 square."
    elif not walk.open_moves:
        status = f"{outcome} of {board.area:,} squares; × marks the unreached."
    elif isinstance(walk, DiceWalk):
        status = f"Gave up after {len(walk)} squares; ! marks a move the dice missed."
    else:
        status = f"{outcome}, marked !"
    marks: dict[Square, Mark] = {}
    if not walk.is_tour and board.area <= 2500:
        marks = dict.fromkeys(sorted(set(board.squares) - set(walk.squares)), UNREACHED)
    marks |= dict.fromkeys(walk.open_moves, MISSED)
    rolls = (*walk.rolls_per_step[1:], walk.patience) if isinstance(walk, DiceWalk) else ()
    return Scene(board, walk.squares, status, marks, rolls=rolls)


def fault_scene(error: IllegalWalk) -> Scene:
    """A walk as far as it was legal, with the fault marked."""
    on_board = [square for square in error.culprits if square in error.board]
    jump = (*error.squares[-1:], *error.culprits[-1:])
    jumped = len(jump) == 2 and "number" not in error.fault
    return Scene(
        error.board,
        error.squares,
        str(error),
        {square: FAULT for square in on_board if square not in error.squares},
        outlined=on_board,
        jumps=[Line(jump[0], jump[1], "false")] if jumped else (),
    )
