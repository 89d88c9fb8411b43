"""Save a walk as a file for slides."""

from io import BytesIO
from os import PathLike
from pathlib import Path

import numpy as np
from PIL import Image

from knightlib.files.writing import refuse_existing, write_file
from knightlib.plots.boards import still, walk_to_draw
from knightlib.plots.drawing import draw_scene
from knightlib.scenes import Scene
from knightlib.support.notebook import tell
from knightlib.support.progress import progress
from knightlib.support.translation import tr
from knightlib.walks import Walk

MAX_FRAMES = 100


def save(
    walk: Walk, path: str | PathLike[str], *, replace: bool = False, marks: bool = True
) -> Path:
    """Save a walk as a .png, .svg, .pdf or animated .gif. An existing file needs `replace`."""
    path, scene = Path(path), walk_to_draw(walk, marks)
    kind = path.suffix.lower().removeprefix(".")
    if kind not in ("png", "svg", "pdf", "gif"):
        raise ValueError(
            tr(
                "The file name must end in .png, .svg, .pdf or .gif, but it is {name!r}.",
                name=path.name,
            )
        )
    if not replace:
        refuse_existing(path)  # before the slow part
    drawn = BytesIO()
    if kind == "gif":
        _animate(scene, drawn)
    else:
        still(scene).savefig(drawn, format=kind, dpi=200)
    path.parent.mkdir(parents=True, exist_ok=True)
    write_file(path, drawn.getvalue(), replace=replace)
    tell(tr("Saved {path}.", path=path))
    return path


def _animate(scene: Scene, file: BytesIO) -> None:
    """A frame per step; a long walk takes several steps a frame."""
    figure, length = still(scene), len(scene.path)
    figure.draw_without_rendering()  # makes room for the last title, which is the tallest
    figure.set_layout_engine("none")  # keeps the board still from frame to frame
    steps = np.unique(np.linspace(1, length, MAX_FRAMES, dtype=int))[:-1]
    scenes = [
        Scene(scene.board, scene.path[:step], tr("Step {step}", step=step), rings=scene.rings)
        for step in steps
    ]
    ax, frames = figure.axes[0], []
    with progress(len(scenes) + 1, tr("frames")) as advance:
        for frame in *scenes, scene:
            ax.clear()
            draw_scene(ax, frame, out_of=length)
            frames.append(Image.open(BytesIO(figure.png())).convert("RGB"))
            advance(1)
    first, *rest = frames
    pauses = [250] * len(rest) + [3000]
    first.save(file, "GIF", save_all=True, append_images=rest, duration=pauses, loop=0)
