"""Our tags and metadata in a notebook, and how each released format has them."""

from itertools import takewhile
from typing import Any, TypeAlias

Cell: TypeAlias = dict[str, Any]

FORMAT = 2
STAMP = "knightlib"  # the entry in a notebook's metadata, and in each check's output
WRITTEN = "written:"  # an answer box has this tag, followed by its id
FURTHER = "going-further"  # the tag of the first cell after the core
OLD_FURTHER = "## Going further"  # older notebooks have no tag, and only this heading

PLACEHOLDER = "✎ *Double-click here and write your answer.*"  # format 1 had it in every box
# Format 1 did not record which cell comes after each box. These are their ids.
AFTER_A_BOX_IN_FORMAT_1 = """
e1736c76 04595464 77fb4547 20242da1 1528e28d a9b3af5d 491dc3fa 9344179e 10dd6df4 f01c98b8
1325094e 023207a3 2d62ba0c 01f53fa6 32e5175b 58574709 113fa53b 9284957a bf55fdd8 6fdd8931
03a5346e be1095a9 f4580c8d 17e7515f 2848c158 77621191 08383968 23647c7f 2186a590 011fa559
fe9e33e1 b2971951 4d4e7db4 2cc3e467 ad8b0c12 8dfe7a4c d915831d e846207f 2344c92f a0f9c9a8
56c52dd6 b55105cb f1007c5c e398d152
"""


def tags_of(cell: Cell) -> list[str]:
    return list(cell.get("metadata", {}).get("tags", []))


def written_id(cell: Cell) -> str:
    """The id of an answer box. For any other cell it is empty."""
    ids = [tag.removeprefix(WRITTEN) for tag in tags_of(cell) if tag.startswith(WRITTEN)]
    return ids[0] if ids else ""


def core_of(cells: list[Cell]) -> list[Cell]:
    for place, cell in enumerate(cells):
        if FURTHER in tags_of(cell):
            return cells[:place]
    return list(takewhile(lambda cell: OLD_FURTHER not in cell["source"], cells))


def ids_after_box(stamp: dict[str, Any], box: str) -> set[str]:
    """The ids that the cell after an answer box may have had when it was handed out."""
    if "next" in stamp:
        return {stamp["next"].get(box)}
    return set(AFTER_A_BOX_IN_FORMAT_1.split())
