"""Run a rule from every start, on many boards, and compare rules."""

import random
import warnings
from collections.abc import Iterable, Mapping
from numbers import Integral
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from knightlib.board import Board, BoardLike, OrderLike, Square, SquareLike, as_board, as_order
from knightlib.experiments.obstacles import why_no_tour
from knightlib.experiments.uncertainty import binomial_interval
from knightlib.position import Rule, as_rule, endless_proof, follow, rule_name
from knightlib.rules import warnsdorff
from knightlib.scenes import FOUND, IMPOSSIBLE, NOT_FOUND, Scene
from knightlib.support.arguments import Seed, seed_number, whole_number
from knightlib.support.progress import progress
from knightlib.support.translation import tr

if TYPE_CHECKING:
    import pandas as pd

MAX_SWEPT_AREA = 10_000  # the work grows with the square of the area


def start_map(
    board: BoardLike = 8,
    *,
    rule: Rule = warnsdorff,
    order: OrderLike = "clockwise",
    seed: Seed = None,
) -> NDArray[np.int64]:
    """The squares reached from every start, as an array [row, col].

    Each entry is the length of `walk` with the same arguments, so any of them can be replayed.

    >>> start_map(3).tolist()
    [[8, 8, 8], [8, 1, 8], [8, 8, 8]]
    """
    board, rule, order, seed = as_board(board), as_rule(rule), as_order(order), seed_number(seed)
    starts, rule = _every_start(board), endless_proof(rule)
    lengths = []
    with progress(len(starts), tr("starts")) as advance:
        for start in starts:
            lengths.append(len(list(follow(rule, board, start, order, random.Random(seed)))))
            advance(1)
    return np.array(lengths, dtype=np.int64).reshape(board.rows, board.cols)


def starts_scene(reached: NDArray[np.int64], reasons: bool) -> Scene:
    """Each start marked by whether the rule found a tour, and if asked whether one exists."""
    board = Board(*reached.shape)
    marks = {}
    for square in board.squares:
        if reached[square] == board.area:
            marks[square] = FOUND
        elif reached[square]:  # 0 is a start that a widget has yet to try
            marks[square] = IMPOSSIBLE if reasons and why_no_tour(board, square) else NOT_FOUND
    count = list(marks.values()).count
    if reasons:
        status = tr(
            "✓ tour found: {found}\n✗ rule failed, though a tour exists: {failed}\n"
            "∅ impossible: {impossible}",
            found=count(FOUND),
            failed=count(NOT_FOUND),
            impossible=count(IMPOSSIBLE),
        )
    else:
        status = tr(
            "{board}   ✓ found: {found}   ✗ not found: {failed}",
            board=board,
            found=count(FOUND),
            failed=count(NOT_FOUND),
        )
    if len(marks) < board.area:
        status += "\n" + tr(
            "Not finished: {done} of {area} starts so far.", done=len(marks), area=board.area
        )
    return Scene(board, status=status, marks=marks)


def success_rates(
    boards: Iterable[BoardLike] | int,
    start: SquareLike | None = None,
    *,
    rule: Rule = warnsdorff,
    order: OrderLike = "clockwise",
    repeats: int = 1,
    seed: Seed = None,
) -> "pd.DataFrame":
    """How often a rule completes a tour: a row per board, with a 95% interval (low, high).

    It walks `repeats` times from `start`, or from every start where a tour is possible. The
    interval describes chance, so it closes up for a rule that never draws a random number.

    >>> int(success_rates([8]).loc[8, "tours"])
    63
    """
    import pandas as pd

    rule, order, seed = endless_proof(as_rule(rule)), as_order(order), seed_number(seed)
    repeats = whole_number(repeats, "repeats")
    if doubt := _doubt(boards):
        raise ValueError(doubt)
    plan = {board: _starts(board, start) for board in _as_boards(boards)}
    rng, rows = random.Random(seed), {}
    with progress(sum(map(len, plan.values())) * repeats, tr("walks")) as advance:
        for board, starts in plan.items():
            tours, walks, rng_before = 0, len(starts) * repeats, rng.getstate()
            for square in starts:
                for _ in range(repeats):
                    tours += len(list(follow(rule, board, square, order, rng))) == board.area
                    advance(1)
            rate = tours / walks if walks else np.nan
            by_chance = rng.getstate() != rng_before
            low, high = binomial_interval(tours, walks) if by_chance else (rate, rate)
            label = board.rows if board.rows == board.cols else str(board)
            rows[label] = (tours, walks, rate, low, high)
    columns = ["tours", "walks", "rate", "low", "high"]
    table = pd.DataFrame(rows.values(), index=pd.Index(rows, name="size"), columns=columns)
    table.attrs["seed"] = seed
    return table


def leaderboard(
    rules: Iterable[Rule] | Mapping[str, Rule],
    sizes: Iterable[BoardLike] = range(5, 13),
    *,
    order: OrderLike = "clockwise",
    seed: Seed = 0,
) -> "pd.DataFrame":
    """Race rules from every start that has a tour. Each cell counts failures: fewest wins."""
    import pandas as pd

    if doubt := _doubt(sizes):
        warnings.warn(doubt + " " + tr("They were taken for two."), stacklevel=2)
    boards, seed = _as_boards(sizes), seed_number(seed)
    failures = {}
    for name, rule in named_rules(rules).items():
        table = success_rates(boards, rule=rule, order=order, seed=seed)
        failures[name] = table["walks"] - table["tours"]
    ranking = pd.DataFrame(failures).T.rename_axis(columns="failures on size")
    ranking["total"] = ranking.sum(axis=1)
    return ranking.sort_values("total", kind="stable")


def named_rules(rules: Iterable[Rule] | Mapping[str, Rule]) -> dict[str, Rule]:
    """Give each rule a name of its own."""
    if isinstance(rules, Mapping):
        return {str(name): as_rule(rule) for name, rule in rules.items()}
    if callable(rules) or isinstance(rules, str):
        raise TypeError(tr("rules must be a list of functions, such as [kl.rules.at_random]."))
    named: dict[str, Rule] = {}
    for rule in dict.fromkeys(map(as_rule, rules)):
        name = rule_name(rule)
        named[f"{name} ({len(named) + 1})" if name in named else name] = rule
    return named


def _doubt(boards: object) -> str:
    """Everywhere else, a pair of numbers is one board."""
    match boards:
        case tuple([Integral() as a, Integral() as b]):
            return tr(
                "Write [({rows}, {cols})] for one {rows}×{cols} board, "
                "or [{rows}, {cols}] for two square boards.",
                rows=a,
                cols=b,
            )
    return ""


def _as_boards(boards: Iterable[BoardLike] | int) -> list[Board]:
    return [as_board(board) for board in (boards if isinstance(boards, Iterable) else [boards])]


def _starts(board: Board, start: SquareLike | None) -> list[Square]:
    if start is not None:
        return [board.square(start)]
    return [square for square in _every_start(board) if not why_no_tour(board, square)]


def _every_start(board: Board) -> tuple[Square, ...]:
    if board.area > MAX_SWEPT_AREA:
        raise ValueError(
            tr(
                "A walk from every start of {board} would take too long. The limit is "
                "{most:,} squares (100×100); on larger boards, pick one start.",
                board=board,
                most=MAX_SWEPT_AREA,
            )
        )
    return board.squares
