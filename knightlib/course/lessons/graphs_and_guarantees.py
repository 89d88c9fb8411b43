"""Checks for lesson 7."""

from collections.abc import Iterator
from functools import partial
from itertools import pairwise
from typing import Any

from knightlib.board import Board, Square
from knightlib.course.checks.calls import Call, Wrong, as_squares, as_walk, in_case, short
from knightlib.course.checks.cases import must_be_tour, unfinished_walks
from knightlib.course.checks.kinds import choice, predict_choice
from knightlib.course.checks.registry import exercise
from knightlib.scenes import Scene
from knightlib.support.translation import later, tr
from knightlib.walks import Walk

# The lesson draws this walk on 5×5, and asks for one repair of it.
STUCK = [(0, 0), (2, 1), (3, 3), (1, 2), (2, 4), (0, 3), (2, 2), (1, 0), (0, 2), (1, 4)]
# The lesson draws this graph, and asks for a search of it by hand.
LETTERS = {"A": "BC", "B": "ACD", "C": "AB", "D": "B"}


def _graph(board: Board) -> dict[Square, list[Square]]:
    return {square: list(board.neighbours(square)) for square in board.squares}


@exercise(
    "untangled-tour",
    later("read off a tour"),
    later("Trace the untangled picture with a finger, and touch every vertex once."),
    later("Start at a1. Go round one loop before you cross over to the other."),
)
def untangled_tour(answer: Any) -> str:
    must_be_tour(answer, Board(3, 4))
    return tr("A Hamiltonian path in the graph is a tour on the board.")


@exercise(
    "trace-search",
    later("search by hand"),
    later("From A, the search tries B before C. From B, it tries C before D."),
    later("A retreat removes one letter only. Write that shorter path down too, before you go on."),
)
def trace_search(answer: Any) -> str:
    is_text = isinstance(answer, list | tuple) and all(isinstance(path, str) for path in answer)
    if not is_text:
        why = tr(
            'Give a list of paths in quotes, such as ["A", "AB"], not {answer}.',
            answer=short(answer),
        )
        raise Wrong(why)
    given, trace = [path.upper().replace(" ", "") for path in answer], list(_trace("A"))
    if given[:1] != trace[:1]:
        raise Wrong(tr('The first path is the start alone: "A".'))
    for (before, after), found in zip(pairwise(trace), given[1:], strict=False):
        if found == after:
            continue
        where = tr(
            "It is right as far as {path}, but {found} is not next.",
            path=before,
            found=short(found),
        )
        if len(after) > len(before):
            why = tr(
                "At {path} it can go forward. "
                "Which is the first neighbour that it has not tried from there?",
                path=before,
            )
        else:
            why = tr(
                "At {path} there is no untried move, so it retreats by just one letter.",
                path=before,
            )
        raise Wrong(f"{where} {why}")
    if len(given) < len(trace):
        raise Wrong(tr("That is right so far. Go on until the path holds all four letters."))
    if len(given) > len(trace):
        raise Wrong(tr("The search stops at {path}, which visits every vertex.", path=trace[-1]))
    return tr("That is backtracking. Next, the program does the remembering for you.")


def _trace(path: str) -> Iterator[str]:
    """Each path of the search on LETTERS, until one holds them all."""
    yield path
    for letter in LETTERS[path[-1]]:
        if letter not in path:
            for longer in _trace(path + letter):
                yield longer
                if len(longer) == len(LETTERS):
                    return
            yield path


@exercise(
    "backtracking",
    later("program the search"),
    later("path and untried must always be equally long, so each gap changes both of them."),
    later("Forward: move = untried[-1].pop() takes a move out, so that it is never tried again."),
    later("Ask moves_to_try(graph, path) for the new list only after the move is in path."),
)
def backtracking(function: Any) -> str:
    # The last case allows fewer moves, to see that the search really asks which to try.
    for board, start, longest in (
        (Board(2, 3), (0, 0), 6),
        (Board(3), (1, 1), 9),
        (Board(3), (0, 0), 9),
        (Board(3, 4), (0, 0), 12),
        (Board(3, 4), (0, 3), 12),
        (Board(3, 4), (1, 1), 12),
        (Board(4), (1, 1), 4),
    ):

        def moves_to_try(graph: Any, path: Any, longest: int = longest) -> list[Square]:
            _must_end_on_a_square(path)
            moves = [square for square in graph[path[-1]] if square not in path]
            return moves if len(path) < longest else []

        graph = _graph(board)
        case = tr("The check searched the {board} board from {start}.", board=board, start=start)
        if longest < board.area:
            case += " " + tr(
                "Its moves_to_try offers no move after {longest} squares.", longest=longest
            )
        with in_case(case):
            call = Call(function, graph, start, moves_to_try)
            with call.blamed():
                _must_backtrack(call, board, start, partial(moves_to_try, graph))
    return tr("It tries every path once, and stops at a tour or when there is nothing left.")


def _must_end_on_a_square(path: Any) -> None:
    """Or the error would come from the check's own moves_to_try, and mean nothing to a student."""
    if not isinstance(path, list) or not path or not isinstance(path[-1], tuple):
        message = tr(
            "moves_to_try needs the whole path, a list of squares, but it got {found}. "
            "Give it graph and path, after you have appended one square to path.",
            found=short(path),
        )
        raise ValueError(message)


