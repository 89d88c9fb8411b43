"""The knight's graph: a dot for each square and a line for each jump."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection

from knightlib.board import BoardLike, as_board, landings
from knightlib.experiments.fast_walks.engines import Array
from knightlib.plots.figures import BLUE, INK, axes, describe
from knightlib.support.arguments import check_flags
from knightlib.support.translation import tr, tr_plural


def graph(board: BoardLike = 8, *, untangle: bool = False, ax: Axes | None = None) -> Axes:
    """Draw the graph with each dot on its square, or untangled so that few lines cross."""
    check_flags(untangle=untangle)
    board = as_board(board)
    if board.area > (limit := 64 if untangle else 900):
        raise ValueError(
            tr(
                "The graph of {board} is too large to draw: the limit is {limit} squares.",
                board=board,
                limit=limit,
            )
        )
    squares = board.squares
    number = {square: place for place, square in enumerate(squares)}
    jumps = [(number[a], number[b]) for a in squares for b in landings(board, a) if a < b]
    points = np.array([(col, -row) for row, col in squares], dtype=float)
    if untangle:
        points = _untangled(len(squares), jumps)

    ax = ax or axes(size=(4.2, 4.2))
    ax.add_collection(LineCollection([points[[a, b]] for a, b in jumps], color=BLUE, linewidth=1))
    named = board.area <= 64
    size = 20 if not named else 420 if board.area <= 25 else 230
    colours = ["#f6f1e7" if board.is_light(square) else "#c9b998" for square in squares]
    ax.scatter(points[:, 0], points[:, 1], size, colours, edgecolors=INK, zorder=2, clip_on=False)
    for square, (x, y) in zip(squares, points, strict=True) if named else ():
        ax.text(x, y, board.name(square), ha="center", va="center", fontsize=size**0.5 / 2.1)
    ax.set(aspect="equal", xmargin=0.1, ymargin=0.1)
    ax.set_axis_off()
    name = tr("{board}, untangled", board=board) if untangle else board
    vertices = tr_plural("{count} vertex", "{count} vertices", len(squares))
    edges = tr_plural("{count} edge", "{count} edges", len(jumps))
    title = f"{name}: {vertices}, {edges}"
    ax.set_title(title, fontsize=10.5)
    describe(ax, tr("The knight's graph of {title}.", title=title))
    return ax


def _untangled(count: int, jumps: list[tuple[int, int]]) -> Array:
    """Place the dots so that distances on paper are close to distances in jumps."""
    apart = np.where(np.eye(count), 0, np.inf)
    for a, b in jumps:
        apart[a, b] = apart[b, a] = 1
    for via in range(count):
        apart = np.minimum(apart, apart[:, [via]] + apart[[via]])
    apart[np.isinf(apart)] = 1.4  # dots that no jumps join
    weight = np.divide(1, apart**3, where=apart > 0, out=np.full_like(apart, 1e-9))

    # Points are complex numbers. Each moves to the mean of where the others would like it.
    layouts = np.random.default_rng(0).normal(size=(12, count, 2)) @ [1, 1j]
    for _ in range(200):
        gaps = layouts[:, :, None] - layouts[:, None, :]
        wishes = layouts[:, None, :] + apart * gaps / np.maximum(abs(gaps), 1e-9)
        layouts = (layouts + (weight * wishes).sum(axis=2) / weight.sum(axis=1)) / 2
    best = layouts[(weight * (abs(gaps) - apart) ** 2).sum(axis=(1, 2)).argmin()]
    best -= best.mean()
    best *= np.exp(-0.5j * np.angle((best**2).sum()))  # turn it to lie on its long side
    return np.column_stack([best.real, best.imag])
