"""Many short labels as one shape. Hundreds of matplotlib texts would take a second to draw."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from matplotlib.axes import Axes
from matplotlib.collections import PathCollection
from matplotlib.path import Path
from matplotlib.textpath import TextPath
from matplotlib.transforms import Affine2D


class Label(NamedTuple):
    place: tuple[float, float]  # row, column
    text: str
    points: float
    colour: str


def write(ax: Axes, labels: Sequence[Label]) -> None:
    labels = [label for label in labels if label.text.strip()]
    letters = PathCollection(
        [shape_of(label.text) for label in labels],
        [label.points**2 for label in labels],
        offsets=[label.place[::-1] for label in labels] or None,
        offset_transform=ax.transData,
        transform=Affine2D(),
        facecolors=[label.colour for label in labels],
        linewidths=0,
        zorder=5,
        snap=False,
        clip_on=False,
        in_layout=False,
    )
    ax.add_collection(letters, autolim=False)


@lru_cache(maxsize=2048)
def shape_of(text: str) -> Path:
    """The outline of some text, one unit high and centred on the origin."""
    lines, outlines = [line for line in text.splitlines() if line.strip()], []
    for number, line in enumerate(lines):
        outline = TextPath((0, 0), line.replace("$", r"\$"), size=1)
        corners = outline.vertices[outline.codes != Path.CLOSEPOLY]
        x, y = (corners.min(axis=0) + corners.max(axis=0)) / 2
        is_writing = line.isascii() or any(character.isalnum() for character in line)
        y = 0.36 if is_writing else y  # letters share a baseline; a symbol is centred
        down = 1.1 * (number - (len(lines) - 1) / 2)
        outlines.append(outline.transformed(Affine2D().translate(-x, -y - down)))
    return Path.make_compound_path(*outlines)
