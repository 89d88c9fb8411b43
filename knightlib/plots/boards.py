"""Pictures of a board: a walk, labels, a number on each square, a map of starts."""

from collections.abc import Iterable, Mapping

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from knightlib.board import Board, BoardLike, OrderLike, SquareLike, as_board
from knightlib.experiments.sweeps import start_map, starts_scene
from knightlib.plots.drawing import board_size, draw_frame, draw_scene
from knightlib.plots.figures import INK, DescribedFigure, axes, describe, loose_figure
from knightlib.position import Rule
from knightlib.rules import warnsdorff
from knightlib.scenes import Mark, Scene, scene_of, walk_scene
from knightlib.support.arguments import Seed
from knightlib.walks import IllegalWalk, Walk


def walk(walk: Walk | IllegalWalk, *, ax: Axes | None = None) -> Axes:
    """Draw a walk, or an illegal one with its fault marked."""
    return _draw(scene_of(walk), ax)


def board(
    board: BoardLike = 8,
    *,
    knight: SquareLike | None = None,
    labels: Mapping[SquareLike, object] | None = None,
    outline: Iterable[SquareLike] = (),
    title: str = "",
    ax: Axes | None = None,
) -> Axes:
    """Draw a board, with a knight and its moves, `labels` by square, or outlined squares."""
    board = as_board(board)
    path = [] if knight is None else [board.square(knight)]
    marks = {board.square(square): Mark(str(text)) for square, text in (labels or {}).items()}
    return _draw(Scene(board, path, title, marks, [board.square(s) for s in outline]), ax)


def starts(
    board: BoardLike = 8,
    *,
    rule: Rule = warnsdorff,
    order: OrderLike = "clockwise",
    seed: Seed = None,
    reasons: bool = False,
    ax: Axes | None = None,
) -> Axes:
    """Mark the starts from which a rule finds a tour. `reasons` tells failed from impossible."""
    return _draw(starts_scene(start_map(board, rule=rule, order=order, seed=seed), reasons), ax)


def heat_map(
    values: ArrayLike,
    *,
    title: str = "",
    limits: tuple[float, float] | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Shade each square by `values[row][col]`. Equal `limits` make two maps comparable."""
    grid = np.asarray(values, dtype=float)
    if grid.ndim != 2:
        raise ValueError("values must be a table with a number for each square: a list of rows.")
    shape = Board(*grid.shape)
    ax = ax or axes(size=board_size(shape))
    low, high = limits or (np.nanmin(grid), np.nanmax(grid))
    image = ax.imshow(grid, cmap="YlGnBu", vmin=low, vmax=high, interpolation="nearest")
    side = draw_frame(ax, shape)
    if side < 16:
        ax.figure.colorbar(image, ax=ax, shrink=0.8, pad=0.08)
    else:
        decimals = 0 if high >= 10 or np.all(grid % 1 == 0) else 2
        size = side * min(0.42, 1.25 / len(f"{high:.{decimals}f}"))
        for (row, col), value in np.ndenumerate(grid):
            ink = "white" if value > low + 0.55 * (high - low) else INK
            text = "" if np.isnan(value) else f"{value:.{decimals}f}"
            ax.text(col, row, text, ha="center", va="center", fontsize=size, color=ink)
    ax.set_title(title, fontsize=9.5)
    describe(
        ax,
        f"{title or 'A number for each square'}, on the {shape} board: "
        f"from {np.nanmin(grid):.3g} to {np.nanmax(grid):.3g}.",
    )
    return ax


def still(*scenes: Scene) -> DescribedFigure:
    """The scenes side by side, in a figure of their own."""
    width, height = board_size(scenes[0].board)
    figure = loose_figure((width * len(scenes), height))
    for place, scene in enumerate(scenes, start=1):
        draw_scene(figure.add_subplot(1, len(scenes), place), scene)
    return figure


def picture(walk: Walk) -> dict[str, str]:
    """How a notebook shows a walk."""
    return still(walk_scene(walk)).bundle() | {"text/plain": repr(walk)}


def _draw(scene: Scene, ax: Axes | None) -> Axes:
    return draw_scene(ax or axes(size=board_size(scene.board)), scene)
