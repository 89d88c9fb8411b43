"""Save a Tally as a small CSV, and read it back even after a spreadsheet has had it."""

import re
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from knightlib.board import Board, BoardLike, Order, SquareLike, as_order, order_name
from knightlib.dice import as_patience
from knightlib.experiments.tally import Tally
from knightlib.files.numbers import whole_digits
from knightlib.files.tables import read_rows, write_csv
from knightlib.files.text import quoted
from knightlib.support.notebook import tell
from knightlib.support.translation import tr, tr_plural

# Students keep their files. A change of layout needs a new version, and old ones must still open.
FORMAT, VERSION = "knightlib tally", 1
COLUMNS = ["squares", "walks", "gave up early"]
# The last heading gives a saved tally away even when its first line has been deleted.
SAVED = re.compile(r"knightlib\s+tally\W+[0-9]|walks\W+gave\s+up\s+early", re.IGNORECASE)
MAX_COUNT = 10**12


def save_tally(
    tally: Tally | Iterable[int],
    path: str | Path,
    *,
    board: BoardLike = 8,
    start: SquareLike = (0, 0),
    replace: bool = False,
) -> None:
    """Write a tally and its settings to a CSV file. An existing file needs `replace=True`.

    In place of a tally you may give a list of lengths, with the `board` and `start` of its walks.
    """
    if isinstance(tally, str | Path) or not isinstance(tally, Tally | Iterable):
        message = tr(
            "Give the Tally first, then the file's name. This is of type {kind}.",
            kind=type(tally).__name__,
        )
        raise TypeError(message)
    if not isinstance(tally, Tally):
        tally = Tally.from_lengths(tally, board, start)
    if (order := tally.order) is not None and not isinstance(order, str):
        order = " ".join(f"({down} {right})" for down, right in order)
    # A spreadsheet rounds long numbers, but leaves them alone when they come with a word.
    settings = {
        "rows": tally.board.rows,
        "columns": tally.board.cols,
        "start row": tally.start[0],
        "start column": tally.start[1],
        "rule": tally.rule,
        "order": order,
        "patience": None if tally.patience is None else f"{tally.patience} misses",
        "seed": None if tally.seed is None else f"seed {tally.seed}",
        "total walks": tally.walks,
    }
    walks, early = tally.count_array.tolist(), tally.gave_up_array.tolist()
    table = [(i + 1, walks[i], early[i]) for i in np.flatnonzero(walks)]
    rows = [(name, value, None) for name, value in settings.items()]
    write_csv(path, [FORMAT, VERSION, None], [*rows, COLUMNS, *table], replace=replace)
    tell(tr("Saved {path}.", path=path))


def read_saved(text: str) -> Tally:
    rows = [[" ".join(cell.split()) for cell in row if cell] for row in read_rows(text) if any(row)]
    settings = {row[0].lower(): row[1] if len(row) > 1 else "" for row in reversed(rows)}

    def setting(name: str) -> str:
        if name not in settings:
            raise _damaged(tr("This tally has lost its {name!r} line.", name=name))
        return settings[name].removeprefix("'")

    if (version := _whole(setting(FORMAT))) > VERSION:
        message = tr(
            "This tally is in format {version}, and this knightlib reads up to format {newest}. "
            "Install a newer knightlib.",
            version=version,
            newest=VERSION,
        )
        raise ValueError(message)
    board = Board(_whole(setting("rows")), _whole(setting("columns")))
    start = board.square((_whole(setting("start row")), _whole(setting("start column"))))
    counts, gave_up = _table(rows)
    if not 0 < counts.total() == _whole(setting("total walks")) or gave_up - counts:
        why = tr_plural(
            "The table adds up to {count:,} walk, {gave_up:,} of them given up, "
            "which does not fit its total of {total}.",
            "The table adds up to {count:,} walks, {gave_up:,} of them given up, "
            "which does not fit its total of {total}.",
            counts.total(),
            gave_up=gave_up.total(),
            total=quoted(setting("total walks")),
        )
        raise _damaged(why)
    patience, seed = (_with_word(setting(name)) for name in ("patience", "seed"))
    rule, order = setting("rule") or None, _order(setting("order"))
    reached, early = as_array(counts, board), as_array(gave_up, board)
    patience = None if patience is None else as_patience(patience)
    return Tally(reached, early, board, start, rule, order, patience, seed)


def _table(rows: list[list[str]]) -> tuple[Counter[int], Counter[int]]:
    """The walks of each length, and those among them that gave up early."""
    counts, gave_up = Counter[int](), Counter[int]()
    # Only the table's rows begin with a digit. The total shows up any that are lost or doubled.
    for row in rows:
        if row[0][0].isdigit():
            if len(row) < len(COLUMNS):
                raise _damaged(tr("The row {row} has an empty cell.", row=quoted(" ".join(row))))
            length, walks, early = map(_whole, row[: len(COLUMNS)])
            counts[length] += walks
            gave_up[length] += early
    return counts, gave_up


def as_array(counts: Counter[int], board: Board) -> NDArray[np.int64]:
    numbers = np.zeros(board.area, dtype=np.int64)
    for length, walks in counts.items():
        if not 0 <= walks <= MAX_COUNT:
            message = tr(
                "{walks:,} cannot be the number of walks of length {length}.",
                walks=walks,
                length=length,
            )
            raise ValueError(message)
        if 1 <= length <= board.area:
            numbers[length - 1] = walks
        elif walks:
            message = tr(
                "A walk on {board} reaches from 1 to {area} squares, but one here has "
                "{length:,}. Check the board's size, and that the start counts as a square.",
                board=board,
                area=board.area,
                length=length,
            )
            raise ValueError(message)
    return numbers


def _damaged(why: str) -> ValueError:
    advice = tr("Save the tally again from the notebook.")
    return ValueError(f"{why} {advice}")


def _whole(cell: str) -> int:
    """A whole number as a spreadsheet may show it: 1250, 1,250, 1.250, 1 250 or 1250.00."""
    digits = whole_digits(cell)
    if digits is None or len(digits) > 15:
        raise _damaged(tr("{cell} should be a whole number.", cell=quoted(cell)))
    return int(digits)


def _with_word(cell: str) -> int | None:
    match = re.fullmatch(r"(?i)(?:seed )?([0-9]+)(?: misses)?", cell)
    if cell and not match:
        raise _damaged(tr("{cell} is not a seed or a patience as saved.", cell=quoted(cell)))
    return int(match[1]) if match else None


def _order(cell: str) -> str | Order | None:
    jumps = [(int(down), int(right)) for down, right in re.findall(r"\((-?\d) (-?\d)\)", cell)]
    return order_name(as_order(jumps or cell.lower())) if cell else None
