"""For each exercise: a right answer written unlike the solution, then typical wrong ones."""

import math
import random

import numpy as np
import pandas as pd

import knightlib as kl
from knightlib.board import JUMPS


def jump(a, b):
    return (a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2 == 5


def jumps(path):
    return all(map(jump, path, path[1:]))


def on_board(path, n):
    return all(0 <= row < n and 0 <= col < n for row, col in path)


def free(board, path):
    return sorted(set(board.neighbours(path[-1])) - set(path))


def walker(pick, limit=math.inf):
    def random_walk(board, start):
        path = [start]
        while free(board, path) and len(path) < limit:
            path.append(pick(free(board, path)))
        return path

    return random_walk


def straight_on(board, start):
    path = [start]
    while moves := free(board, path):
        (row, col), (old_row, old_col) = path[-1], path[-2:][0]
        again = (2 * row - old_row, 2 * col - old_col)
        path.append(again if again in moves else random.choice(moves))
    return path


def next_open(board, start):
    path = [start]
    while moves := free(board, path):
        pick = random.randrange(8)
        around = [(path[-1][0] + r, path[-1][1] + c) for r, c in JUMPS[pick:] + JUMPS[:pick]]
        path.append(next(square for square in around if square in moves))
    return path


def all_once(path, n):
    return len(set(path)) == len(path) == n * n


def three_apart(a, b):
    return abs(a[0] - b[0]) + abs(a[1] - b[1]) == 3


def overwrites(risks):
    risks[:] = [1 - risk for risk in risks]
    return 1 - math.prod(risks)


def attempts(quota, walk_length, first=1, beat=0, most=10**5):
    return next(count for count in range(first, most) if walk_length() >= quota + beat)


def least_patience(risk, area):
    return math.log(risk) / math.log(1 - 1 / area)


def table(board):
    counts = [len(board.neighbours(square)) for square in board.squares]
    return np.reshape(counts, (board.rows, board.cols))


def turns(square, n):
    (r, c), m = square, n - 1
    return {(r, c), (c, m - r), (m - r, m - c), (m - c, r)}


def unreachable(graph, path, used):
    return {s for s in graph if s not in path and set(graph[s]) <= set(used)}


def searcher(take=0, retreats=1, asks=True, stops=True):
    def backtrack(graph, start, moves_to_try):
        history = []

        def explore(path):
            history.append(path)
            moves = moves_to_try(graph, path) if asks else set(graph[path[-1]]) - set(path)
            for move in list(moves)[take:]:
                if explore([*path, move]) and stops:
                    return True
                history.extend([path] * retreats)
            return len(path) == len(graph)

        return history if explore([start]) else [*history, []]

    return backtrack


def choices(board, path, first=1):
    return math.prod(len(free(board, path[:i])) for i in range(first, len(path)))


TOUR_3X4 = list(kl.walk((3, 4), rule=kl.rules.warnsdorff))
FROM_LEFT = list(kl.walk(5, (2, 0), rule=kl.rules.warnsdorff))
STUCK = ["a5", "b3", "d2", "c4", "e3", "d5", "c3", "a4", "c5", "e4"]
TRACE = ["A", "AB", "ABC", "AB", "ABD", "AB", "A", "AC", "ACB", "ACBD"]


def dice(extra=0, resets=True, sides=lambda board: (board.rows, board.cols)):
    def roll(board, start, patience):
        path, misses = [start], 0
        while misses < patience + extra:
            square = tuple(map(random.randrange, sides(board)))
            if square in board and jump(path[-1], square) and square not in path:
                path, misses = [*path, square], 0 if resets else misses
            else:
                misses += 1
        return path

    return roll


def size_table(error=lambda lengths: pd.Series(lengths).sem(), headings=("size", "mean", "error")):
    def table(sizes, lengths_on):
        runs = {size: lengths_on(size) for size in sizes}
        return pd.DataFrame(
            [(n, np.mean(run), error(run)) for n, run in runs.items()], columns=headings
        )

    return table


def tosser():
    return np.random.default_rng(random.getrandbits(32))


ANSWERS = {
    "knight-moves": [
        {(6, 3), (5, 2), (5, 0)},
        [(5, 0), (5, 2)],
        [(0, 5), (2, 5), (3, 6)],
        [(5, 0), (5, 2), (6, 3), (6, -1)],
        ["a3", "c3", "d2"],
    ],
    "legal-move": [
        jump,
        lambda a, b: abs(a[0] - b[0]) + abs(a[1] - b[1]) == 3,
        lambda a, b: abs(a[0] - b[0]) == 2 and abs(a[1] - b[1]) == 1,
        lambda a, b: (b[0] - a[0]) * (b[1] - a[1]) == 2,
        lambda a, b: b in kl.Board(8).neighbours(a),
        lambda a, b: str(jump(a, b)),
        lambda a, b: print(jump(a, b)),
    ],
    "tour-checker": [
        lambda path, n: sorted(path) == list(kl.Board(n).squares) and jumps(path),
        lambda path, n: len(path) == n * n and on_board(path, n) and jumps(path),
        lambda path, n: len(set(path)) == n * n and on_board(path, n) and jumps(path),
        lambda path, n: len(set(path)) == len(path) == n * n and jumps(path),
        lambda path, n: sorted(path) == list(kl.Board(n).squares) and jumps(path[:-1]),
        lambda path, n: sorted(path) == list(kl.Board(n).squares) and jumps(path[1:]),
        lambda path, n: sorted(path) == list(kl.Board(n).squares) and jumps(path + path[:1]),
        lambda p, n: all_once(p, n) and on_board(p, n) and all(map(three_apart, p, p[1:])),
        lambda p, n: all_once(p, n) and on_board(p[1:], n) and jumps(p),
        lambda p, n: all_once(p, n) and on_board(p[:-1], n) and jumps(p),
        lambda p, n: all_once(p, n) and on_board(p, n) and all(map(jump, p[::2], p[1::2])),
    ],
    "random-walk": [
        walker(lambda moves: moves[np.random.randint(len(moves))]),
        walker(lambda moves: moves[0]),
        walker(lambda moves: random.choice(moves[:-1] or moves)),
        walker(random.choice, limit=10),
        walker(lambda moves: random.choice(moves + moves[:1])),
        straight_on,
        next_open,
        lambda board, start: walker(random.choice)(board, (0, 0)),
        lambda board, start: walker(random.choice)(board, start)[1:],
    ],
    "mean-and-share": [
        lambda lengths, quota: [sum(lengths) / len(lengths), 1 - np.mean(np.less(lengths, quota))],
        lambda lengths, quota: (np.mean(lengths), np.mean(np.greater(lengths, quota))),
        lambda lengths, quota: (np.mean(lengths), np.sum(np.array(lengths) >= quota)),
        lambda lengths, quota: (np.median(lengths), np.mean(np.array(lengths) >= quota)),
        lambda lengths, quota: (np.mean(np.array(lengths) >= quota), np.mean(lengths)),
    ],
    "own-score": [
        lambda board, path, square: len(board.neighbours(square)),
        lambda board, path, square: board.neighbours(square),
        lambda board, path, square: square,
        lambda board, path, square: len(path),
        lambda board, path, square: len(kl.Board(8).neighbours(square)),
    ],
    "map-symmetry": [
        lambda t: [np.count_nonzero(t - other) for other in (t[::-1], t[:, ::-1], t[::-1].T)],
        lambda t: [np.sum(t == other) for other in (t[::-1], t[:, ::-1], t[::-1].T)],
        lambda t: [np.sum(t != other) for other in (t[:, ::-1], t[::-1], t[::-1].T)],
        lambda t: [np.sum(t != other) for other in (t[::-1], t[:, ::-1], t.T)],
        lambda t: [t != other for other in (t[::-1], t[:, ::-1], t[::-1].T)],
    ],
    "trace-search": [
        [path.lower() for path in TRACE],
        TRACE[:-1],
        TRACE[1:],
        [*TRACE, "ACB"],
        ["A", "AB", "ABC", "ABD"],
        ["A", "AC", "ACB", "ACBD"],
    ],
    "quota-loop": [
        attempts,
        lambda q, w: attempts(q, w, first=0),
        lambda q, w: attempts(q, w, beat=1),
        lambda q, w: next((count for count in range(1, 6) if w() >= q), 5),
        lambda q, w: next((count for count in range(1, 1001) if w() >= q), 1000),
    ],
    "dice-walk": [
        dice(),
        dice(extra=1),
        dice(resets=False),
        dice(sides=lambda board: (8, 8)),
        dice(sides=lambda board: (board.rows + 1, board.cols + 1)),
        dice(sides=lambda board: (board.rows, board.rows)),
        lambda board, start, patience: walker(random.choice)(board, start),
    ],
    "size-table": [
        size_table(),
        size_table(np.std),
        size_table(lambda lengths: np.std(lengths) / len(lengths)),
        size_table(headings=["size", "average", "error"]),
    ],
    "one-trial": [
        lambda steps: abs(2 * sum(random.random() < 0.5 for _ in range(steps)) - steps),
        lambda steps: sum(random.choices([-1, 1], k=steps)),
        lambda steps: abs(sum(random.choices([-1, 0, 1], k=steps))),
        lambda steps: abs(steps * random.choice([-1, 1])),
        lambda steps: abs(sum(random.choices([-1, 1, 1], k=steps))),
    ],
    "array-trials": [
        lambda steps, trials: abs(2 * tosser().binomial(steps, 0.5, trials) - steps),
        lambda steps, trials: abs(tosser().choice([-1, 1], (trials, steps)).sum(axis=0)),
        lambda steps, trials: [abs(tosser().choice([-1, 1], steps).sum()) for _ in range(trials)],
    ],
    "gave-up": [
        lambda board, path: len(free(board, path)) > 0,
        lambda board, path: len(path) < board.area,
        lambda board, path: not free(board, path),
    ],
    "all-miss": [
        lambda k, area, patience: math.prod([(area - k) / area] * patience),
        lambda k, area, patience: (k / area) ** patience,
        lambda k, area, patience: (1 - k / 64) ** patience,
        lambda k, area, patience: (1 - 1 / area) ** patience,
    ],
    "whole-walk": [lambda risks: 1 - np.prod(1 - np.array(risks)), sum, math.prod, max, overwrites],
    "patience-needed": [
        lambda risk, area: math.ceil(least_patience(risk, area)),
        lambda risk, area: int(least_patience(risk, area)),
        least_patience,
    ],
    "onward-count": [
        lambda board, path, square: len(free(board, [*path, square])),
        lambda board, path, square: len(board.neighbours(square)),
        lambda board, path, square: len(free(board, path)),
    ],
    "tie-break": [kl.rules.random_ties, kl.rules.warnsdorff, lambda p: p.moves[-1]],
    "bug-hunt": [
        lambda n: table(kl.Board(n)),
        lambda n: [[0] * n] * n,
        lambda n: table(kl.Board(8)),
    ],
    "start-pattern": [
        lambda n, row, col: n > 4 and n * (row - col) % 2 == 0,
        lambda n, row, col: n > 4,
        lambda n, row, col: n in (6, 8) or (n in (5, 7, 9) and (row + col) % 2 == 0),
        lambda n, row, col: kl.walk(n, (row, col), rule=kl.rules.warnsdorff).is_tour,
        lambda n, row, col: n > 4 and (row + col) % 2 == 0,
        lambda n, row, col: n * (row + col) % 2 == 0,
    ],
    "colour-count": [
        lambda rows, cols: [math.ceil(rows * cols / 2), math.floor(rows * cols / 2)],
        lambda rows, cols: (rows * cols / 2, rows * cols / 2),
        lambda rows, cols: (rows * cols // 2, (rows * cols + 1) // 2),
        lambda rows, cols: rows * cols,
    ],
    "failed-or-impossible": [
        ("Unknown", "impossible ", "EXISTS", "unknown", "unknown"),
        ["impossible", "impossible", "exists", "unknown", "unknown"],
        ["unknown", "impossible", "exists", "unknown", "exists"],
        ["unknown"],
    ],
    "quarter-turn": [
        lambda s, n: (s[1], range(n)[-1 - s[0]]),
        lambda s, n: [s[1], n - s[0] - 1],
        lambda s, n: (n - 1 - s[1], s[0]),
        lambda s, n: (s[1], n - s[0]),
        lambda s, n: s[::-1],
    ],
    "symmetric-squares": [
        lambda s, n: list(turns(s, n) | turns(s[::-1], n)),
        turns,
        lambda s, n: [*turns(s, n), *turns(s[::-1], n)],
    ],
    "repair": [
        lambda: [(4 - c, r) for r, c in FROM_LEFT],
        lambda: FROM_LEFT,
        lambda: kl.walk(5, (4, 2), rule=kl.rules.random_ties, seed=2),
        lambda: kl.walk(5, (4, 2), rule=kl.rules.warnsdorff),
    ],
    "untangled-tour": [TOUR_3X4, TOUR_3X4[:-1], ["a1", "b1"], ["z9"], []],
    "backtracking": [
        searcher(),
        searcher(take=1),
        searcher(retreats=0),
        searcher(asks=False),
        searcher(stops=False),
    ],
    "cut-off": [
        lambda graph, path: unreachable(graph, path, path[:-1]),
        lambda graph, path: unreachable(graph, path, path),
        lambda graph, path: [],
    ],
    "euler-repair": [
        STUCK[:7] + STUCK[:6:-1],
        STUCK,
        STUCK[::-1],
        STUCK[:-1],
        STUCK[:2] + STUCK[:1:-1],
    ],
    "count-by-symmetry": [
        lambda n, tours_from: sum(tours_from(g[-1]) * len(g) for g in kl.start_classes(n)),
        lambda n, tours_from: sum(map(tours_from, kl.Board(n).squares)),
        lambda n, tours_from: sum(8 * tours_from(g[0]) for g in kl.start_classes(n)),
    ],
    "walk-chance": [
        lambda board, path: 1 / choices(board, path),
        choices,
        lambda board, path: 1 / choices(board, path, first=2),
    ],
    "standard-error": [
        lambda values: np.sqrt(np.var(values, ddof=1) / len(values)),
        lambda values: np.std(values, ddof=1),
        lambda values: np.std(values, ddof=1) / len(values),
    ],
}
