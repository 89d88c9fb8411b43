"""Sliders and menus that several widgets use."""

from collections.abc import Iterable, Mapping
from typing import Any

import ipywidgets as widgets
import traitlets

from knightlib.board import (
    ORDERS,
    Board,
    BoardLike,
    OrderLike,
    Square,
    SquareLike,
    as_board,
    as_order,
)
from knightlib.experiments.sweeps import named_rules
from knightlib.position import Rule, as_rule, rule_name
from knightlib.support.translation import grouped, later, tr
from knightlib.widgets.views import MAX_LIVE_SIDE, View

PLAYING = "playing" if hasattr(widgets.Play, "playing") else "_playing"  # as in ipywidgets 7
START_LABELS = later("Start row"), later("Start column")


def _above_least(most: int, slider: Any) -> int:
    return int(max(most, slider.min + slider.step))


# The browser reports each value to Python, which by default sends it back. That echo can
# arrive after a newer value from Python, such as the last step of a new walk, and undo it.
class _Slider(widgets.IntSlider):  # type: ignore[misc]
    value = traitlets.CInt().tag(sync=True, echo_update=False)
    # Colab cannot draw a slider with only one value. It is sent two, and is then locked.
    max = traitlets.CInt(100).tag(sync=True, to_json=_above_least)

    @traitlets.observe("min", "max")
    def _lock_if_one_value(self, _: object) -> None:
        self.disabled = self.min == self.max


class _Play(widgets.Play):  # type: ignore[misc]
    value = traitlets.CInt().tag(sync=True, echo_update=False)


def slider(description: str, value: int, least: int, most: int, **options: Any) -> Any:
    return _Slider(value, least, most, description=description, **options)


def choice_slider(description: str, value: int, choices: Iterable[int]) -> Any:
    options = _options(value, choices)
    made = widgets.SelectionSlider(options=options, value=value, description=description)
    made.add_class("kl-choice")
    return made.add_class("kl-millions") if options[-1][1] >= 10**6 else made


def move_to_choice(slider: Any, value: int, choices: Iterable[int]) -> None:
    """Put a choice slider on a value that need not be among its usual `choices`."""
    with slider.hold_sync():
        slider.options = _options(value, choices)
        slider.value = value


def _options(value: int, choices: Iterable[int]) -> list[tuple[str, int]]:
    """The browser keeps the number of choices, so the value takes the place of an inner one."""
    numbers = sorted(choices)
    if value not in numbers:
        numbers.remove(min(numbers[1:-1], key=lambda choice: abs(choice - value)))
    return [(grouped(number), number) for number in sorted({*numbers, value})]


def switch(description: str, value: bool) -> Any:
    return widgets.Checkbox(value, description=description)


def rule_menu(rule: Rule, others: Iterable[Rule] | Mapping[str, Rule] | None) -> Any:
    """A menu that starts on `rule`. It stays hidden while there is nothing else to choose."""
    named = named_rules(others or [])
    if as_rule(rule) not in named.values():
        name = rule_name(rule)
        if name in named:
            # Translators: the rule that was passed in, when another in the menu has its name.
            name = tr("{rule} (given)", rule=name)
        named = {name: rule} | named
    menu = widgets.Dropdown(options=list(named.items()), value=rule, description=tr("Rule"))
    menu.layout.display = None if len(named) > 1 else "none"
    return menu


def order_menu(order: OrderLike) -> Any:
    jumps = as_order(order)
    labels = {"clockwise": tr("clockwise"), "anticlockwise": tr("anticlockwise")}
    options = [(labels.get(name, name), known) for name, known in ORDERS.items()]
    if jumps not in ORDERS.values():
        options.insert(0, (tr("your order"), jumps))
    return widgets.Dropdown(options=options, value=jumps, description=tr("Move order"))


def live_board(board: BoardLike, most: int = MAX_LIVE_SIDE) -> Board:
    board = as_board(board)
    if max(board.rows, board.cols) > most:
        raise ValueError(
            tr(
                "This widget takes boards up to {most}×{most}, and this one is {board}. "
                "For a still picture, use kl.walk or kl.plots.",
                most=most,
                board=board,
            )
        )
    return board


class BoardSliders:
    """A slider for the size. A rectangle also gets one for the width, and its size is the rows."""

    def __init__(self, board: BoardLike, most: int = MAX_LIVE_SIDE) -> None:
        board = live_board(board)
        most = max(most, board.rows, board.cols)
        self.sliders = [slider(tr("Board size"), board.rows, 1, most)]
        if board.cols != board.rows:
            self.sliders.append(slider(tr("Board width"), board.cols, 1, most))

    @property
    def board(self) -> Board:
        return Board(self.sliders[0].value, self.sliders[-1].value)

    def move_to(self, board: Board) -> None:
        self.sliders[0].value, self.sliders[-1].value = board.rows, board.cols


class SquareSliders:
    """A row and a column that always name a square of the board."""

    def __init__(self, size: BoardSliders, square: SquareLike, labels: tuple[str, str]) -> None:
        self._size, board = size, size.board
        row, col = board.square(square)
        self.sliders = [
            slider(tr(labels[0]), row, 0, board.rows - 1),
            slider(tr(labels[1]), col, 0, board.cols - 1),
        ]

    @property
    def square(self) -> Square:
        (row, col), board = self.sliders, self._size.board
        return min(row.value, board.rows - 1), min(col.value, board.cols - 1)

    def fit(self) -> None:
        """Fit the sliders to the board, which may have changed."""
        (row, col), board = self.sliders, self._size.board
        row.max, col.max = board.rows - 1, board.cols - 1

    def move_to(self, square: Square) -> None:
        self.fit()
        self.sliders[0].value, self.sliders[1].value = square


class Stepper(widgets.VBox):  # type: ignore[misc]
    """Step, play and speed, linked to views inside the browser so that they never wait."""

    def __init__(self, *views: View, name: str = "", first: int = 1, speed: int = 4) -> None:
        self.step = slider(name or tr("Step"), first, first, first)
        self.play = _Play(first, min=first, max=first, show_repeat=False)
        self.speed = choice_slider(tr("Speed"), speed, [1, 2, 4, 8, 15, 30, 60])
        widgets.dlink((self.speed, "value"), (self.play, "interval"), lambda speed: 1000 // speed)
        self._links = [widgets.jslink((self.step, "value"), (self.play, "value"))]
        self._links += [widgets.jsdlink((self.step, "value"), (view, "step")) for view in views]
        self._views, self._subject = views, object()
        self._chosen: int | None = None
        super().__init__([self.step, self.speed, self.play])

    def reset(self, steps: int, *, at: int | None = None, subject: object = None) -> None:
        """Fit a new walk, and go to step `at` or else to its end.

        While the `subject` stays the same, so does a step that the student has chosen.
        """
        if subject is None or subject != self._subject:
            self._chosen = None
        elif self.step.value < self.step.max:
            self._chosen = self.step.value
        elif self._chosen and self._chosen < self.step.max:  # else the last walk was too short
            self._chosen = None
        at = self._chosen or at
        self._subject = subject
        self.play.set_trait(PLAYING, False)
        for control in self.step, self.play:
            with control.hold_sync():  # or the browser would pass on a step cut to the new max
                control.max = max(control.min, steps)
                control.value = steps if at is None else min(at, steps)
        for view in self._views:
            view.step = self.step.value
