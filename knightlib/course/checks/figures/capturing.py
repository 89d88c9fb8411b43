"""Catch what a student's code draws or displays, and keep it off the screen."""

from base64 import b64encode
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from html import escape
from io import BytesIO
from unittest.mock import patch

from IPython.display import display
from IPython.utils.capture import capture_output
from matplotlib import pyplot
from matplotlib.figure import Figure


@dataclass
class Caught:
    """It is filled in when the capturing ends."""

    figures: list[Figure] = field(default_factory=list)
    text: str = ""


@contextmanager
def capturing() -> Iterator[Caught]:
    caught, before = Caught(), set(pyplot.get_fignums())
    pyplot.figure()  # or the code would draw on a figure that the student has open
    try:
        # Both would close the figure before it has been read.
        with patch.object(pyplot, "show"), patch.object(pyplot, "close"):  # noqa: SIM117
            with capture_output(stderr=False) as shown:
                yield caught
        displayed = [str(output.data.get("text/plain")) for output in shown.outputs]
        caught.text = "\n".join([shown.stdout, *displayed]).strip()
    finally:
        for number in sorted(set(pyplot.get_fignums()) - before):
            caught.figures.append(pyplot.figure(number))
            pyplot.close(number)


def displayed_text(value: object) -> str:
    """The text that a notebook would show for a value."""
    with capturing() as caught:
        display(value)
    return caught.text


def as_html(figure: Figure, description: str) -> str:
    image = BytesIO()
    try:
        figure.savefig(image, format="png", dpi=80, bbox_inches="tight")
    except ValueError:  # such as a label that is not valid mathematics
        return ""
    source = f"data:image/png;base64,{b64encode(image.getvalue()).decode()}"
    return f'<img style="max-width: 100%" alt="{escape(description)}" src="{source}">'
