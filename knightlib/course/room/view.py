"""The teacher's view of the room, for the projector."""

from collections.abc import Callable
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING

import anywidget
import ipywidgets as widgets
import traitlets

from knightlib.course.checks.registry import exercises
from knightlib.course.room import faces
from knightlib.course.room.gathering import Gathering
from knightlib.course.room.lines import lines_in
from knightlib.course.room.made_up import made_up_lines
from knightlib.experiments.tally import Tally
from knightlib.support.arguments import check_flags
from knightlib.support.translation import later, tr
from knightlib.widgets.panel import Panel, stage
from knightlib.widgets.views import ChartView, browser_file

if TYPE_CHECKING:
    import pandas as pd

GUESSES, PROGRESS, WALKS = later("Guesses"), later("Progress"), later("Walks")
NOTHING_YET = later("Nothing has come in for this yet.")


class Clock(anywidget.AnyWidget):
    """The browser asks for each look at the folder, so the kernel needs no thread."""

    _esm = browser_file("clock.js")
    _css = browser_file("room.css")

    looks = traitlets.Int(0).tag(sync=True)  # it asks again a second after this goes up

    def each_second(self, look: Callable[[], object]) -> None:
        def look_and_answer(*_: object) -> None:
            look()
            self.looks += 1

        self.on_msg(look_and_answer)


class Room(Panel):
    def __init__(self, gathering: Gathering, folder: Path | None) -> None:
        super().__init__()
        self.gathering, self.folder = gathering, folder
        self.add_class("kl-room")
        names = [(tr(name), name) for name in (GUESSES, PROGRESS, WALKS)]
        self.face = widgets.ToggleButtons(options=names)
        self.box = widgets.Textarea(placeholder=tr("Paste the chat here"), rows=1)
        self.prediction = widgets.Dropdown()
        self.reveal = widgets.ToggleButton(description=tr("Show the truth"))
        self.count, self.page = widgets.HTML(), widgets.HTML().add_class("kl-face")
        self.histogram, self.means = ChartView(), ChartView()
        self.views = [self.histogram, self.means]
        self.choosing = widgets.HBox([self.prediction, self.reveal]).add_class("kl-choosing")
        self.charts = stage(self.histogram, self.means)
        self.box.observe(lambda _: self.update(self._take_paste), "value")
        self.prediction.observe(lambda _: setattr(self.reveal, "value", False), "value")
        clock = Clock()
        if folder:
            clock.each_second(self._look)
        top = widgets.HBox([self.face, self.box, clock]).add_class("kl-top")
        parts = top, self.count, self.choosing, self.charts, self.page
        self.arrange(*parts, watch=[self.face, self.prediction, self.reveal])

    @property
    def tally(self) -> Tally | None:
        """The room's fair walks, added up. It is None until there are some."""
        self._look()
        runs = self.gathering.runs()
        return runs.pooled() if runs else None

    @property
    def table(self) -> "pd.DataFrame":
        """A row for each exercise, with how many stand where and the commonest mistake."""
        import pandas as pd  # slow to load

        self._look()
        rows = [
            (*each[:5], each.mistakes[0][0] if each.mistakes else "")
            for each in self.gathering.standings()
        ]
        columns = ["exercise", "name", "right", "wrong", "not_yet", "commonest_mistake"]
        return pd.DataFrame(rows, columns=columns)

    def _look(self) -> None:
        def read_folder() -> None:
            if self.folder and self.gathering.add_folder(self.folder):
                self.redraw()

        if self.folder:
            self.act(read_folder)

    def _take_paste(self) -> None:
        text, self.box.value = self.box.value, ""  # a chat has names, which must not stay on show
        self.gathering.add_text(text)

    def redraw(self) -> None:
        count = tr("Students: {count:,}.", count=len(self.gathering.latest))
        if unreadable := len(self.gathering.unreadable):
            count += " " + tr("Unreadable lines: {count:,}.", count=unreadable)
        self.count.value = escape(count)
        draw = {GUESSES: self._guesses, PROGRESS: self._progress, WALKS: self._walks}
        page = draw[self.face.value]()
        self.page.value = page or f"<p>{escape(tr(NOTHING_YET))}</p>"
        for part, face in (self.choosing, GUESSES), (self.charts, WALKS):
            part.layout.display = None if page and self.face.value == face else "none"

    def _guesses(self) -> str:
        guesses = self.gathering.guesses()
        if not guesses:
            return ""
        options = tuple((exercises()[id].name, id) for id in guesses)
        if options != tuple(self.prediction.options):
            chosen, is_revealed = self.prediction.value, self.reveal.value
            self.prediction.options = options
            self.prediction.value = chosen if chosen in guesses else next(iter(guesses))
            self.reveal.value = is_revealed and chosen in guesses
        chosen = self.prediction.value
        return faces.guesses_face(exercises()[chosen], guesses[chosen], self.reveal.value)

    def _progress(self) -> str:
        standings = self.gathering.standings()
        return faces.progress_face(standings) if standings else ""

    def _walks(self) -> str:
        runs = self.gathering.runs()
        if runs is None:
            return ""
        self.histogram.show(faces.histogram_of(runs))
        self.means.show(faces.means_of(runs))
        return faces.walks_note(runs)


def room(source: str | Path | None = None, *, sample: bool = False) -> Room:
    """The class's guesses, progress and walks, from the lines of `kl.share`.

    Paste a chat into its box, or give that text, or give the folder that students `kl.join`.
    With `sample=True` it shows a made-up class.
    """
    check_flags(sample=sample)
    gathering, folder = Gathering(), None
    if isinstance(source, str) and _is_chat(source):
        gathering.add_text(source)
    elif source is not None:
        folder = Path(source).expanduser().absolute()
        if not folder.is_dir():
            message = tr(
                "There is no folder {folder!r}. Check its name and where it is.", folder=str(source)
            )
            raise ValueError(message)
        gathering.add_folder(folder)
    for line in made_up_lines() if sample else ():
        gathering.add(line)
    return Room(gathering, folder)


def _is_chat(text: str) -> bool:
    """Anything else is the name of a folder."""
    return "\n" in text or not 0 < len(text) < 250 or any(lines_in(text))
