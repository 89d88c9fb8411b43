"""Read a saved tally, or the lengths that another program printed, in whichever layout."""

import operator

from knightlib.board import BoardLike, SquareLike, as_board
from knightlib.classroom.printouts import lengths
from knightlib.classroom.printouts.choosing import Chooser
from knightlib.classroom.printouts.cleaning import cleaned
from knightlib.classroom.printouts.columns import checked_column
from knightlib.classroom.printouts.data_lines import Lengths, with_advice
from knightlib.classroom.printouts.layout import Column, Declined, Printout
from knightlib.experiments.tally import Tally
from knightlib.files.tallies import SAVED, as_array, read_saved
from knightlib.files.text import Source, as_text
from knightlib.support.translation import tr, tr_plural

MAX_BYTES = 10_000_000


def _describe(counts: Lengths) -> str:
    return tr_plural("{count:,} walk", "{count:,} walks", counts.total())


CHOOSER = Chooser(lengths, operator.eq, _describe)


class PrintedTally(Tally):
    def __repr__(self) -> str:
        return "\n".join([super().__repr__(), *self.assumed])


def read_tally(
    source: Source,
    *,
    board: BoardLike = 8,
    start: SquareLike = (0, 0),
    layout: str | None = None,
    column: Column | None = None,
) -> Tally:
    """Read a saved tally, or the lengths that another program printed for `board` and `start`.

    `layout` names the only one to try. `column` is the heading or the place of a table's lengths.

    >>> read_tally("30 40 41")
    3 walks on 8×8 from (0, 0): mean 37.0 squares, best 41, full tours 0
    The layout is plain_list.
    Each number is the length of one walk.
    """
    text = as_text(source, MAX_BYTES)
    if SAVED.search(text):
        return read_saved(text)
    board, column = as_board(board), checked_column(column)
    if column is not None:
        if layout not in (None, "headed_table"):
            raise ValueError(tr("Only the layout headed_table has columns. Leave layout= out."))
        layout = "headed_table"
    try:
        reading = CHOOSER.choose(Printout(cleaned(text), board, column=column), layout)
    except Declined as declined:
        why = declined.why or with_advice(tr("No lengths were found in that layout."))
        raise ValueError(why) from None
    counts = as_array(reading.value, board)
    if not counts.any():
        raise ValueError(tr("There are no walks here: every count is 0."))
    tally = PrintedTally(counts, counts * 0, board, board.square(start))
    tally.assumed = tuple(reading.assumed)
    return tally