def _must_backtrack(call: Call, board: Board, start: Square, allowed: Any) -> None:
    if not isinstance(call.result, list) or not call.result:
        raise call.wrong(tr("It should return the history, which is a list of paths."))
    history = [as_squares(path) for path in call.result]
    if history[0] != [start]:
        raise call.wrong(tr("The history should begin with {path}.", path=[start]))
    tried: set[tuple[Square, ...]] = {(start,)}
    for before, after in pairwise(history):
        if len(before) in (0, board.area):
            why = tr("It should stop at a tour, or once it has retreated past the start.")
            raise call.wrong(why)
        untried = [move for move in allowed(before) if (*before, move) not in tried]
        if after not in ([[*before, move] for move in untried] or [before[:-1]]):
            change = tr(
                "From {before} it went to {after}.", before=short(before), after=short(after)
            )
            why = _why_not_next(before, after, untried, tried)
            raise Wrong(f"{change} {why}", Scene(board, before))
        tried.add(tuple(after))
    if 0 < len(history[-1]) < board.area:
        why = tr("It stopped here, before it had tried everything.")
        raise Wrong(why, Scene(board, history[-1]))


def _why_not_next(
    before: list[Square], after: list[Square], untried: list[Square], tried: set[tuple[Square, ...]]
) -> str:
    if after == before:
        return tr("The path did not change. Does each .pop() have its brackets?")
    if len(after) < len(before) - 1:
        return tr("A retreat goes back by just one square.")
    if len(after) < len(before) and untried:
        return tr(
            "It had yet to try {square}. A retreat must pop both lists, once each.",
            square=untried[0],
        )
    if tuple(after) in tried:
        return tr("It has tried that move before. Take each move out of its list with .pop().")
    return tr(
        "moves_to_try does not offer {square} there. "
        "Ask moves_to_try, and no other function, after you have appended the move to path.",
        square=after[-1],
    )


@exercise(
    "cut-off",
    later("cut-off squares"),
    later("Look at each square of the graph that is not in path."),
    later("It is cut off if all its neighbours are in path, and none of them is path[-1]."),
)
def cut_off(function: Any) -> str:
    for walk in unfinished_walks():
        board, behind = walk.board, set(walk.squares[:-1])
        graph = _graph(board)
        lost = {s for s in graph if s not in walk.squares and behind.issuperset(graph[s])}
        with in_case(tr("The check used the graph of the {board} board.", board=board)):
            call = Call(function, graph, list(walk), scene=Scene(board, walk.squares))
            if near := set(call.squares()) & set(walk.open_moves):
                why = tr(
                    "{square} is not cut off: the knight can jump to it now.", square=min(near)
                )
                raise call.wrong(why)
            if visited := set(call.squares()) & set(walk):
                why = tr(
                    "{square} is not cut off: it has been visited already.", square=min(visited)
                )
                raise call.wrong(why)
            call.must_list(lost)
    return tr("With one such square the path can never become a tour, however long it goes on.")


@exercise(
    "euler-repair",
    later("one repair by hand"),
    later("Which squares of the path are a knight's move from its last square? Pick an early one."),
    later("Keep the path up to and including that square. Then add the rest, backwards."),
)
def euler_repair(answer: Any) -> str:
    board = Board(5)
    stuck, walk = Walk(board, STUCK), as_walk(board, as_squares(answer, board))
    if set(walk) != set(stuck) or walk.squares[0] != stuck.squares[0]:
        why = tr("A repair keeps the start, and visits just the same squares.")
        raise Wrong(why, walk.scene())
    if not walk.open_moves:
        raise Wrong(tr("It is legal, but the knight is still stuck."), walk.scene())
    return tr("The same squares in another order, and the knight can move again.")


choice(
    "mirror-start",
    [
        later("Flip the mirror image's tour, and it starts on the first square."),
        later("A failed rule never shows that. What could you do with the tour that it did find?"),
        later("The failure tells us nothing, but the other tour does. What if you flipped it?"),
    ],
    right=1,
)
predict_choice(
    "rescue-prediction",
    later("prediction: where the rule failed"),
    [
        later("Yes."),
        later("A rule tries only one walk, so its failure says nothing of the others."),
    ],
    finding=later("There is a tour from (5, 4), and a search that can go back finds it."),
)
predict_choice(
    "order-saves-prediction",
    later("prediction: a search with no tour"),
    [
        later("An order means fewer paths only when there is a tour, where the search can stop."),
        later("Yes."),
        later("It tries the same paths, only in another order."),
    ],
    finding=later(
        "The number is the same: look at 4×4. With no tour to find, every path must be tried. "
        "Where there is a tour, a good order leads almost straight to it."
    ),
)
predict_choice(
    "closed-prediction",
    later("prediction: closed tours"),
    [
        later("6×6 has 18 squares of each colour, and that suits a loop."),
        later("One odd side does no harm: 5×6 has 15 squares of each colour."),
        later("Yes."),
    ],
    finding=later(
        "A loop alternates all the way round, so it needs as many light squares as dark. "
        "Allen Schwenk proved in 1991 that a rectangle has a closed tour unless both "
        "sides are odd, or its shorter side is 1, 2 or 4, or it is 3×4, 3×6 or 3×8."
    ),
)
