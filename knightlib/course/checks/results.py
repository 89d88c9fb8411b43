"""What a check or a report shows in the notebook, and leaves in the saved file."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from html import escape
from typing import Any

from knightlib.scenes import Scene
from knightlib.support.translation import ENGLISH, later, speaking, tr

NOT_ATTEMPTED, WRONG, RIGHT, RECORDED = "not attempted", "wrong", "right", "recorded"
NOT_CHECKED, NOT_RUN, ERROR, CHANGED = "not checked", "not run", "error", "changed"
GREY, ORANGE, GREEN, BLUE = "#888888", "#d55e00", "#009e73", "#2a78b5"
_LOOKS = {  # the symbol, the colour and the words on screen
    NOT_ATTEMPTED: ("○", GREY, later("Not attempted")),
    WRONG: ("✗", ORANGE, later("Wrong")),
    RIGHT: ("✓", GREEN, later("Right")),
    RECORDED: ("●", BLUE, later("Recorded")),
    NOT_CHECKED: ("!", GREY, later("Not checked")),
    NOT_RUN: ("–", GREY, later("Not run")),
    ERROR: ("✗", ORANGE, later("Its cell stopped before the check")),
    CHANGED: ("–", GREY, later("Changed since its check")),
}
# Where there is no room for both, the picture goes above the words.
SIDE_BY_SIDE = "display: flex; flex-wrap: wrap-reverse; gap: 16px; align-items: flex-start"
RUN_ALL = later(
    "A line marked – is not up to date, even if you can see a ✓ above. "
    "Choose Run ▸ Run All Cells, then save."
)
GET_CURRENT_LESSON = later(
    "This notebook may be from another release of the course. To get the current one beside it, "
    "ask your teacher, or run knightlib copy . --lesson N in a terminal, with its number for N."
)
NOT_COUNTED = later("A line marked ! could not be checked, so it is left out of the score.")
CORE_SCORE = later("Core exercises: {earned:g} of {total:g}")
FURTHER_SCORE = later("Going further: {earned:g} of {total:g}")


def card(content: str, colour: str = GREY) -> str:
    # The class keeps JupyterLab from reading a student's $ signs as mathematics.
    style = f"border-left: 5px solid {colour}; padding: 4px 12px; overflow-wrap: anywhere"
    return f'<div class="mathjax_ignore" style="{style}">{content}</div>'


def _html(text: str) -> str:
    return escape(text).replace("\n", "<br>")


def _status_lines(statuses: Mapping[str, str], names: Mapping[str, str]) -> list[str]:
    lines = []
    for id, status in statuses.items():
        symbol, _, words = _LOOKS[status]
        lines.append(f"{symbol} {names.get(id, id)}: " + tr(words).lower())
    return lines


@dataclass(frozen=True, repr=False)
class Result:
    """`status` is "not attempted", "wrong" or "right"; `message` says why.

    A prediction is "recorded". "not checked" means that the check is missing or has a fault.
    """

    exercise: str
    status: str
    message: str
    hints: tuple[str, ...] = ()
    scene: Scene | None = None
    printed: str = ""  # by the call that failed
    given: str = ""  # a prediction or a homework answer, kept for the teacher
    figure: Any = None  # what the student's code drew
    mistake: tuple[str, ...] = ()  # the sentences of the message, in English and with their gaps

    def __repr__(self) -> str:
        lines = [f"{self.exercise}: {self.status}. {self.message}"]  # marking reads the status
        if self.printed:
            lines += [tr("That call printed:"), self.printed]
        return "\n".join(lines)

    def _repr_mimebundle_(self, **_: object) -> tuple[dict[str, str], dict[str, Any]]:
        symbol, colour, words = _LOOKS[self.status]
        verdict = tr(words)
        html = f"<b>{symbol} {verdict}.</b> {_html(self.message)}"
        if self.printed:  # above the verdict, as it would be in a cell
            html = tr("That call printed:") + f"<pre>{escape(self.printed)}</pre>{html}"
        # Each hint is folded inside the one before, so they open one at a time.
        for number, hint in enumerate(self.hints, start=1):
            summary = tr("Hint {number} of {count}", number=number, count=len(self.hints))
            html += f"<details><summary>{summary}</summary>{escape(hint)}"
        html += "</details>" * len(self.hints)
        if image := self._image():
            # After Shift+Enter only the foot of an output is sure to be on screen.
            html = (
                f'<div style="{SIDE_BY_SIDE}">'
                f'<div style="flex: 1 1 240px">{html}</div>'
                f'<div style="flex: 0 1 21em">{image}</div></div>'
            )
        # `knightlib collect` reads this record from the saved notebook.
        record = {"exercise": self.exercise, "status": self.status, "given": self.given}
        return {"text/html": card(html, colour), "text/plain": repr(self)}, {"knightlib": record}

    def _image(self) -> str:
        # matplotlib loads only for a picture.
        if self.figure:
            from knightlib.course.checks.figures.capturing import as_html

            return as_html(self.figure, tr("What your function drew."))
        if self.scene:
            from knightlib.plots.pictures import picture

            return picture(self.scene)["text/html"]
        return ""


@dataclass(frozen=True, repr=False)
class Reply:
    """What the experiment has to say to a prediction."""

    message: str

    def __repr__(self) -> str:
        return self.message

    def _repr_html_(self) -> str:
        heading = tr("Looking back.")
        return card(f"<b>{heading}</b> {_html(self.message)}", BLUE)


@dataclass(frozen=True, repr=False)
class Report:
    """A student's name, and how each exercise stands. Those in `further` are not in the core.

    An exercise counts 1 towards the score, unless `marks` says otherwise.
    """

    lesson: str
    name: str
    statuses: Mapping[str, str]
    names: Mapping[str, str]  # what the notebook calls each exercise
    further: tuple[str, ...] = ()
    score: str = CORE_SCORE
    marks: Mapping[str, float] = field(default_factory=dict)

    def _parts(self) -> list[tuple[str, dict[str, str]]]:
        """For each part, its score and the statuses of its exercises."""
        parts = []
        for score, is_further in (self.score, False), (FURTHER_SCORE, True):
            own = {id: s for id, s in self.statuses.items() if (id in self.further) == is_further}
            worth = {id: self.marks.get(id, 1) for id in own if own[id] != NOT_CHECKED}
            earned = sum(worth[id] for id in own if own[id] == RIGHT)
            if own:
                parts.append((tr(score, earned=earned, total=sum(worth.values())), own))
        return parts

    def _advice(self) -> list[str]:
        statuses, advice = set(self.statuses.values()), []
        if statuses & {NOT_RUN, CHANGED}:
            advice.append(tr(RUN_ALL))
        if NOT_CHECKED in statuses:
            advice.append(tr(NOT_COUNTED) + " " + tr(GET_CURRENT_LESSON))
        return advice

    def __repr__(self) -> str:
        name = self.name or tr("no name yet")
        lines = [f"{self.lesson}, {name}"]
        for score, statuses in self._parts():
            with speaking(ENGLISH):  # marking reads these lines
                exercises = _status_lines(statuses, {})
            lines += [score, *exercises]
        return "\n".join(lines + self._advice())

    def _repr_mimebundle_(self, **_: object) -> tuple[dict[str, str], dict[str, Any]]:
        name = escape(self.name) or tr("No name yet: type yours between the quotes")
        lines = [f"<b>{name}</b> · {escape(self.lesson)}"]
        for score, statuses in self._parts():
            lines += [f"<b>{score}</b>", *map(escape, _status_lines(statuses, self.names))]
        html = card("<br>".join(lines + self._advice()))
        return {"text/html": html, "text/plain": repr(self)}, {"knightlib": {"name": self.name}}
