"""One switch that makes a notebook readable from the back of a room."""

from typing import Any

from knightlib.support.arguments import check_flags
from knightlib.support.notebook import set_scale, shell

ENLARGED = 4 / 3  # any larger, and sliders no longer fit beside a board
CHART_INCHES = 6.4, 4.0  # pyplot's usual height, once enlarged, would not fit on the screen
# It reaches only the notebook that holds it, and goes when its cell runs again.
LARGE_TEXT = """<style class="kl-projector">
.jp-Notebook:has(.kl-projector) {
  --jp-content-font-size1: 19px;
  --jp-code-font-size: 17px;
  --jp-ui-font-size1: 17px;
  --jp-widgets-font-size: 17px;
}
</style>"""

_usual_settings: dict[Any, Any] = {}  # matplotlib's, while the projector has changed them
_shown_styles: list[Any] = []


def projector(on: bool = True) -> None:
    """Enlarge the notebook's text, and every board and chart drawn from now on.

    `projector(False)` goes back.
    """
    check_flags(on=on)
    set_scale(ENLARGED if on else 1.0)
    _restore_charts()
    _restore_text()
    if on:
        _enlarge_charts()
        _enlarge_text()


def _enlarge_charts() -> None:
    from matplotlib import rcParams  # a lesson's first cell must not wait for it

    _usual_settings.update({name: rcParams[name] for name in ("figure.dpi", "figure.figsize")})
    rcParams["figure.dpi"] *= ENLARGED
    rcParams["figure.figsize"] = CHART_INCHES


def _restore_charts() -> None:
    if _usual_settings:
        from matplotlib import rcParams

        rcParams.update(_usual_settings)
        _usual_settings.clear()


def _enlarge_text() -> None:
    if shell():
        from IPython.display import display

        _shown_styles.append(display({"text/html": LARGE_TEXT}, raw=True, display_id=True))


def _restore_text() -> None:
    """The style may be in the output of another cell."""
    while _shown_styles:
        _shown_styles.pop().update({"text/html": ""}, raw=True)
