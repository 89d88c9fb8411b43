"""Draw a scene with matplotlib."""

from textwrap import fill
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import EllipseCollection, LineCollection
from matplotlib.colors import LinearSegmentedColormap, ListedColormap
from matplotlib.patches import Rectangle
from matplotlib.ticker import MaxNLocator

from knightlib.board import Board, Square, file_letters, landings
from knightlib.plots.figures import GREEN, GREY, INK, describe
from knightlib.scenes import Scene

SQUARE_COLOURS = ListedColormap(["#f6f1e7", "#d5c8b0"])
STEP_COLOURS = LinearSegmentedColormap.from_list(
    "steps", ["#00827f", "#1f6fc0", "#7a55b8", "#b23e7c", "#b8500f"]
)
TONES = {  # ink, background
    "good": ("#00563f", "#7fd3b0aa"),
    "bad": ("#9c1111", "#ffa494cc"),
    "warning": ("#5c3a00", "#ffd24ddd"),
    "quiet": ("#756d60", "none"),
    "plain": (INK, "none"),
}


def board_size(board: Board) -> tuple[float, float]:
    """A figure size, in inches, that suits the board."""
    longest = max(board.rows, board.cols)
    square = min(0.5, (3.4 if longest <= 12 else 5.6) / longest)
    return max(3.4, square * board.cols + 0.8), max(1.9, square * board.rows + 1.1)


def draw_frame(ax: Axes, board: Board) -> float:
    """Label the edges: indices top and left, chess names bottom and right.

    Returns roughly how many points wide a square will be, for sizing text.
    """
    ax.set(xlim=(-0.5, board.cols - 0.5), ylim=(board.rows - 0.5, -0.5), aspect="equal")
    box = ax.get_position(original=True)
    width, height = np.array(ax.figure.bbox.size) / ax.figure.dpi * 72
    side = float(min(box.width * width / board.cols, box.height * height / board.rows))
    rows, cols = _ticks(board.rows, side), _ticks(board.cols, side)
    ax.set(xticks=cols, yticks=rows)
    ax.xaxis.tick_top()
    ax.tick_params(length=0, labelsize=8, labelcolor=GREY)
    ax.spines[:].set(visible=True, color="#a59a85")
    names: dict[str, Any] = {"fontsize": 8, "color": GREY, "textcoords": "offset points"}
    for col in cols:
        ax.annotate(file_letters(col), (col, board.rows - 0.5), (0, -10), ha="center", **names)
    for row in rows:
        ax.annotate(str(board.rows - row), (board.cols - 0.5, row), (4, -3), **names)
    return side


def _ticks(count: int, side: float) -> list[int]:
    if side >= 12:
        return list(range(count))
    ticks = MaxNLocator(max(1, min(6, int(count * side / 30))), integer=True).tick_values(0, count)
    return sorted({int(tick) for tick in ticks if 0 <= tick < count})


def draw_scene(ax: Axes, scene: Scene, *, out_of: int | None = None) -> Axes:
    """Draw the scene. The path's shades are spread over `out_of` steps, by default its own."""
    board = scene.board
    if board.area <= 2500:
        colours = np.indices((board.rows, board.cols)).sum(axis=0) % 2
        ax.imshow(colours, cmap=SQUARE_COLOURS, vmin=0, vmax=1, interpolation="nearest")
    side = draw_frame(ax, board)
    if scene.path:
        _draw_path(ax, scene, side, out_of or len(scene.path))
    for square, (symbol, tone) in scene.marks.items():
        ink, background = TONES[tone]
        if background != "none":
            ax.add_artist(_box(square, facecolor=background))
        _write(ax, square, symbol, side * min(0.55, 1.2 / max(1, len(symbol))), ink)
    for square in scene.outlined:
        ax.add_artist(_box(square, fill=False, edgecolor=INK, linewidth=2, zorder=6))
    if scene.false_jump:
        rows, cols = zip(*scene.false_jump, strict=True)
        ax.plot(cols, rows, "--", color=TONES["bad"][0], linewidth=2.5)

    letters = int(max(side * board.cols, ax.bbox.width / ax.figure.dpi * 72) / 5.2)
    lines = scene.status.replace("; ", ";\n").splitlines()
    title = "\n".join(fill(line, max(30, letters)) for line in lines)
    ax.set_title(title, fontsize=9.5, parse_math=False)
    start = f", with a knight's path from {scene.path[0]}" if scene.path else ""
    describe(ax, f"The {board} board{start}. {'; '.join(scene.status.splitlines())}")
    return ax


def _draw_path(ax: Axes, scene: Scene, side: float, out_of: int) -> None:
    path, board = scene.path, scene.board
    points = np.array(path)[:, ::-1]
    if len(path) > 50_000:  # lines would be finer than a pixel, so shade the squares instead
        steps = np.full((board.rows, board.cols), np.nan)
        steps[points[:, 1], points[:, 0]] = np.arange(len(path))
        ax.imshow(steps, cmap=STEP_COLOURS)
        return
    shades = STEP_COLOURS(np.arange(len(path)) / max(1, out_of - 1))
    jumps = list(np.stack([points[:-1], points[1:]], axis=1))
    ax.add_collection(LineCollection(jumps, colors=shades, linewidths=np.clip(side / 16, 0.5, 2)))
    if side >= 16:
        discs = EllipseCollection(0.62, 0.62, 0, units="xy", facecolors=shades, zorder=3)
        discs.set(offsets=points, offset_transform=ax.transData)
        ax.add_collection(discs)
        for step, square in enumerate(path[:-1], start=1):
            _write(ax, square, str(step), side * (0.34 if step < 100 else 0.27), "white")
    else:
        ax.plot(*points[0], "o", color=shades[0], markersize=6, markeredgecolor="white")
    ax.plot(*points[-1], "o", color=INK, markersize=max(side * 0.8, 7), zorder=4, clip_on=False)
    _write(ax, path[-1], "♞", max(side * 0.72, 6), "white")

    visited = set(path)
    for move in landings(board, path[-1]):
        if move not in visited and move not in scene.marks:
            onward = len(set(landings(board, move)) - visited)
            _write(ax, move, str(onward) if scene.onward else "○", side * 0.55, GREEN)


def _box(square: Square, **style: object) -> Rectangle:
    box = Rectangle((square[1] - 0.48, square[0] - 0.48), 0.96, 0.96)
    box.update(style)
    return box


def _write(ax: Axes, square: Square, text: str, size: float, colour: str) -> None:
    style = {"ha": "center", "va": "center_baseline", "zorder": 5, "parse_math": False}
    label = ax.text(square[1], square[0], text, style, fontsize=size, color=colour)
    label.set_in_layout(False)  # it lies inside the axes; measuring hundreds of them is slow
