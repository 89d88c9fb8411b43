"""Why no tour starts here: every proof the package knows, behind one function."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from knightlib.board import Board, BoardLike, Square, SquareLike, as_board, landings
from knightlib.support.arguments import check_flags
from knightlib.support.translation import later, tr
from knightlib.walks import Walk

SEARCHED_AREA = 24  # trying every walk is quick up to here

CUT_OFF = later(
    "From {start} a knight can only ever get to {reach} of the {area} squares, "
    "even if it may visit them again."
)
TOO_FEW_DARK = later(
    "Every jump changes colour, so a tour from a dark square needs {needed} dark squares. "
    "The {board} board has only {dark}."
)
INNER_ROW = later(
    "On a four-wide board half the squares are in the two outer rows, and every jump from one "
    "lands in an inner row. To fit them all in, a tour from an inner row must go inner, "
    "outer, inner, outer all the way. But every jump also changes colour, so it would meet outer "
    "squares of one colour only and miss the others."
)
INNER_COLUMN = later(
    "On a four-wide board half the squares are in the two outer columns, and every jump from one "
    "lands in an inner column. To fit them all in, a tour from an inner column must go inner, "
    "outer, inner, outer all the way. But every jump also changes colour, so it would meet outer "
    "squares of one colour only and miss the others."
)
SEARCHED = later(
    "An exhaustive search tried every walk from {start} on {board}, and none is a tour."
)


@dataclass(frozen=True)
class Obstacle:
    """A proof that there is no tour: its `kind`, and the `reason` in a student's words."""

    kind: str
    reason: str

    def __str__(self) -> str:
        return self.reason


class NoTour(ValueError):
    """No such tour exists. The message is the reason, and `kind` names the type of proof."""

    def __init__(self, reason: str, kind: str) -> None:
        super().__init__(reason)
        self.kind = kind


def why_no_tour(
    board: BoardLike = 8, start: SquareLike = (0, 0), *, closed: bool = False
) -> Obstacle | None:
    """The reason no tour starts on `start`, or None if one does.

    With `closed`, the reason there is no closed tour, which is the same for every start.

    >>> why_no_tour(5, (0, 1)).kind
    'colour count'
    >>> why_no_tour((4, 6), closed=True).kind
    "Schwenk's theorem"
    """
    check_flags(closed=closed)
    board = as_board(board)
    row, col = start = board.square(start)
    if closed:
        return _why_no_closed_tour(board)
    within_reach = _within_reach(board, start)
    if within_reach < board.area:
        return Obstacle("cut off", tr(CUT_OFF, start=start, reach=within_reach, area=board.area))
    if board.area % 2 and not board.is_light(start):
        dark = board.area // 2
        return Obstacle("colour count", tr(TOO_FEW_DARK, needed=dark + 1, board=board, dark=dark))
    if board.rows == 4 and row in (1, 2):
        return Obstacle("four-wide board", tr(INNER_ROW))
    if board.cols == 4 and col in (1, 2):
        return Obstacle("four-wide board", tr(INNER_COLUMN))
    if board.area <= SEARCHED_AREA and not _search_finds_tour(board, start):
        return Obstacle("exhaustive search", tr(SEARCHED, start=start, board=board))
    return None


def _why_no_closed_tour(board: Board) -> Obstacle | None:
    """Schwenk (1991) proved that every board has a closed tour but these."""
    short, long = sorted((board.rows, board.cols))
    if short <= 2:
        reason = later(
            "{board} has no closed tour (Schwenk's theorem): a board less than three squares wide "
            "leaves a corner without a way in and a way out."
        )
    elif board.area % 2:
        reason = later(
            "{board} has no closed tour (Schwenk's theorem): every jump changes colour, so a "
            "closed tour needs as many light squares as dark ones, and {area} is odd."
        )
    elif 4 in (short, long):
        reason = later(
            "{board} has no closed tour (Schwenk's theorem): on a four-wide board half the squares "
            "are in the two outer lines, and every jump from one lands in an inner line. A closed "
            "tour would go inner, outer, inner, outer all the way round, and so meet outer squares "
            "of one colour only."
        )
    elif (short, long) in ((3, 6), (3, 8)):
        reason = later(
            "{board} has no closed tour (Schwenk's theorem): it is one of the few three-wide "
            "boards too short for one, as trying every walk shows."
        )
    else:
        return None
    return Obstacle("Schwenk's theorem", tr(reason, board=board, area=board.area))


def most_squares(board: Board, start: Square) -> int:
    """A length that no walk from `start` can beat."""
    return min(_within_reach(board, start), board.area - bool(why_no_tour(board, start)))


def every_walk(board: BoardLike = 4, start: SquareLike = (0, 0)) -> Iterator[Walk]:
    """Every walk from `start` that goes on until the knight has no move. Small boards only.

    >>> len(list(every_walk(3)))
    2
    """
    board = as_board(board)
    if board.area > SEARCHED_AREA:
        raise ValueError(
            tr(
                "{board} has too many walks to list. The limit is {most} squares.",
                board=board,
                most=SEARCHED_AREA,
            )
        )
    return (Walk(board, path) for path in _dead_ends(board, board.square(start)))


def _dead_ends(board: Board, start: Square) -> Iterator[tuple[Square, ...]]:
    neighbours = {square: landings(board, square) for square in board.squares}
    for square, around in neighbours.items():  # hard squares are tried first, to meet a tour soon
        neighbours[square] = tuple(sorted(around, key=lambda s: -len(landings(board, s))))
    unfinished: list[tuple[Square, ...]] = [(start,)]
    while unfinished:
        path = unfinished.pop()
        longer = [(*path, move) for move in neighbours[path[-1]] if move not in path]
        unfinished += longer
        if not longer:
            yield path


@lru_cache(maxsize=256)
def _search_finds_tour(board: Board, start: Square) -> bool:
    return any(len(path) == board.area for path in _dead_ends(board, start))


def _within_reach(board: Board, start: Square) -> int:
    """How many squares a knight that may revisit them can get to."""
    if min(board.rows, board.cols) >= 3 and board.area > 9:
        return board.area  # 3×4 is connected, and overlapping copies of it cover the board
    seen, frontier = {start}, [start]
    while frontier:
        fresh = set(landings(board, frontier.pop())) - seen
        seen |= fresh
        frontier += fresh
    return len(seen)
