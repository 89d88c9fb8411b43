"""Our tags and metadata in a notebook, and how each released format has them."""

import re
from itertools import takewhile
from typing import Any, TypeAlias

from knightlib.course.cell_code import exercises_checked
from knightlib.support.translation import later, wordings

Cell: TypeAlias = dict[str, Any]

FORMAT = 2
STAMP = "knightlib"  # the entry in a notebook's metadata, and in each check's output
WRITTEN = "written:"  # an answer box has this tag, followed by its id
FURTHER = "going-further"  # the tag of the first cell after the core
FURTHER_HEADING = "## Going further"  # it stands for that tag in a notebook with none
# Translators: every form of the word in "(2 marks)", with | between them.
_MARK_WORDS = "|".join(sorted(wordings(later("mark|marks"))))
# Translators: the words before a homework's total, in "It has 14 marks".
_BEFORE_TOTAL = "|".join(sorted(wordings(later("It has"))))
MARKS = re.compile(rf"\(([0-9]{{1,3}}(?:[.,][0-9]+)?) (?:{_MARK_WORDS})\)")  # in a question's text
TOTAL = re.compile(rf"((?:{_BEFORE_TOTAL}) )[0-9.,]+(?= (?:{_MARK_WORDS}))")
SOLUTION_MARK = re.compile(r"(?m)^ *# (?:BEGIN|END) SOLUTION\n?|  # SOLUTION$")
INVITATION = later("✎ *Click the box below and type your answer.*")
YOUR_ANSWER = later("# your answer here")
BOX_IN_TEXT = "<!-- written:{} -->"  # in notebooks for Colab, as well as the tag
BOX_ID = re.compile(BOX_IN_TEXT.format(r"([\w-]+)"))

PLACEHOLDER = later("✎ *Double-click here and write your answer.*")  # in format 1, and for Colab
# Format 1 did not record which cell comes after each box. These are their ids.
AFTER_A_BOX_IN_FORMAT_1 = """
e1736c76 04595464 77fb4547 20242da1 1528e28d a9b3af5d 491dc3fa 9344179e 10dd6df4 f01c98b8
1325094e 023207a3 2d62ba0c 01f53fa6 32e5175b 58574709 113fa53b 9284957a bf55fdd8 6fdd8931
03a5346e be1095a9 f4580c8d 17e7515f 2848c158 77621191 08383968 23647c7f 2186a590 011fa559
fe9e33e1 b2971951 4d4e7db4 2cc3e467 ad8b0c12 8dfe7a4c d915831d e846207f 2344c92f a0f9c9a8
56c52dd6 b55105cb f1007c5c e398d152
"""


def without(ours: str, source: str) -> str:
    """A cell's source, less one of the texts above in any language."""
    for wording in wordings(ours):
        source = source.replace(wording, "")
    return source


def tags_of(cell: Cell) -> list[str]:
    return list(cell.get("metadata", {}).get("tags", []))


def written_id(cell: Cell) -> str:
    """The id of an answer box. For any other cell it is empty."""
    ids = [tag.removeprefix(WRITTEN) for tag in tags_of(cell) if tag.startswith(WRITTEN)]
    ids += BOX_ID.findall(cell["source"]) if cell["cell_type"] == "markdown" else []
    return ids[0] if ids else ""


def core_of(cells: list[Cell]) -> list[Cell]:
    for place, cell in enumerate(cells):
        if FURTHER in tags_of(cell):
            return cells[:place]
    return list(takewhile(lambda cell: FURTHER_HEADING not in cell["source"], cells))


def questions_in(cell: Cell) -> list[str]:
    """The id of an answer box, or those of a code cell's checks."""
    if written_id(cell):
        return [written_id(cell)]
    return exercises_checked(cell["source"]) if cell["cell_type"] == "code" else []


def prompts_in(cells: list[Cell]) -> dict[str, str]:
    """The text that asks each question: back from its cell to a heading, or the last question."""
    prompts: dict[str, str] = {}
    text = ""
    for cell in cells:
        source = without(INVITATION, cell["source"]).strip()
        if ids := questions_in(cell):
            for id in ids:
                prompts.setdefault(id, text.strip())
            text = ""
        elif cell["cell_type"] == "markdown" and not source.startswith("<details>"):
            text = re.split(r"(?m)^(?=#+ )", f"{text}\n\n{source}")[-1]
    return prompts


def marks_in(cells: list[Cell]) -> dict[str, float]:
    """What each question says that it is worth, as in "(5 marks)"."""
    found = {id: MARKS.findall(prompt) for id, prompt in prompts_in(cells).items()}
    return {id: float(numbers[-1].replace(",", ".")) for id, numbers in found.items() if numbers}


def ids_after_box(stamp: dict[str, Any], box: str) -> set[str]:
    """The ids that the cell after an answer box may have had when it was handed out."""
    if "next" in stamp:
        return {stamp["next"].get(box)}
    return set(AFTER_A_BOX_IN_FORMAT_1.split())
