"""What a check or a report shows in the notebook, and leaves in the saved file."""

from collections.abc import Mapping
from dataclasses import dataclass
from html import escape
from typing import Any

from knightlib.scenes import Scene

NOT_ATTEMPTED, WRONG, RIGHT, NOT_RUN = "not attempted", "wrong", "right", "not run"
_LOOKS = {
    NOT_RUN: ("–", "#888888"),
    NOT_ATTEMPTED: ("○", "#888888"),
    WRONG: ("✗", "#d55e00"),
    RIGHT: ("✓", "#009e73"),
}


def card(content: str, colour: str = "#888888") -> str:
    return f'<div style="border-left: 5px solid {colour}; padding: 4px 12px">{content}</div>'


@dataclass(frozen=True, repr=False)
class Result:
    """`status` is "not attempted", "wrong" or "right"; `message` says why."""

    exercise: str
    status: str
    message: str
    hints: tuple[str, ...] = ()
    scene: Scene | None = None
    given: str = ""  # a homework answer, kept for the teacher

    def __repr__(self) -> str:
        return f"{self.exercise}: {self.status}. {self.message}"

    def _repr_mimebundle_(self, **_: object) -> tuple[dict[str, str], dict[str, Any]]:
        symbol, colour = _LOOKS[self.status]
        text = escape(self.message).replace("\n", "<br>")
        html = f"<b>{symbol} {self.status.capitalize()}.</b> {text}"
        if self.scene:
            from knightlib.plots.boards import still  # matplotlib loads only for a picture

            html += f"<div>{still(self.scene).bundle()['text/html']}</div>"
        # Each hint is folded inside the one before, so they open one at a time.
        for number, hint in enumerate(self.hints, start=1):
            html += f"<details><summary>Hint {number} of {len(self.hints)}</summary>{escape(hint)}"
        html += "</details>" * len(self.hints)
        # `knightlib collect` reads this record from the saved notebook.
        record = {"exercise": self.exercise, "status": self.status, "given": self.given}
        return {"text/html": card(html, colour), "text/plain": repr(self)}, {"knightlib": record}


@dataclass(frozen=True, repr=False)
class Report:
    """A student's name, and the latest status of each exercise in a lesson."""

    lesson: str
    name: str
    statuses: Mapping[str, str]

    def __repr__(self) -> str:
        lines = [f"{exercise}: {status}" for exercise, status in self.statuses.items()]
        return "\n".join([f"{self.lesson}, {self.name or 'no name yet'}", *lines])

    def _repr_mimebundle_(self, **_: object) -> tuple[dict[str, str], dict[str, Any]]:
        name = escape(self.name) or "No name yet: type yours between the quotes"
        lines = "".join(
            f"<br>{_LOOKS[status][0]} {escape(exercise)}: {status}"
            for exercise, status in self.statuses.items()
        )
        # The class keeps JupyterLab from reading a name with $ signs in it as mathematics.
        html = card(f'<b class="mathjax_ignore">{name}</b> · {escape(self.lesson)}{lines}')
        return {"text/html": html, "text/plain": repr(self)}, {"knightlib": {"name": self.name}}
