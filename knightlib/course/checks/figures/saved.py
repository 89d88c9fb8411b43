"""Compare a saved picture with the figure that it should show."""

from io import BytesIO
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

from knightlib.course.checks.figures.reading import figure_of


def share_saved(plot: Any, path: Path) -> float:
    """How much of the plot's figure is in the file, whatever its margins and its resolution."""
    figure, whole = figure_of(plot), BytesIO()
    assert figure is not None
    with Image.open(path) as saved:
        dpi, _ = saved.info.get("dpi", (figure.dpi, figure.dpi))
        figure.savefig(whole, format="png", dpi=round(dpi), bbox_inches="tight")
        return _outlines_in(saved) / _outlines_in(Image.open(whole))


def _outlines_in(image: Image.Image) -> float:
    """The sum of the changes from each pixel to the next, to which a background adds nothing."""
    paper = Image.new("RGBA", image.size, "white")
    grey = np.asarray(Image.alpha_composite(paper, image.convert("RGBA")).convert("L"), dtype=int)
    return float(sum(abs(np.diff(grey, axis=axis)).sum() for axis in (0, 1)))
