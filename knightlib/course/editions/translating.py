"""Put an English notebook into another language, through that language's catalogue."""

import re
from copy import deepcopy

import nbformat
from nbformat import NotebookNode

from knightlib.course.cell_code import calls_in, with_call_replaced
from knightlib.course.editions.notebook_format import INVITATION, YOUR_ANSWER
from knightlib.course.editions.outline import language_in
from knightlib.course.editions.phrases import Phrase, phrases_in
from knightlib.rules import warnsdorff
from knightlib.support.translation import ENGLISH, catalogue, speaking, tr
from knightlib.walks import walk

IMPORT = "import knightlib as kl"


def translated(notebook: NotebookNode, code: str) -> NotebookNode:
    """A copy in that language. A phrase that the catalogue lacks stays as it is."""
    notebook, own = deepcopy(notebook), language_in(notebook.cells)
    if own == code:
        return notebook
    if own != ENGLISH:
        raise ValueError(f"This notebook's language is {own}. Only English ones can be translated.")
    with speaking(code):
        for cell in notebook.cells:
            for phrase in reversed(phrases_in(cell)):
                before, after = cell.source[: phrase.place], cell.source[phrase.end :]
                cell.source = before + _looked_up(phrase, code) + after
            for ours in INVITATION, YOUR_ANSWER:
                cell.source = cell.source.replace(ours, tr(ours))
        draw_opening_tour(notebook)
    _set_language(notebook, code)
    return notebook


def untranslated(notebook: NotebookNode, code: str) -> list[str]:
    """The start of each text cell that `translated` would leave in English."""
    if language_in(notebook.cells) == code:
        return []
    cells = [cell for cell in notebook.cells if cell.cell_type == "markdown"]
    phrases = [phrase for cell in cells for phrase in phrases_in(cell)]
    left = [phrase.text for phrase in phrases if _looked_up(phrase, code) == phrase.text]
    return [text.splitlines()[0][:50] for text in left]


def _looked_up(phrase: Phrase, code: str) -> str:
    entries = catalogue(code, "notebooks")
    if phrase.line is None:
        return entries.gettext(phrase.text)
    return entries.pgettext(phrase.line, phrase.text)


def draw_opening_tour(notebook: NotebookNode) -> None:
    """Lesson 1 has a picture with a caption, which is on show before any cell has run."""
    for cell in notebook.cells:
        if "attachment:tour.png" in cell.source:
            tour = walk(8, rule=warnsdorff)._repr_mimebundle_()
            cell.attachments = {"tour.png": {"image/png": tour["image/png"]}}


def _set_language(notebook: NotebookNode, code: str) -> None:
    call = f'kl.language("{code}")'
    for cell in notebook.cells:
        if cell.cell_type == "code":
            for old in calls_in(cell.source, "kl.language"):
                cell.source = with_call_replaced(cell.source, old, call)
    if language_in(notebook.cells) == code:
        return
    for cell in notebook.cells:
        line = re.search(rf"(?m)^{IMPORT}\b.*", cell.source)
        if cell.cell_type == "code" and line:
            rest = cell.source[line.end() :].strip("\n")
            gap = "\n" if rest.startswith("kl.") else "\n\n"
            cell.source = f"{cell.source[: line.end()]}\n\n{call}{gap}{rest}".rstrip()
            return
    notebook.cells.insert(0, nbformat.v4.new_code_cell(f"{IMPORT}\n\n{call}", id="language"))
