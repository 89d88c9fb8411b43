"""Cutting a board into a small core, and tiles that a tour of the core can take in.

A corner has only two moves, so a tour that does not start or end there makes both. That gives
every tile a move to rely on: the one between H, its hook, and P. The knight now goes from H
through the whole tile to P instead, and the tile's own corners are hooks for further tiles.

    . . H | . . . .
    . . . | . . . .
    . P . | . . . .
"""

from collections.abc import Set
from dataclasses import dataclass, replace
from functools import cache

from knightlib.board import Board, Square
from knightlib.experiments.search.backtracking import jumps_from, route

UP, DOWN, LEFT, RIGHT = (-1, 0), (1, 0), (0, -1), (0, 1)


@dataclass(frozen=True)
class Tile:
    """A block that runs `width` squares `along` an edge from `hook`, and `depth` `away` from it."""

    hook: Square
    along: tuple[int, int]
    away: tuple[int, int]
    width: int
    depth: int

    def detour(self, board: Board) -> list[int]:
        """The squares from H through the tile to P, each by its `number`."""
        hook, along, away = (number(board, pair) for pair in (self.hook, self.along, self.away))
        return [hook + i * along + j * away for i, j in _detour(self.width, self.depth)]


def number(board: Board, square: Square) -> int:
    """A square's place in reading order. A million numbers are quicker than a million pairs."""
    return square[0] * board.cols + square[1]


def same_half(squares: Set[Square], start: Square) -> set[Square]:
    """The half of a four-wide block that `start` is in. Its four lines are numbered 0 to 3.

    A tour of a four-wide board first covers the outer squares of one colour and the inner
    squares of the other. It crosses to the remaining half just once, and never comes back.
    """
    across = 0 if len({row for row, _ in squares}) == 4 else 1

    def half(square: Square) -> bool:
        return (square[across] in (0, 3)) == (sum(square) % 2 == 0)

    return {square for square in squares if half(square) == half(start)}


def cut_up(board: Board, start: Square) -> tuple[range, range, list[Tile]]:
    """The rows and columns of a core around `start`, and the tiles in the order they join.

    The core is at most 13×13, and has a tour from `start` whenever the board has one.

    >>> rows, cols, tiles = cut_up(Board(8, 20), (0, 9))
    >>> rows, cols, [tile.hook for tile in tiles]
    (range(0, 8), range(6, 14), [(0, 13), (0, 6)])
    """
    # Narrow boards have fewer tours, and need their own sizes: 3×6 has no detour, say.
    depth, shortest_core = {3: (4, 9), 4: (3, 6)}.get(min(board.rows, board.cols), (6, 8))
    rows = _core_lines(board.rows, start[0], depth, shortest_core)
    cols = _core_lines(board.cols, start[1], depth, shortest_core)

    # First the core grows sideways into a band, then each part of the band grows down and up.
    tiles = []
    for col in range(cols.stop - 1, board.cols - 1, depth):
        tiles.append(Tile((rows.start, col), DOWN, RIGHT, len(rows), depth))
    for col in range(cols.start, 0, -depth):
        tiles.append(Tile((rows.start, col), DOWN, LEFT, len(rows), depth))
    lefts = [*range(0, cols.start + 1, depth), *range(cols.stop, board.cols, depth)]
    for left in lefts:
        width = len(cols) if left == cols.start else depth
        for row in range(rows.stop - 1, board.rows - 1, depth):
            tiles.append(Tile((row, left), RIGHT, DOWN, width, depth))
        for row in range(rows.start, 0, -depth):
            tiles.append(Tile((row, left), RIGHT, UP, width, depth))
    return rows, cols, [part for tile in tiles for part in _parts(tile)]


def _core_lines(side: int, start: int, depth: int, shortest: int) -> range:
    """The core's rows, or its columns, leaving room for whole tiles before and after."""
    if side < shortest:
        return range(side)
    length = shortest + (side - shortest) % depth
    # The start is kept off any edge where a tile joins, so it is never a hook.
    first = min(max(start - 1, 0) // depth * depth, side - length)
    return range(first, first + length)


@cache
def _detour(width: int, depth: int) -> tuple[Square, ...]:
    """The detour in the picture above, where H is (0, 0) and P is (2, -1)."""
    hook, partner = (0, 0), (2, -1)
    squares = {(i, j) for i in range(width) for j in range(1, depth + 1)}
    if width == 4:
        squares = same_half(squares, hook)
    found = route(hook, squares, ends=set(jumps_from(partner)))
    assert found, "cut_up makes only tiles that have a detour"
    return (*found, partner)


def _parts(tile: Tile) -> list[Tile]:
    """A four-wide tile needs a detour for each half, so it hooks on at both its corners."""
    if tile.width != 4:
        return [tile]
    (row, col), (down, right) = tile.hook, tile.along
    return [tile, replace(tile, hook=(row + 3 * down, col + 3 * right), along=(-down, -right))]
