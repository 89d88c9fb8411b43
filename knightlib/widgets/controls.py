"""Sliders and menus that several widgets use."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import ipywidgets as widgets

from knightlib.board import (
    ORDERS,
    Board,
    BoardLike,
    OrderLike,
    Square,
    SquareLike,
    as_board,
    as_order,
    order_name,
)
from knightlib.experiments.sweeps import named_rules
from knightlib.position import Rule, as_rule, rule_name
from knightlib.widgets.board_view import MAX_LIVE_SIDE, BoardView, fits_live


def labelled(description: str) -> dict[str, Any]:
    """A label wide enough not to be clipped."""
    return {
        "description": description,
        "style": {"description_width": "100px"},
        "layout": {"width": "340px", "margin": "2px 12px 2px 2px"},
    }


def slider(description: str, value: int, least: int, most: int, **options: Any) -> Any:
    return widgets.IntSlider(value, least, most, **labelled(description), **options)


def choice_slider(description: str, value: int, choices: Iterable[int]) -> Any:
    options = [(f"{choice:,}", choice) for choice in sorted({*choices, value})]
    return widgets.SelectionSlider(
        options=options, value=value, continuous_update=False, **labelled(description)
    )


def switch(description: str, value: bool) -> Any:
    return widgets.Checkbox(value, **labelled(description))


def rule_menu(rule: Rule, others: Iterable[Rule] | Mapping[str, Rule] | None) -> Any:
    """A menu that starts on `rule`. It stays hidden while there is nothing else to choose."""
    named = named_rules(others or [])
    if as_rule(rule) not in named.values():
        name = rule_name(rule)
        named = {f"{name} (given)" if name in named else name: rule} | named
    menu = widgets.Dropdown(options=list(named.items()), value=rule, **labelled("Rule"))
    menu.layout.display = None if len(named) > 1 else "none"
    return menu


def order_menu(order: OrderLike) -> Any:
    jumps = as_order(order)
    orders = ORDERS if isinstance(order_name(jumps), str) else {"your order": jumps} | ORDERS
    return widgets.Dropdown(options=list(orders.items()), value=jumps, **labelled("Move order"))


def live_board(board: BoardLike) -> Board:
    board = as_board(board)
    if not fits_live(board):
        raise ValueError(
            f"Widgets take boards up to {MAX_LIVE_SIDE}×{MAX_LIVE_SIDE}, and this one is {board}. "
            "For a still picture, use kl.walk or kl.plots."
        )
    return board


class BoardSliders:
    """ "Board size"; a rectangle also gets "Board width", and its size is then the rows."""

    def __init__(self, board: BoardLike, most: int = MAX_LIVE_SIDE, live: bool = True) -> None:
        board = live_board(board)
        most = max(most, board.rows, board.cols)
        self.sliders = [slider("Board size", board.rows, 1, most, continuous_update=live)]
        if board.cols != board.rows:
            self.sliders.append(slider("Board width", board.cols, 1, most, continuous_update=live))

    @property
    def board(self) -> Board:
        return Board(self.sliders[0].value, self.sliders[-1].value)


class SquareSliders:
    """A row and a column that always name a square of the board."""

    def __init__(
        self, size: BoardSliders, square: SquareLike, name: str = "Start", live: bool = True
    ) -> None:
        self._size, board = size, size.board
        row, col = board.square(square)
        self.sliders = [
            slider(f"{name} row", row, 0, board.rows - 1, continuous_update=live),
            slider(f"{name} column", col, 0, board.cols - 1, continuous_update=live),
        ]

    def fitted(self) -> Square:
        """Fit the sliders to the board, which may have changed, and return their square."""
        (row, col), board = self.sliders, self._size.board
        row.max, col.max = board.rows - 1, board.cols - 1
        return row.value, col.value

    def move_to(self, square: Square) -> None:
        self.sliders[0].value, self.sliders[1].value = square


class Stepper(widgets.VBox):  # type: ignore[misc]
    """Step, play and speed, linked to boards inside the browser so that they never wait."""

    def __init__(self, *views: BoardView) -> None:
        self.step = slider("Step", 1, 1, 1)
        self.play = widgets.Play(1, min=1, max=1, interval=250, show_repeat=False)
        self.play.layout.margin = "2px 2px 8px 110px"
        self.speed = choice_slider("Steps a second", 4, [1, 2, 4, 8, 15, 30, 60])
        widgets.dlink((self.speed, "value"), (self.play, "interval"), lambda speed: 1000 // speed)
        self._links = [widgets.jslink((self.step, "value"), (self.play, "value"))]
        self._links += [widgets.jsdlink((self.step, "value"), (view, "step")) for view in views]
        self._views: Sequence[BoardView] = views
        super().__init__([self.step, self.speed, self.play])

    def reset(self, steps: int, at: int | None = None) -> None:
        """Fit a new walk, and go to step `at` or else to its end."""
        self.play.playing = False
        self.play.max = self.step.max = max(1, steps)
        self.step.value = self.play.value = at or steps
        for view in self._views:
            view.step = self.step.value
