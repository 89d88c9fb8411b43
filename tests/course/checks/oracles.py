"""A second opinion on each exercise, from far more cases than a check can afford.

A mutant that passes a check must pass here too. None of this uses the checks' own code.
"""

import math
import random
from collections import Counter
from functools import cache
from itertools import product

import numpy as np
import pytest

import knightlib as kl
from tests.course.checks import drawings
from tests.course.checks.answers import ANSWERS, STUCK, TRACE, free, jump, jumps, on_board, searcher

SHAPES = [(3, 3), (3, 4), (4, 4), (5, 5), (4, 7), (7, 6), (8, 8), (11, 11)]


@cache
def stages():
    walks = [
        kl.walk(shape, (seed % 3, seed // 3), seed=seed) for shape in SHAPES for seed in range(9)
    ]
    return [(w.board, list(w[:length])) for w in walks for length in range(1, len(w) + 1)]


@cache
def graph_of(board):
    return {square: list(board.neighbours(square)) for square in board.squares}


@cache
def near_tours():
    """Tours, and each of them cut, turned, shifted or given a wrong square in every way."""
    found = [([(0, 0)], 1)]
    for n, seed in product((5, 6), range(3)):
        tour = list(kl.walk(n, (2 * seed, 2), rule=kl.rules.random_ties, seed=seed))
        for i in range(len(tour) + 1):
            head, tail = tour[:i], tour[i:]
            paths = [
                head,
                tail,
                tail + head,
                head + tail[::-1],
                head[::-1] + tail,
                tour + head[-2:-1],
            ]
            for wrong in product(range(-2, n + 2), repeat=2):
                paths += [path] if jumps(path := [*head, wrong, *tail[1:]]) else []
            found += [(path, size) for path in paths for size in (n - 1, n, n + 1) if path]
    return found


def squares_of_boards(sizes):
    return [(square, n) for n in sizes for square in kl.Board(n).squares]


def lists_of(make):
    rng = random.Random(1)
    return [[make(rng) for _ in range(length)] for length in range(2, 40)]


def agrees(exercise, cases):
    """Whether an answer matches the one in answers.py, which is written in another way."""

    def same(a, b):
        if isinstance(b, set) or exercise == "symmetric-squares":
            return sorted(a) == sorted(b)
        return np.shape(a) == np.shape(b) and np.allclose(a, b, rtol=1e-6, atol=0)

    return lambda answer: all(same(answer(*c), ANSWERS[exercise][0](*c)) for c in cases())


def walks_fairly(answer):
    board, exact = kl.Board(3, 5), kl.exact_distribution((3, 5), (0, 1))
    random.seed(1)
    walks = [kl.Walk(board, answer(board, (0, 1))) for _ in range(4000)]
    lengths = Counter(len(walk) for walk in walks if walk[0] == (0, 1) and not walk.open_moves)
    return all(abs(lengths[length] / 4000 - chance) < 0.03 for length, chance in exact.items())


def rolls_fairly(answer):
    random.seed(1)
    walks = [kl.Walk((3, 5), answer(kl.Board(3, 5), (0, 1), 12)) for _ in range(4000)]
    true = kl.squares_reached((3, 5), (0, 1), walks=10**5, patience=12, seed=1).mean
    return {walk[0] for walk in walks} == {(0, 1)} and abs(
        np.mean(list(map(len, walks))) - true
    ) < 0.15


def tabulates_sizes(answer):
    table = answer([3, 9], lambda size: [size, 3 * size] * 200)
    return np.allclose(table[["size", "mean", "error"]], [[3, 6, 0.15], [9, 18, 0.45]], rtol=0.01)


def are_distances(distances):
    """After 12 steps."""
    return set(distances) <= set(range(0, 13, 2)) and abs(np.mean(np.square(distances)) - 12) < 1.5


def counts_attempts(answer):
    return all(
        answer(quota, iter([*lengths, 64]).__next__)
        == 1 + [length >= quota for length in [*lengths, 64]].index(True)
        for lengths in lists_of(lambda rng: rng.randint(1, 63))
        for quota in range(1, 65)
    )


def breaks_ties(rule):
    choices = []

    def watched(position):
        move, first = rule(position), kl.rules.warnsdorff(position)
        choices.append((position.onward(move) == position.onward(first), move != first))
        return move

    for shape in SHAPES[:-1]:
        kl.start_map(shape, rule=watched)
    return all(tied for tied, _ in choices) and any(own for _, own in choices)


def is_tour_from(path, n, start):
    return path[0] == start and len(set(path)) == n * n and on_board(path, n) and jumps(path)


def is_repair(path):
    stuck = list(kl.Walk(5, STUCK))
    same_squares = path[0] == stuck[0] and sorted(path) == sorted(stuck)
    return same_squares and jumps(path) and free(kl.Board(5), path)


def searches_everything(answer):
    """With no tour to find, every walk and every stage of it must come up."""

    def moves(graph, path):
        return [square for square in graph[path[-1]] if square not in path]

    def stages_seen(search, board, start):
        return Counter(map(tuple, search(graph_of(board), start, moves)))

    for board, start in product([kl.Board(3, 5)], [(0, 1), (1, 2), (2, 4)]):
        if stages_seen(answer, board, start) != stages_seen(searcher(), board, start):
            return False
    return kl.Walk((3, 4), answer(graph_of(kl.Board(3, 4)), (1, 0), moves)[-1]).is_tour


CASES = {
    "legal-move": lambda: product(kl.Board(12).squares, repeat=2),
    "tour-checker": near_tours,
    "gave-up": stages,
    "walk-chance": stages,
    "mean-and-share": lambda: product(lists_of(lambda rng: rng.randint(1, 64)), range(1, 66)),
    "map-symmetry": lambda: zip(np.random.default_rng(1).integers(3, size=(50, 5, 5))),
    "all-miss": lambda: product(range(1, 9), (9, 64, 400), (1, 2, 3, 50, 200)),
    "whole-walk": lambda: zip(lists_of(lambda rng: rng.random() ** 9)),
    "patience-needed": lambda: product((0.99, 0.7, 0.3, 0.015, 1e-6), (4, 9, 25, 64, 100)),
    "onward-count": lambda: [(*stage, move) for stage in stages() for move in free(*stage)],
    "bug-hunt": lambda: zip(range(1, 13)),
    "start-pattern": lambda: [(n, *square) for square, n in squares_of_boards(range(4, 40))],
    "colour-count": lambda: product(range(1, 20), repeat=2),
    "quarter-turn": lambda: squares_of_boards(range(1, 13)),
    "symmetric-squares": lambda: squares_of_boards(range(1, 13)),
    "cut-off": lambda: [(graph_of(board), path) for board, path in stages()],
    "count-by-symmetry": lambda: [
        (n, lambda s, n=n: 1 + round(math.dist(s, [(n - 1) / 2] * 2) ** 2)) for n in range(1, 12)
    ],
}
ORACLES = {exercise: agrees(exercise, cases) for exercise, cases in CASES.items()} | {
    "knight-moves": lambda answer: (
        set(answer) == {square for square in kl.Board(8).squares if jump(square, (7, 1))}
    ),
    "random-walk": walks_fairly,
    "standard-error": lambda answer: all(
        answer(values) ** 2 * (len(values) - 0.5)
        == pytest.approx(np.var(values), rel=0.6 / len(values))
        for values in lists_of(lambda rng: rng.expovariate(1))[3:]
    ),
    "dice-walk": rolls_fairly,
    "size-table": tabulates_sizes,
    "one-trial": lambda answer: are_distances([answer(12) for _ in range(4000)]),
    "array-trials": lambda answer: are_distances(answer(12, 4000)),
    "quota-loop": counts_attempts,
    "own-score": lambda score: (
        len({float(score(b, p, m)) for b, p in stages() for m in free(b, p)}) > 1
    ),
    "trace-search": lambda answer: answer == TRACE,
    "own-histogram": drawings.counts_its_walks,
    "patience-table": drawings.tabulates_patience,
    "own-sliders": drawings.follows_its_sliders,
    "own-map": drawings.maps_every_start,
    "running-mean": drawings.plots_each_mean,
    "tie-break": breaks_ties,
    "failed-or-impossible": lambda answer: [word[0] for word in answer] == list("uieuu"),
    "repair": lambda answer: is_tour_from(answer(), 5, (4, 2)),
    "untangled-tour": lambda answer: kl.Walk((3, 4), answer).is_tour,
    "backtracking": searches_everything,
    "euler-repair": is_repair,
}


def is_right(exercise, answer):
    try:
        return bool(ORACLES[exercise](answer))
    except (ArithmeticError, LookupError, NameError, StopIteration, TypeError, ValueError):
        return False
