"""A plot from a student's notebook, drawn again as a small PNG that holds nothing else."""

import base64
import io
from dataclasses import dataclass

from PIL import Image

SIZE = (340, 260)  # pixels on the page. The file has twice as many each way, to stay sharp
MOST_PIXELS = 20_000_000


@dataclass(frozen=True)
class Picture:
    png: bytes
    width: int
    height: int

    def file(self) -> io.BytesIO:
        return io.BytesIO(self.png)


def picture_of(plot: str) -> Picture | None:
    """There is none if the plot is missing, damaged or huge."""
    try:
        image = Image.open(io.BytesIO(base64.b64decode(plot)), formats=["PNG"])
        if image.width * image.height > MOST_PIXELS:
            return None
        image.thumbnail((2 * SIZE[0], 2 * SIZE[1]))
        image.save(content := io.BytesIO(), "PNG")
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        return None
    scale = min(SIZE[0] / image.width, SIZE[1] / image.height, 1)
    return Picture(content.getvalue(), round(image.width * scale), round(image.height * scale))
