"""Figures that carry a description for screen readers."""

from base64 import b64encode
from html import escape
from io import BytesIO
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from knightlib.support.notebook import scale

BLUE, ORANGE, GREEN, PURPLE = "#2a78b5", "#d55e00", "#00805e", "#8a4fb0"
INK, GREY = "#222222", "#666666"
COLOURS = {"blue": BLUE, "orange": ORANGE, "green": GREEN, "purple": PURPLE}
COLOURS |= {"ink": INK, "grey": GREY, "pale": "#d0d0d0"}
CHART_SIZE = (7.2, 3.7)


class DescribedFigure(Figure):
    """JupyterLab gives a plain PNG no alt text, so this figure shows itself as HTML."""

    description = ""

    def png(self) -> bytes:
        buffer = BytesIO()
        self.savefig(buffer, format="png", dpi=self.dpi * 1.25, metadata={"Software": None})
        return buffer.getvalue()

    def bundle(self) -> dict[str, str]:
        """The figure in each form that a notebook can show."""
        data = b64encode(self.png()).decode()
        html = (
            f'<img class="kl-picture" alt="{escape(self.description)}" '
            f'width="{self.get_figwidth() * self.dpi:.0f}" src="data:image/png;base64,{data}">'
        )
        return {"text/html": html, "image/png": data, "text/plain": self.description}

    def __repr__(self) -> str:
        return self.description or super().__repr__()

    def _repr_html_(self) -> str:
        return self.bundle()["text/html"]

    def _ipython_display_(self) -> None:
        """Left to itself, a notebook would draw the figure once for each form."""
        from IPython.display import display

        display(self.bundle(), raw=True)


def loose_figure(size: tuple[float, float]) -> DescribedFigure:
    """A figure that pyplot does not know of: it never shows by itself and needs no closing."""
    return DescribedFigure(figsize=size, dpi=96 * scale(), layout="constrained")


def axes(
    description: str = "", *, columns: int = 1, size: tuple[float, float] | None = None
) -> Any:
    """Empty axes, or a row of them, in the course's style. `description` is the alt text."""
    from matplotlib import pyplot  # it picks a backend as it loads, which widgets never need

    size = size or (CHART_SIZE if columns == 1 else (min(9.0, 3.9 * columns), 3.9))
    figure = pyplot.figure(
        FigureClass=DescribedFigure, figsize=size, dpi=96 * scale(), layout="constrained"
    )
    made = figure.subplots(1, columns)
    for ax in figure.axes:
        tidy(ax)
    describe(figure.axes[0], description)
    return made


def tidy(ax: Axes) -> None:
    ax.spines[["top", "right"]].set_visible(False)


def describe(ax: Axes, description: str) -> None:
    """Add a sentence to the alt text of the figure that holds `ax`."""
    if isinstance(ax.figure, DescribedFigure):
        ax.figure.description = f"{ax.figure.description} {description}".strip()
