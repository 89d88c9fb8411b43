"""One line of marking for each printed walk."""

from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from knightlib.board import BoardLike
from knightlib.files.text import Source, files_in, why_unopened
from knightlib.printouts.reader import UnreadableWalk, checked_options, read_walk
from knightlib.walks import IllegalWalk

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


def check_walk(
    source: Source, name: str, *, board: BoardLike | None = None, first: int | None = None
) -> Verdict:
    """Judge one walk. A wrong, unreadable or missing file gets a verdict too, not an error.

    >>> check_walk("a1 b3 b4", "typed").result
    "Illegal jump: step 3, (4, 1), is not a knight's move from (5, 1)."
    """
    try:
        walk = read_walk(source, board=board, first=first)
    except IllegalWalk as error:
        assumed = " ".join(error.assumed)
        return Verdict(name, False, str(error), str(error.board), len(error.squares), assumed)
    except UnreadableWalk as error:
        return Verdict(name, False, f"Unreadable: {error}")
    except OSError as error:
        return Verdict(name, False, f"Unreadable: {why_unopened(error)}")
    return Verdict(name, True, walk.outcome, str(walk.board), len(walk), " ".join(walk.assumed))


def check_folder(
    folder: str | Path, *, board: BoardLike | None = None, first: int | None = None
) -> "pd.DataFrame":
    """A table with the verdict on every file in a folder and the folders inside it."""
    import pandas as pd  # slow to load, and checking single files has no need of it

    board, first = checked_options(board, first)
    files = files_in(folder).items()
    verdicts = [check_walk(path, name, board=board, first=first) for name, path in files]
    return pd.DataFrame(verdicts, columns=list(Verdict._fields))
