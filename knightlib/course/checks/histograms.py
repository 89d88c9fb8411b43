"""Checks on a student's histogram of lengths, with a reply to each usual mistake."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from math import ceil

import numpy as np

from knightlib.course.checks.calls import Wrong
from knightlib.course.checks.figures.drawn import Bar, Drawn
from knightlib.course.checks.pictures import are_close, mentions, must_be_labelled
from knightlib.support.translation import later, tr, wordings

BINS = later("Give each length a bar of its own, with bins=range(1, board.area + 2).")
COUNTS = later(
    "The bars add up to only {total:g}, which is too few. Is this a histogram of the counts? "
    "plt.hist does the counting itself, so give it the list with one length for each walk."
)
# Translators: these three must match the axis labels in the lessons, in lower case.
EXAMPLE_X_LABEL = later("total of two dice")
EXAMPLE_Y_LABEL = later("number of rolls")
WALKS_LABEL = later("number of walks")


def length_of(bar: Bar) -> int:
    """The length that a bar stands for: it starts there, or has its middle there."""
    left, right, _ = bar
    return ceil((left + right) / 2 - 0.501)


def filled_bars(drawn: Drawn) -> list[Bar]:
    bars = [bar for bar in drawn.bars if bar[2] > 0]
    if drawn.bars and not bars:
        raise Wrong(
            _with_bins(tr("The bins end before the walks' lengths begin, so every bar is empty."))
        )
    if not bars:
        raise Wrong(tr("It has no bars. A histogram has a bar for each length: use plt.hist."))
    if bars != sorted(bars):
        raise Wrong(tr("The bars are not in order of length. Sort them, or use plt.hist."))
    return bars


def must_be_histogram(drawn: Drawn, lengths: Sequence[int]) -> None:
    """The bars may show numbers of walks or shares."""
    bars, counts = filled_bars(drawn), Counter(lengths)
    heights = np.array([height for _, _, height in bars])
    shares = [counts[length] / len(lengths) for length in sorted(counts)]
    are_in_place = list(map(length_of, bars)) == sorted(counts)
    if not are_in_place or not are_close(heights / heights.sum(), shares):
        raise Wrong(_what_is_wrong(drawn, lengths))
    must_have_even_bins(drawn)
    must_be_labelled(drawn)
    if drawn.x_label in wordings(EXAMPLE_X_LABEL) or drawn.y_label in wordings(EXAMPLE_Y_LABEL):
        raise Wrong(tr("It still has the example's labels. Say what your own axes show."))
    if mentions(drawn.x_label, WALKS_LABEL):
        raise Wrong(
            tr("The labels are swapped. Lengths run along x, and the walks are counted up y.")
        )


def must_have_even_bins(drawn: Drawn) -> None:
    """Bins such as 0.7 wide catch a whole number now and then, and leave false gaps."""
    widths = {round(right - left, 6) for left, right, _ in drawn.bars}
    steps = {round(b[0] - a[0], 6) for a, b in pairwise(drawn.bars)}
    if len(widths) == 1 and steps == widths and not round(1 / min(widths), 3).is_integer():
        raise Wrong(_with_bins(tr("Some bins hold no whole number, so they leave false gaps.")))


def is_of_counts(drawn: Drawn, most_lengths: int) -> bool:
    """Whether the bars count the lengths there are, and not the walks."""
    heights = [height for _, _, height in drawn.bars]
    return all(height % 1 == 0 for height in heights) and 1 < sum(heights) <= most_lengths


def _with_bins(fault: str) -> str:
    return fault + " " + tr(BINS)


def _what_is_wrong(drawn: Drawn, lengths: Sequence[int]) -> str:
    heights = [height for _, _, height in drawn.bars]
    if heights == list(lengths):
        return tr("It has a bar for each walk. A histogram has one for each length: use plt.hist.")
    if len({bar[:2] for bar in drawn.bars}) < len(drawn.bars):
        return tr("It has several histograms on top of each other. Draw just once, after the loop.")
    first, last = length_of(drawn.bars[0]), drawn.bars[-1][1]
    left_out = [n for n in lengths if n < min(first, drawn.bars[0][0]) or n > last]
    if is_of_counts(drawn, len(lengths) // 2) and sum(heights) != len(lengths) - len(left_out):
        return tr(COUNTS, total=sum(heights))
    if left_out:
        return _with_bins(
            tr(
                "The bins skip some lengths: the walks of length {length} have no bar.",
                length=left_out[0],
            )
        )
    for left, right, _ in drawn.bars:
        # Only the last bin includes its right edge.
        inside = sorted({n for n in lengths if left <= n < right or n == right == last})
        if len(inside) > 1:
            return _with_bins(
                tr(
                    "The bins merge lengths: {first} and {second} share one bar.",
                    first=inside[0],
                    second=inside[1],
                )
            )
    return tr("The bars do not show how many of those walks had each length.")
