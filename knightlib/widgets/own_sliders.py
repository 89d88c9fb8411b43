"""Sliders made with `interact` get what our widgets have: a place in view, and advice if lost."""

from typing import Any

import anywidget
import ipywidgets as widgets
from IPython.display import display

from knightlib.support.translation import later, tr
from knightlib.widgets.panel import HIDE_LOST_WIDGET
from knightlib.widgets.views import script

ADVICE = later("To use the sliders, run this cell, or choose Run ▸ Run All Cells.")
ONLY_IF_LOST = """
.kl-no-sliders, .kl-sliders.jupyter-widgets-disconnected {display: none}
.jp-OutputArea:not(:has(.kl-sliders:not(.jupyter-widgets-disconnected))) .kl-no-sliders {
  display: block
}"""


class InView(anywidget.AnyWidget):
    _esm = script("own_sliders.js")


class Sliders(widgets.VBox):  # type: ignore[misc]
    def __repr__(self) -> str:
        return "<interact>"  # a notebook that is not trusted shows this above the advice


def show_sliders(made_by_interact: Any) -> None:
    display(Sliders([InView(), made_by_interact]).add_class("kl-sliders"))
    advice = tr(ADVICE)
    style = f"<style>{HIDE_LOST_WIDGET}{ONLY_IF_LOST}</style>"
    html = f'<div class="kl-still kl-no-sliders">{style}<b>{advice}</b></div>'
    display({"text/html": html, "text/plain": advice}, raw=True)
