"""A tour from any start that has one, and the reason when there is none."""

from array import array
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise, product

from knightlib.board import Board, BoardLike, Square, SquareLike, as_board, is_jump
from knightlib.experiments.obstacles import NoTour, why_no_tour
from knightlib.experiments.search.backtracking import route
from knightlib.experiments.search.tiles import cut_up, number, same_half
from knightlib.support.progress import progress
from knightlib.support.translation import tr
from knightlib.walks import Walk

NOWHERE = -1


def find_tour(board: BoardLike = 8, start: SquareLike = (0, 0), *, closed: bool = False) -> Walk:
    """A tour from `start`, or NoTour with the reason why none exists.

    With `closed` it must end a knight's move from its start. Without, any tour will do, and on
    a board that has closed tours you get one of those. The same call always gives the same
    tour. It works on every board up to the largest, 1000×1000, in time proportional to the area.

    >>> find_tour(8, "d4", closed=True)
    <Walk on 8×8 from (4, 3): closed tour>
    >>> try:
    ...     find_tour(7, "a2")
    ... except NoTour as no_tour:
    ...     print(no_tour.kind)
    colour count
    """
    board = as_board(board)
    start = board.square(start)
    if obstacle := why_no_tour(board, start, closed=closed):
        raise NoTour(obstacle.reason, obstacle.kind)

    # A closed tour can be entered anywhere, so the one through the corner serves every start.
    loop = not why_no_tour(board, closed=True)
    first = (0, 0) if loop else start
    rows, cols, tiles = cut_up(board, first)
    core = _core_tour(rows, cols, first, frozenset(tile.hook for tile in tiles), loop)

    # Each square notes only which comes next, so adding a detour moves nothing else.
    following = array("l", [NOWHERE]) * board.area

    def link(numbers: list[int]) -> None:
        for before, after in pairwise(numbers):
            following[before] = after

    link([number(board, square) for square in ([*core, first] if loop else core)])
    for tile in tiles:
        detour = tile.detour(board)
        link(detour if following[detour[0]] == detour[-1] else detour[::-1])
    return Walk(board, _follow(following, board, start))


def _follow(following: Sequence[int], board: Board, start: Square) -> Iterator[Square]:
    """Every square in turn, going from each to the one that follows it."""
    here = number(board, start)
    with progress(board.area, tr("squares")) as advance:
        for _ in range(board.rows):
            for _ in range(board.cols):
                yield divmod(here, board.cols)
                here = following[here]
            advance(board.cols)


@lru_cache(maxsize=1)  # every start of a board with closed tours asks for the same one
def _core_tour(
    rows: range, cols: range, start: Square, hooks: frozenset[Square], closed: bool
) -> tuple[Square, ...]:
    """A tour of the core that makes both moves of every hook."""
    squares = set(product(rows, cols))
    last_colour = (sum(start) + len(squares) - 1) % 2
    ends = {s for s in squares - hooks if sum(s) % 2 == last_colour}
    if closed:
        ends = {square for square in ends if is_jump(square, start)}
    first_half = same_half(squares, start) if 4 in (len(rows), len(cols)) else set()
    found = route(start, squares, ends, first_half)
    # Larger boards only repeat the cores of boards up to 30×30, and the tests try all of those.
    assert found, "why_no_tour knows every start that has no tour"
    return found
