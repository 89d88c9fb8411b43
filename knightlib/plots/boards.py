"""Pictures of a board: a walk, labels, a number on each square, a map of starts."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from knightlib.board import Board, BoardLike, OrderLike, SquareLike, as_board
from knightlib.experiments.sweeps import start_map, starts_scene
from knightlib.plots.chart_drawing import draw_chart
from knightlib.plots.chart_layers import Chart
from knightlib.plots.drawing import board_size, draw_frame, draw_scene
from knightlib.plots.figures import CHART_SIZE, INK, DescribedFigure, axes, describe, loose_figure
from knightlib.plots.lettering import Label, write
from knightlib.position import Rule
from knightlib.rules import warnsdorff
from knightlib.scenes import Mark, Scene
from knightlib.support.arguments import Seed, check_flags
from knightlib.support.translation import tr
from knightlib.walks import IllegalWalk, Walk, scene_of


def walk(walk: Walk | IllegalWalk, *, marks: bool = True, ax: Axes | None = None) -> Axes:
    """Draw a walk, or an illegal one with its fault marked.

    `marks=False` draws the path alone, with no open moves and no title, as for an exam question.
    """
    return _draw(walk_to_draw(walk, marks), ax)


def walk_to_draw(walk: Walk | IllegalWalk, marks: bool) -> Scene:
    check_flags(marks=marks)
    scene = scene_of(walk)
    return scene if marks else Scene(scene.board, scene.path, rings=False)


def path(
    board: BoardLike,
    squares: Iterable[SquareLike],
    *,
    holes: Iterable[SquareLike] = (),
    title: str = "",
    ax: Axes | None = None,
) -> Axes:
    """Draw any list of squares in order, whether or not a knight could walk it."""
    board = as_board(board)
    marks = {board.square(hole): Mark("■", "quiet") for hole in holes}
    visited = [board.square(square) for square in squares]
    return _draw(Scene(board, visited, title, marks, rings=False), ax)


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
    outline: Iterable[SquareLike] = (),
    ax: Axes | None = None,
) -> Axes:
    """Mark the starts from which a rule finds a tour. `reasons` tells failed from impossible."""
    check_flags(reasons=reasons)
    scene = starts_scene(start_map(board, rule=rule, order=order, seed=seed), reasons)
    return _draw(replace(scene, outlined=[scene.board.square(s) for s in outline]), ax)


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
        raise ValueError(
            tr("values must be a table with a number for each square: a list of rows.")
        )
    shape = Board(*grid.shape)
    ax = ax or axes(size=board_size(shape))
    low, high = limits or (np.nanmin(grid), np.nanmax(grid))
    image = ax.imshow(grid, cmap="YlGnBu", vmin=low, vmax=high, interpolation="nearest")
    side = draw_frame(ax, shape)
    if side < 16:
        ticks = [low] if low == high else None  # matplotlib would invent a range round one value
        ax.figure.colorbar(image, ax=ax, shrink=0.8, pad=0.08, ticks=ticks)
    else:
        decimals = 0 if high >= 10 or np.all(grid % 1 == 0) else 2
        size = side * min(0.42, 1.25 / len(f"{high:.{decimals}f}"))
        labels = []
        for (row, col), value in np.ndenumerate(grid):
            ink = "white" if value > low + 0.55 * (high - low) else INK
            text = "" if np.isnan(value) else f"{value:.{decimals}f}"
            labels.append(Label((row, col), text, size, ink))
        write(ax, labels)
    ax.set_title(title, fontsize=9.5, parse_math=False)
    description = tr(
        "{title}, on the {board} board: from {least:.3g} to {most:.3g}.",
        title=title or tr("A number for each square"),
        board=shape,
        least=np.nanmin(grid),
        most=np.nanmax(grid),
    )
    describe(ax, description)
    return ax


def still(*parts: Scene | Chart) -> DescribedFigure:
    """Boards and charts side by side, in a figure of their own."""
    chart_size = CHART_SIZE if len(parts) == 1 else (4.6, CHART_SIZE[1])
    sizes = [board_size(part.board) if isinstance(part, Scene) else chart_size for part in parts]
    widths, heights = zip(*sizes, strict=True)
    lines = max(part.status.count("\n") + 1 if isinstance(part, Scene) else 1 for part in parts)
    room = 0.35 * max(0, lines - 2)  # a board's size allows for two lines of title
    figure = loose_figure((sum(widths), max(heights) + room))
    figure.subplots(1, len(parts), width_ratios=widths)
    for part, ax in zip(parts, figure.axes, strict=True):
        if isinstance(part, Scene):
            draw_scene(ax, part)
        else:
            draw_chart(ax, part)
    if any(ax.get_anchor() == "N" for ax in figure.axes):
        for ax in figure.axes:
            ax.set_anchor("N")  # keeps the boards level with each other
    return figure


def _draw(scene: Scene, ax: Axes | None) -> Axes:
    return draw_scene(ax or axes(size=board_size(scene.board)), scene)
