"""Walks and positions for checks to try answers on."""

import random
from collections.abc import Callable, Iterator
from typing import Any, cast

from knightlib.board import JUMPS, Board, Square, as_square
from knightlib.course.checks.calls import Call, Wrong, as_squares, as_walk
from knightlib.position import Position, follow
from knightlib.scenes import Scene
from knightlib.support.translation import tr
from knightlib.walks import Walk, walk

BOARDS = [Board(3), Board(3, 4), Board(5), Board(6, 5), Board(8), Board(9, 10)]


def unfinished_walks() -> Iterator[Walk]:
    """Every stage of a few random walks, dead ends included, smallest board first."""
    for board in BOARDS:
        for seed, start in enumerate([(0, 0), (1, 2), (board.rows - 1, board.cols - 1)]):
            squares = walk(board, start, seed=seed).squares
            yield from (Walk(board, squares[:length]) for length in range(1, len(squares) + 1))


def walk_from(call: Call) -> Walk:
    """The legal walk that a call returned. Its first arguments are the board and the start."""
    board, start = cast("tuple[Board, Square]", call.arguments[:2])
    if call.squares()[:1] != [start]:
        swapped = call.squares()[:1] == [start[::-1]]
        raise call.wrong(tr("The path should begin with {start}.", start=start), swapped=swapped)
    with call.blamed():
        return as_walk(board, call.squares())


def run_rule(
    rule: Any, board: Board, start: Square, judge: Callable[[Position, Square, Call], None]
) -> int:
    """Walk by a student's rule, letting `judge` see each legal choice. Returns the length."""

    def watched(position: Position) -> Square:
        call = Call(rule, position, scene=Scene(board, tuple(position.path)))
        try:
            choice = as_square(call.result, board.rows)
        except (TypeError, ValueError):
            why = tr("A rule must return one of the moves {moves}.", moves=position.moves)
            raise call.wrong(why) from None
        if choice not in position.moves:
            swapped = choice[::-1] in position.moves
            raise call.wrong(tr("That is not one of the open moves."), swapped=swapped)
        judge(position, choice, call)
        return choice

    return len(list(follow(watched, board, start, JUMPS, random.Random(0))))


def must_be_tour(answer: Any, board: Board, start: Square | None = None) -> Walk:
    walked = as_walk(board, as_squares(answer, board))
    if start and walked.squares[0] != start:
        message = tr(
            "It starts on {square}, not on {start}.", square=walked.squares[0], start=start
        )
        raise Wrong(message, walked.scene())
    if not walked.is_tour:
        message = tr(
            "It is legal, but it visits {length} of the {area} squares.",
            length=len(walked),
            area=board.area,
        )
        raise Wrong(message, walked.scene())
    return walked
