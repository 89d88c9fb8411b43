"""Find a student's sliders, however they are wired, and move them as a person would."""

import inspect
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Any
from unittest.mock import patch

from knightlib.course.checks.calls import Wrong
from knightlib.course.checks.pictures import DrawingCall
from knightlib.support.notebook import shell
from knightlib.support.translation import tr


class Move(DrawingCall):
    """What is shown when the sliders are moved to a `setting`, one after another."""

    def __init__(self, controls: "Controls", setting: dict[Any, int]) -> None:
        self.setting = setting
        super().__init__(lambda: controls.move(setting))

    def __str__(self) -> str:
        values = (f"{slider.description or '?'}={value}" for slider, value in self.setting.items())
        name = tr("your_function")
        return f"{name}({', '.join(values)})"


class Controls:
    """The widgets in what interact returns, or in a box, a list or the Output that they draw in."""

    def __init__(self, answer: Any) -> None:
        self.widgets = list(dict.fromkeys(_widgets_in(answer)))
        if not self.widgets:
            raise Wrong(
                tr("The check needs your sliders. Keep what interact returns, and give it that.")
            )
        self.sliders = [each for each in self.widgets if _is_slider(each)]

    def move(self, setting: dict[Any, int]) -> None:
        with self._errors_raised():
            for slider, value in setting.items():
                slider.value = value
            for button in (each for each in self.widgets if hasattr(each, "click")):
                button.click()  # with interact_manual, nothing is drawn until then

    @contextmanager
    def put_back(self, in_order: list[Any]) -> Iterator[None]:
        before = {slider: slider.value for slider in in_order}
        try:
            yield
        finally:
            with suppress(Wrong):
                Move(self, before)

    @contextmanager
    def _errors_raised(self) -> Iterator[None]:
        """ipywidgets catches the errors of a function that it calls, and prints them."""
        errors: list[BaseException] = []

        def keep(*_: object, **__: object) -> None:
            errors.extend(filter(None, [sys.exception()]))

        with ExitStack() as stack:
            if shell():
                stack.enter_context(patch.object(shell(), "showtraceback", keep))
            else:
                stack.enter_context(patch.object(self.widgets[0].log, "warning", keep))
            yield
        if errors:
            raise errors[0]


def _is_slider(widget: Any) -> bool:
    return isinstance(getattr(widget, "max", None), int) and isinstance(widget.value, int)


def _widgets_in(thing: Any) -> Iterator[Any]:
    thing = getattr(thing, "widget", thing)  # interact puts its widget on the function
    if hasattr(thing, "model_id"):
        yield thing
        parts = getattr(thing, "children", None) or _sliders_that_draw_in(thing)
    else:
        parts = list(thing.values()) if isinstance(thing, dict) else thing
    for part in parts if isinstance(parts, list | tuple) else ():
        yield from _widgets_in(part)


def _sliders_that_draw_in(output: Any) -> list[Any]:
    """interactive_output returns an Output. Only its sliders' observer says which they are."""
    if not hasattr(output, "clear_output") or not shell():
        return []
    for widget in list(shell().user_ns.values()):
        notifiers = vars(widget).get("_trait_notifiers", {}) if hasattr(widget, "observe") else {}
        for observer in filter(inspect.isfunction, notifiers.get("value", {}).get("change", [])):
            names = inspect.getclosurevars(observer).nonlocals
            if names.get("out") is output and "controls" in names:
                return list(names["controls"].values())
    return []
