"""How much work plain backtracking is, with and without its two improvements."""

from typing import NamedTuple

from knightlib.board import BoardLike, Square, SquareLike, as_board, landings
from knightlib.support.arguments import check_flags, whole_number


class Cost(NamedTuple):
    tried: int
    outcome: str  # "tour", "no tour", or "stopped" if the budget ran out


def search_cost(
    board: BoardLike = 5,
    start: SquareLike = (0, 0),
    *,
    ordered: bool = False,
    pruned: bool = False,
    budget: int = 10_000,
) -> Cost:
    """How many paths backtracking tries, up to `budget`, and how it ends.

    `ordered` tries the lowest onward count first. `pruned` retreats once a square is cut off.

    >>> search_cost((3, 4), (1, 1)), search_cost((3, 4), (1, 1), pruned=True)
    (Cost(tried=67, outcome='no tour'), Cost(tried=43, outcome='no tour'))
    """
    check_flags(ordered=ordered, pruned=pruned)
    board, budget = as_board(board), whole_number(budget, "budget", most=10**6)
    graph = {square: landings(board, square) for square in board.squares}
    path, unvisited = [board.square(start)], set(graph) - {board.square(start)}

    def onward(square: Square) -> int:
        return len(unvisited.intersection(graph[square]))

    def moves_to_try() -> list[Square]:
        moves = [square for square in graph[path[-1]] if square in unvisited]
        at_risk = unvisited.intersection(graph[path[-2]] if path[1:] else graph)
        if pruned and any(not onward(square) and square not in moves for square in at_risk):
            return []
        return sorted(moves, key=onward) if ordered else moves

    untried, tried = [moves_to_try()], 1
    while path and unvisited:
        if not untried[-1]:
            unvisited.add(path.pop())
            untried.pop()
        elif tried == budget:
            return Cost(tried, "stopped")
        else:
            path.append(untried[-1].pop(0))
            unvisited.remove(path[-1])
            untried.append(moves_to_try())
            tried += 1
    return Cost(tried, "tour" if path else "no tour")
