"""Two numbers on each line are a walk's number and its length, or a length and its count."""

from knightlib.classroom.printouts import labels
from knightlib.classroom.printouts.columns import cells_of
from knightlib.classroom.printouts.data_lines import Data, first_gap, rises


def numbering_column(data: Data) -> int | None:
    """Which column numbers the walks, if one does."""
    left, right = data.columns()
    before, _, after = data.words
    counts_from_one = right == list(range(1, len(right) + 1))
    if counts_from_one and len(right) > 4 and not rises(left):
        return 1  # "36 squares in walk 1"
    headings = cells_of(data.heading.removesuffix(":"))
    is_title = headings[-1].lower() == "lengths" and len(headings) > 1
    label = before.strip(" :=#[({\"'") or ("" if is_title else headings[0])
    if labels.WALK.search(label):
        return 0
    # A tally that began at length 0 or 1 would have no walks of that length.
    if left[0] in (0, 1) and rises(left) and right[0] > 0:
        return 0
    # A word before a number that goes up by one, unless the line says that it is a tally.
    is_labelled = any(map(str.isalpha, before)) and not labels.LENGTH_OR_MOVES.search(before)
    says_count = labels.COUNT.match(after.strip(" .,;)"))
    if is_labelled and not says_count and (not first_gap(left) or labels.SETTING.fullmatch(label)):
        return 0
    return None
