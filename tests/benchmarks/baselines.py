"""The obvious ways of doing each job, to measure the package against."""

import random

import knightlib as kl


def neighbour_lists(n):
    board = kl.Board(n)
    return [[r * n + c for r, c in board.neighbours(square)] for square in board.squares]


def random_walks(n, walks):
    neighbours, lengths = neighbour_lists(n), []
    for _ in range(walks):
        here, visited = 0, {0}
        while moves := [other for other in neighbours[here] if other not in visited]:
            here = random.choice(moves)
            visited.add(here)
        lengths.append(len(visited))
    return lengths


def backtrack(n, spare_steps=500_000):
    """Backtracking from a corner in Warnsdorff's order. Returns None if it runs out of steps."""
    neighbours, path, visited = neighbour_lists(n), [0], {0}

    def fewest_first(here):
        moves = [other for other in neighbours[here] if other not in visited]
        return iter(sorted(moves, key=lambda m: sum(s not in visited for s in neighbours[m])))

    untried = [fewest_first(0)]
    for _ in range(n * n + spare_steps):
        if len(path) == n * n:
            return path
        move = next(untried[-1], None)
        if move is None:
            visited.remove(path.pop())
            untried.pop()
        else:
            path.append(move)
            visited.add(move)
            untried.append(fewest_first(move))
    return None


def count_corner_tours(n):
    neighbours = neighbour_lists(n)

    def count(here, visited):
        if len(visited) == n * n:
            return 1
        return sum(
            count(move, visited | {move}) for move in neighbours[here] if move not in visited
        )

    return count(0, {0})


INTERACT = """
from ipywidgets import IntSlider, interact
from matplotlib import pyplot
import numpy as np

made = {{}}

@interact(step=IntSlider({n} * {n} // 2, 1, {n} * {n}, description="Step"),
          size=IntSlider({n}, 1, 30, description="Board size"),
          row=IntSlider(2, 0, 3, description="Start row"))
def draw(step, size, row):
    if (size, row) not in made:
        made.clear()
        made[size, row] = np.array(kl.walk(size, (row, 0), rule=kl.rules.warnsdorff).squares)
    pyplot.imshow(np.indices((size, size)).sum(axis=0) % 2)
    pyplot.plot(*made[size, row][:step].T[::-1])
    pyplot.show()
"""


INTERACT_HISTOGRAM = """
from ipywidgets import IntSlider, interact
from matplotlib import pyplot

@interact(size=IntSlider(8, 1, 30, description="Board size"))
def draw(size):
    counts = kl.squares_reached(size, walks=1000, seed=1).counts
    pyplot.bar(counts.index, counts)
    pyplot.show()
"""
