"""What a rule sees when it picks a move, and the loop that asks it."""

import random
from collections.abc import Callable, Iterator, KeysView, Sequence
from functools import lru_cache, wraps
from itertools import filterfalse
from typing import Any, TypeAlias

from knightlib.board import Board, Order, Square, SquareLike, as_square, landings
from knightlib.support.deadline import limited
from knightlib.support.translation import tr

Rule: TypeAlias = Callable[["Position"], SquareLike]


class _Neighbours(dict[Square, tuple[Square, ...]]):
    """Each square's neighbours, worked out when first needed."""

    def __init__(self, board: Board, order: Order) -> None:
        self.board, self.order = board, order

    def __missing__(self, square: Square) -> tuple[Square, ...]:
        found = landings(self.board, square, self.order)
        if len(self) < 50_000:  # a huge board's whole table would fill the memory
            self[square] = found
        return found


_neighbour_table = lru_cache(maxsize=4)(_Neighbours)


class PathSoFar(Sequence[Square]):
    """A list that can be read but not changed. A copy at every step would be slow."""

    def __init__(self, squares: list[Square]) -> None:
        self._squares = squares

    def __getitem__(self, index: Any) -> Any:
        return self._squares[index]

    def __len__(self) -> int:
        return len(self._squares)

    def __contains__(self, square: object) -> bool:
        return square in self._squares

    def __add__(self, more: list[Square]) -> list[Square]:
        return self._squares + more

    def __repr__(self) -> str:
        return repr(self._squares)


class Position:
    """A walk in progress. A rule can look at it but not change it."""

    __slots__ = ("_board", "_moves", "_neighbours", "_onward", "_path", "_rng", "_visited")

    def __init__(self, board: Board, order: Order, rng: random.Random) -> None:
        self._board, self._rng = board, rng
        self._neighbours = _neighbour_table(board, order)
        self._path: list[Square] = []
        self._visited: dict[Square, None] = {}
        self._moves: tuple[Square, ...] = ()
        self._onward: dict[Square, int] = {}  # for the unvisited squares next to the path

    def __repr__(self) -> str:
        return tr(
            "<Position on {square} of {board}, moves {moves}>",
            square=self.square,
            board=self.board,
            moves=self.moves,
        )

    @property
    def board(self) -> Board:
        return self._board

    @property
    def square(self) -> Square:
        """Where the knight stands."""
        return self._path[-1]

    @property
    def path(self) -> Sequence[Square]:
        """The squares so far, in order, ending with the knight's."""
        return PathSoFar(self._path)

    @property
    def visited(self) -> KeysView[Square]:
        """The squares so far, as a set."""
        return self._visited.keys()

    @property
    def moves(self) -> tuple[Square, ...]:
        """The unvisited squares the knight can jump to, in the walk's move order. Never empty."""
        return self._moves

    @property
    def rng(self) -> random.Random:
        """The walk's own random numbers, so that its seed repeats it."""
        return self._rng

    def moves_from(self, square: SquareLike) -> tuple[Square, ...]:
        """The unvisited squares one jump from `square`."""
        around = self._neighbours[self._board.square(square)]
        return tuple([other for other in around if other not in self._visited])

    def onward(self, square: SquareLike) -> int:
        """How many unvisited squares are one jump from `square`."""
        try:
            return self._onward[square]  # type: ignore[index]
        except (KeyError, TypeError):
            return len(self.moves_from(square))


def follow(
    rule: Rule, board: Board, start: Square, order: Order, rng: random.Random
) -> Iterator[Square]:
    """Yield each square of the walk that `rule` makes, until the knight has no move."""
    position = Position(board, order, rng)
    path, visited = position._path, position._visited
    neighbours, onward = position._neighbours, position._onward
    square, is_visited = start, visited.__contains__
    while True:
        yield square
        path.append(square)
        visited[square] = None
        onward.pop(square, None)
        moves = position._moves = tuple(filterfalse(is_visited, neighbours[square]))
        if not moves:
            return
        for move in moves:
            onward[move] = (onward.get(move) or len(neighbours[move])) - 1
        choice = rule(position)
        try:
            square = moves[moves.index(choice)]
        except ValueError:
            square = _legal_move(choice, position, rule)


def _legal_move(choice: SquareLike, position: Position, rule: Rule) -> Square:
    """Accept a move written as a list or a chess name. Anything else is the rule's mistake."""
    try:
        square = as_square(choice, position.board.rows)
    except (TypeError, ValueError):
        square = None
    if square is not None and square in position.moves:
        return square
    message = tr(
        "At step {step}, on square {square}, the rule {rule} returned {choice!r}. "
        "The legal moves are {moves}.",
        step=len(position.path),
        square=position.square,
        rule=rule_name(rule),
        choice=choice,
        moves=", ".join(map(str, position.moves)),
    )
    if choice is None:
        message += " " + tr("Is a `return` missing?")
    raise ValueError(message)


def as_rule(rule: Rule) -> Rule:
    """Refuse anything that cannot be called with a position."""
    if not callable(rule):
        message = tr(
            "rule must be a function, such as kl.rules.at_random, but it is {rule!r}. "
            "Write its name without quotes and without brackets after it.",
            rule=rule,
        )
        raise TypeError(message)
    return rule


def endless_proof(rule: Rule) -> Rule:
    """The same rule, but stopped if it never settles on a move. Ours always do."""
    if getattr(rule, "__module__", "") == "knightlib.rules":
        return rule

    @wraps(rule)
    def choose(position: Position) -> SquareLike:
        try:
            return limited(rule, position)
        except TimeoutError as error:
            where = tr(
                "At step {step}, the rule {rule} never chose a move.",
                step=len(position.path),
                rule=rule_name(rule),
            )
            error.args = (f"{where} {error}",)
            raise

    return choose


def rule_name(rule: Rule) -> str:
    return str(getattr(rule, "__name__", type(rule).__name__))
