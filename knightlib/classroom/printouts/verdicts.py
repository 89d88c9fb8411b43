"""One line of marking for each printed walk."""

from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from knightlib.board import BoardLike
from knightlib.classroom.printouts.numbering import Judged, PrintedWalk, UnreadableWalk
from knightlib.classroom.printouts.walk_reader import CHOOSER, checked_options, walks_in
from knightlib.files.text import Source, files_in, why_unread
from knightlib.support.translation import tr

if TYPE_CHECKING:
    import pandas as pd


class Verdict(NamedTuple):
    """`result` is how the walk ended, or its fault. `squares` counts those before any fault."""

    file: str
    legal: bool
    result: str
    board: str = ""
    squares: int = 0
    assumed: str = ""


def check_walks(
    source: Source,
    name: str,
    *,
    board: BoardLike | None = None,
    first: int | None = None,
    layout: str | None = None,
) -> list[Verdict]:
    """Judge each walk in a text. An unreadable or missing file gets a verdict, not an error.

    >>> check_walks("a1 b3 b4", "typed")[0].result
    "Illegal jump: step 3, (4, 1), is not a knight's move from (5, 1)."
    """
    try:
        walks = walks_in(source, board, first, layout)
    except (UnreadableWalk, OSError) as error:
        return [Verdict(name, False, tr("Unreadable: {why}", why=why_unread(error)))]
    if len(walks) == 1:
        return [_verdict(name, walks[0])]
    return [
        _verdict(tr("{file}, board {number}", file=name, number=number), walk)
        for number, walk in enumerate(walks, start=1)
    ]


def _verdict(name: str, walk: Judged) -> Verdict:
    legal, result = (True, walk.outcome) if isinstance(walk, PrintedWalk) else (False, str(walk))
    return Verdict(name, legal, result, str(walk.board), len(walk.squares), " ".join(walk.assumed))


def check_folder(
    folder: str | Path,
    *,
    board: BoardLike | None = None,
    first: int | None = None,
    layout: str | None = None,
) -> "pd.DataFrame":
    """A table with the verdict on every walk in a folder and the folders inside it."""
    import pandas as pd  # slow to load, and checking single files has no need of it

    board, first = checked_options(board, first)
    CHOOSER.check_name(layout)
    verdicts = []
    for name, path in files_in(folder).items():
        verdicts += check_walks(path, name, board=board, first=first, layout=layout)
    return pd.DataFrame(verdicts, columns=list(Verdict._fields))
