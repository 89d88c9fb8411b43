"""Draw a scene with matplotlib."""

from collections.abc import Iterable
from textwrap import fill
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import EllipseCollection, LineCollection, PolyCollection
from matplotlib.colors import LinearSegmentedColormap, ListedColormap
from matplotlib.patches import Rectangle
from matplotlib.ticker import MaxNLocator

from knightlib.board import Board, Square, file_letters, landings
from knightlib.plots.figures import GREEN, GREY, INK, describe
from knightlib.plots.lettering import Label, write
from knightlib.scenes import Scene
from knightlib.support.translation import tr

MARGIN = 17  # points round the board, for its labels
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
    "cool": ("#123f73", "#9cc8f5cc"),
}
LINES: dict[str, dict[str, Any]] = {
    "false": {"color": "#9c1111", "linewidth": 2.5, "linestyle": "--"},
    "new": {"color": GREEN, "linewidth": 4},
    "edge": {"color": GREY, "linewidth": 1},
}


def board_size(board: Board) -> tuple[float, float]:
    """A figure size, in inches, that suits the board."""
    longest = max(board.rows, board.cols)
    square = min(0.5, (3.4 if longest <= 12 else 5.6) / longest)
    return max(3.4, square * board.cols + 0.6), max(1.9, square * board.rows + 1.1)


def draw_frame(ax: Axes, board: Board) -> float:
    """Label the edges: indices top and left, chess names bottom and right.

    Returns roughly how many points wide a square will be, for sizing text.
    """
    box = ax.get_position(original=True)
    width, height = np.array(ax.figure.bbox.size) / ax.figure.dpi * 72 * box.size - 2 * MARGIN
    side = float(max(1e-3, min(width / board.cols, height / board.rows)))
    near, out = -0.5 - MARGIN / side / 2, 0.5 + MARGIN / side
    ax.set(xlim=(-out, board.cols - 1 + out), ylim=(board.rows - 1 + out, -out), aspect="equal")
    ax.set_axis_off()
    ax.add_artist(Rectangle((-0.5, -0.5), board.cols, board.rows, fill=False, color="#a59a85"))
    names: list[tuple[tuple[float, float], str]] = []
    for col in _ticks(board.cols, side):
        names += [((near, col), str(col)), ((board.rows - 1 - near, col), file_letters(col))]
    for row in _ticks(board.rows, side):
        names += [((row, near), str(row)), ((row, board.cols - 1 - near), str(board.rows - row))]
    write(ax, [Label(place, name, 8, GREY) for place, name in names])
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
    labels = _draw_path(ax, scene, side, out_of or len(scene.path)) if scene.path else []
    for square, (symbol, tone) in scene.marks.items():
        size = side * min(0.55, 1.2 / max(1, len(symbol)))
        labels.append(Label(square, symbol, size, TONES[tone][0]))
    write(ax, labels)
    tints = [TONES[mark.tone][1] for mark in scene.marks.values()]
    _draw_boxes(ax, scene.marks, facecolors=tints, linewidths=0)
    _draw_boxes(ax, scene.outlined, facecolors="none", edgecolors=INK, linewidths=2, zorder=6)
    for kind, style in LINES.items():
        if ends := [(a[::-1], b[::-1]) for a, b, each in scene.jumps if each == kind]:
            ax.add_collection(LineCollection(ends, **style))

    letters = int(max(side * board.cols, ax.bbox.width / ax.figure.dpi * 72) / 5.2)
    lines = scene.status.replace("; ", ";\n").splitlines()
    title = "\n".join(fill(line, max(37, letters)) for line in lines)
    ax.set_title(title, fontsize=9.5, parse_math=False)
    if title.count("\n") > 1:
        ax.set_anchor("N")  # above a centred board, matplotlib leaves a tall title too little room
    if scene.path:
        subject = tr(
            "The {board} board, with a path from {start}.", board=board, start=scene.path[0]
        )
    else:
        subject = tr("The {board} board.", board=board)
    describe(ax, f"{subject} {'; '.join(scene.status.splitlines())}")
    return ax


def _draw_path(ax: Axes, scene: Scene, side: float, out_of: int) -> list[Label]:
    """Draw the path and the knight. Returns what is to be written on them."""
    path, board = scene.path, scene.board
    points = np.array(path)[:, ::-1]
    if len(path) > 50_000:  # lines would be finer than a pixel, so shade the squares instead
        steps = np.full((board.rows, board.cols), np.nan)
        steps[points[:, 1], points[:, 0]] = np.arange(len(path))
        ax.imshow(steps, cmap=STEP_COLOURS)
        return []
    shades = STEP_COLOURS(np.arange(len(path)) / max(1, out_of - 1) * (not scene.plain))
    jumps = list(np.stack([points[:-1], points[1:]], axis=1))
    ax.add_collection(LineCollection(jumps, colors=shades, linewidths=np.clip(side / 16, 0.5, 2)))
    labels = []
    if side >= 16:
        discs = EllipseCollection(0.62, 0.62, 0, units="xy", facecolors=shades, zorder=3)
        discs.set(offsets=points, offset_transform=ax.transData)
        ax.add_collection(discs)
        for step, square in enumerate(path[:-1], start=1):
            labels.append(Label(square, str(step), side * (0.34 if step < 100 else 0.27), "white"))
    else:
        ax.plot(*points[0], "o", color=shades[0], markersize=6, markeredgecolor="white")
    ax.plot(*points[-1], "o", color=INK, markersize=max(side * 0.8, 7), zorder=4, clip_on=False)
    labels.append(Label(path[-1], "♞", max(side * 0.72, 6), "white"))

    if not scene.rings:
        return labels
    visited = set(path)
    for move in landings(board, path[-1]):
        if move not in visited and move not in scene.marks:
            onward = len(set(landings(board, move)) - visited)
            labels.append(Label(move, str(onward) if scene.onward else "○", side * 0.55, GREEN))
    return labels


def _draw_boxes(ax: Axes, squares: Iterable[Square], **style: Any) -> None:
    corners = 0.48 * np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])
    if boxes := [corners + square[::-1] for square in squares]:
        ax.add_collection(PolyCollection(boxes, **style), autolim=False)
