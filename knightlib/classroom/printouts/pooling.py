"""Add up a class's tallies, keeping different experiments apart."""

from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from knightlib import rules
from knightlib.board import BoardLike, Order, SquareLike, as_board
from knightlib.classroom.printouts.tally_reader import read_tally
from knightlib.experiments.fairness import compare_tally
from knightlib.experiments.tally import Tally
from knightlib.files.text import files_in, why_unread
from knightlib.support.translation import tr

COLUMNS = ["file", "counted", "settings", "walks", "mean", "best", "tours", "seed", "notes"]
TOO_MANY_TO_MATCH = 10  # separate runs with this many different lengths hardly ever agree


@dataclass(frozen=True, eq=False, repr=False)
class Pool:
    """A `table` with a row for each file, and one of the `tallies` for each kind of run.

    Runs that are not known to be the same experiment as any other are in `apart`.
    """

    table: pd.DataFrame
    tallies: list[Tally]
    apart: list[Tally]

    def __repr__(self) -> str:
        counted, total = self.table["counted"].sum(), len(self.table)
        lines = [tr("Files counted: {counted} of {total}.", counted=counted, total=total)]
        lines += [f"{tally!r} ({_method(tally)})" for tally in self.tallies]
        notes = zip(self.table["file"], self.table["notes"], strict=True)
        return "\n".join(lines + [f"{file}: {note}" for file, note in notes if note])


def pool(folder: str | Path, *, board: BoardLike = 8, start: SquareLike = (0, 0)) -> Pool:
    """Read every tally in a folder. `board` and `start` are for those from other programs."""
    board = as_board(board)
    start = board.square(start)
    files = files_in(folder)
    tallies: dict[str, Tally] = {}
    rows: dict[str, dict[str, object]] = {}
    for name, path in files.items():
        try:
            tallies[name] = read_tally(path, board=board, start=start)
        except (ValueError, OSError) as error:
            note = tr("Unreadable: {why}", why=why_unread(error))
            rows[name] = {"counted": False, "notes": note}

    groups: dict[object, list[Tally]] = {}
    counted: dict[object, str] = {}
    apart: list[Tally] = []
    # Runs with one seed can share their walks, so of those only the longest is counted.
    for name, tally in sorted(tallies.items(), key=lambda item: -item[1].walks):
        can_be_merged, note = _verdict(tally)
        if not can_be_merged:
            apart.append(tally)
            note += " " + tr("It is kept apart.")
        elif repeat := _repeat(name, tally, counted):
            can_be_merged, note = False, repeat
        else:
            groups.setdefault(_kind_of_run(tally), []).append(tally)
        rows[name] = _summary(tally) | {"counted": can_be_merged, "notes": note}

    table = pd.DataFrame([{"file": name} | rows[name] for name in files], columns=COLUMNS)
    table = table.astype({"counted": bool, "walks": "Int64", "best": "Int64", "tours": "Int64"})
    merged = list(map(_merged, groups.values()))
    merged.sort(key=lambda tally: -tally.walks)
    return Pool(table.fillna({"settings": "", "seed": ""}), merged, apart)


def _verdict(tally: Tally) -> tuple[bool, str]:
    """Whether a run is known to be what its settings say, and a note on that."""
    if tally.rule is None:
        comparison = compare_tally(tally)
        return not (comparison.differs or comparison.varied_starts), repr(comparison)
    if tally.rule not in rules.__all__:
        return False, tr("Two rules of the same name need not be the same rule.")
    return True, ""


def _order_used(tally: Tally) -> str | Order | None:
    """The order of moves is nothing to a random choice."""
    return None if tally.rule in (None, "at_random") else tally.order


def _kind_of_run(tally: Tally) -> object:
    """Tallies may be added up if this is the same."""
    return tally.board, tally.start, tally.rule, _order_used(tally), tally.patience


def _method(tally: Tally) -> str:
    words = [tr("own program") if tally.rule is None else tr("rule {rule}", rule=tally.rule)]
    if order := _order_used(tally):
        words.append(tr("order {order}", order=order))
    if tally.patience is not None:
        words.append(tr("patience {patience}", patience=tally.patience))
    return ", ".join(words)


def _settings(tally: Tally) -> str:
    # Translators: the method is a list such as "rule at_random, patience 20".
    return tr(
        "{board} from {start}, {method}",
        board=tally.board,
        start=tally.start,
        method=_method(tally),
    )


def _summary(tally: Tally) -> dict[str, object]:
    return {
        "settings": _settings(tally),
        "walks": tally.walks,
        "mean": round(tally.mean, 2),
        "best": tally.best,
        "tours": tally.tours,
        # The seed is text, so it is never rounded.
        "seed": "" if tally.seed is None else tr("seed {seed}", seed=tally.seed),
    }


def _repeat(name: str, tally: Tally, counted: dict[object, str]) -> str:
    """A note if this run repeats one in `counted`. If not, it is entered there."""
    kind = _kind_of_run(tally)
    seed, lengths = (kind, tally.seed), (kind, tally.count_array.tobytes())
    if tally.seed is not None and seed in counted:
        return tr("Same seed as {file}, so not counted again.", file=counted[seed])
    if (tally.count_array > 0).sum() >= TOO_MANY_TO_MATCH and lengths in counted:
        return tr("Same lengths as {file}, so not counted again.", file=counted[lengths])
    counted[seed] = counted[lengths] = name
    return ""


def _merged(tallies: list[Tally]) -> Tally:
    first = tallies[0]
    seed = first.seed if len(tallies) == 1 else None
    counts = sum(tally.count_array for tally in tallies)
    gave_up = sum(tally.gave_up_array for tally in tallies)
    settings = first.board, first.start, first.rule, first.order, first.patience
    return Tally(counts, gave_up, *settings, seed)
