"""One rule for the labels of axes and the headings of tables, in every language.

Any words will do, unless they plainly belong to the other axis or to a worked example.
"""

import re
from typing import NamedTuple

from knightlib.course.checks.calls import Wrong
from knightlib.course.checks.figures.drawn import Drawn
from knightlib.support.translation import later, tr, wordings


class Meaning(NamedTuple):
    """What an axis or a column shows: its `name`, and how the `words` for it begin."""

    name: str
    words: str

    def is_named_in(self, label: str) -> bool:
        starts = tuple(word for words in wordings(self.words) for word in words.split("|"))
        return any(word.startswith(starts) for word in re.findall(r"[^\W_]+", label.lower()))


# Translators: each text with | in it lists the beginnings of the words that a student may use.
LENGTH = Meaning(later("the length of a walk"), later("length|square|step|move|jump|reach|visit"))
HOW_MANY = Meaning(
    later("how many there are"), later("walks|trials|frequen|count|times|share|probab|density")
)
PATIENCE = Meaning(later("the patience"), later("patience|miss|rolls"))
SHARE = Meaning(
    later("the share that gave up"), later("share|gave|giv|fraction|proportion|probab|rate|early")
)
ROW, COLUMN = Meaning(later("the row"), later("row")), Meaning(later("the column"), later("col"))
SO_FAR = Meaning(later("the number of values"), later("number|count|values|walks"))
MEAN = Meaning(later("the mean"), later("mean|average|avg|running|estimate"))
SIZE = Meaning(later("the size of the board"), later("size|board"))
MEAN_LENGTH = Meaning(later("the mean length"), later("mean|average|avg|length|reach"))
STEPS = Meaning(later("the number of steps"), later("steps|toss|flip"))
DISTANCE = Meaning(later("the distance"), later("distan|far|away|mean|average"))
# Translators: these must match the labels of the lessons' worked examples, in lower case.
EXAMPLES = (
    later("total of two dice"),
    later("number of rolls"),
    later("board size"),
    later("mean length"),
    later("neighbours"),
    "size",
    "mean",
)


def is_left_over(label: str, meaning: Meaning) -> bool:
    """Whether it is a worked example's label, and does not suit this chart."""
    is_example = any(label.strip().lower() in wordings(example) for example in EXAMPLES)
    return is_example and not meaning.is_named_in(label)


def are_swapped(first: str, second: str, one: Meaning, other: Meaning) -> bool:
    """Whether the labels plainly fit the other way round. One that names both says nothing."""

    def only(label: str, meaning: Meaning, rival: Meaning) -> bool:
        return meaning.is_named_in(label) and not rival.is_named_in(label)

    is_one_right = only(first, one, other) or only(second, other, one)
    return (only(first, other, one) or only(second, one, other)) and not is_one_right


def must_have_labels(drawn: Drawn) -> None:
    if not drawn.x_label and not drawn.y_label:
        raise Wrong(
            tr("The axes have no labels. Say what each shows, with plt.xlabel and plt.ylabel.")
        )
    if not drawn.x_label:
        raise Wrong(tr("The x axis, along the bottom, has no label. Add one with plt.xlabel."))
    if not drawn.y_label:
        raise Wrong(tr("The y axis, up the side, has no label. Add one with plt.ylabel."))


def must_be_labelled(drawn: Drawn, x: Meaning, y: Meaning) -> None:
    must_have_labels(drawn)
    truth = tr("The x axis shows {x}, and the y axis shows {y}.", x=tr(x.name), y=tr(y.name))
    is_swapped = are_swapped(drawn.x_label, drawn.y_label, x, y)
    for label, meaning, rival in (drawn.x_label, x, y), (drawn.y_label, y, x):
        belongs_opposite = is_swapped and rival.is_named_in(label)
        if is_left_over(label, meaning) and not belongs_opposite:
            fault = tr('The label "{label}" is left over from an example.', label=label)
            raise Wrong(f"{fault} {truth}")
    if is_swapped:
        raise Wrong(tr("The labels are swapped.") + " " + truth)
    if drawn.x_label.lower() == drawn.y_label.lower():
        raise Wrong(tr("Both axes have the same label.") + " " + truth)


def must_be_headed(first: str, second: str, one: Meaning, other: Meaning) -> None:
    """The same for the headings of two columns, which hold `one` and the `other`."""
    for heading, meaning in (first, one), (second, other):
        if is_left_over(heading, meaning) or are_swapped(first, second, one, other):
            message = tr(
                'The column headed "{heading}" holds {meaning}. Give it a heading that says so.',
                heading=heading,
                meaning=tr(meaning.name),
            )
            raise Wrong(message)
