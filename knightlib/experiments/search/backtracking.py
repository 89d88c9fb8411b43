"""A way through a small set of squares, by trying moves and taking back those that fail."""

from collections.abc import Iterator, Set
from itertools import cycle
from math import dist

from knightlib.board import JUMPS, Square


def jumps_from(square: Square) -> list[Square]:
    """The eight squares a knight's move away, whether or not they are on any board."""
    return [(square[0] + down, square[1] + right) for down, right in JUMPS]


def route(
    start: Square, through: Set[Square], ends: Set[Square], first: Set[Square] = frozenset()
) -> tuple[Square, ...] | None:
    """A walk from `start` that visits all of `through` and stops on one of `ends`, or None.

    The squares of `first` are visited before any others. None is a proof: it comes only from
    a search that ran out of moves to try. That can take very long, so keep `through` small.

    >>> route((0, 0), {(1, 2), (2, 1), (0, 2), (3, 3)}, ends={(0, 2)})
    ((0, 0), (1, 2), (3, 3), (2, 1), (0, 2))
    """
    to_visit = set(through) - {start}
    if not to_visit:
        return (start,) if start in ends else None
    # One bad early move can take hours to undo, so a slow search is dropped for one that heads
    # for another end. Each gets more steps than the last, so one of them is sure to finish.
    for attempt, goal in enumerate(cycle(sorted(ends & to_visit)), start=1):
        for steps, path in enumerate(_backtrack(start, to_visit, ends, first, goal)):
            if len(path) > len(to_visit):
                return tuple(path)
            if steps > 2 * attempt * len(to_visit):
                break
        else:  # this search tried everything
            return None
    return None


def _backtrack(
    start: Square, to_visit: Set[Square], ends: Set[Square], first: Set[Square], goal: Square
) -> Iterator[list[Square]]:
    """Yield the path before each step forward or back, until every move has been tried."""
    free = set(to_visit)
    neighbours = {square: free.intersection(jumps_from(square)) for square in free | {start}}

    def moves_to_try(square: Square) -> list[Square]:
        moves = neighbours[square] & free
        # A square with a way in but no way out has to come last, and only one square can.
        last = {s for s in free if len(neighbours[s] & free) + (s in moves) < 2}
        if len(last) > 1 or not last <= ends or free.isdisjoint(ends):
            return []
        if not free.isdisjoint(first):
            moves &= first
        # Warnsdorff's rule, with ties going away from the goal. The best is last, for pop().
        return sorted(moves, key=lambda s: (-len(neighbours[s] & free), dist(s, goal), s))

    path = [start]
    untried = [moves_to_try(start)]
    while path:
        yield path
        if untried[-1]:
            path.append(untried[-1].pop())
            free.remove(path[-1])
            untried.append(moves_to_try(path[-1]))
        else:
            free.add(path.pop())
            untried.pop()
