"""Checks on a student's histogram, with a reply to each usual mistake."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from math import ceil

import numpy as np

from knightlib.course.checks.calls import Wrong
from knightlib.course.checks.figures.drawn import Bar, Drawn
from knightlib.course.checks.pictures import DrawingCall, are_close
from knightlib.support.translation import later, tr

BINS = later("Give each length a bar of its own, with bins=range(1, board.area + 2).")
COUNTS = later(
    "The bars add up to only {total:g}, which is too few. Is this a histogram of the counts? "
    "plt.hist does the counting itself, so give it the list with one result for each try."
)
ONE_NUMBER = later(
    "This is a histogram of one number at most. "
    "Give plt.hist the whole list of results, and not the number of them or the last one."
)
IN_A_LOOP = later("It draws a histogram each time round the loop. Draw just once, after the loop.")


def length_of(bar: Bar) -> int:
    """The length that a bar stands for: it starts there, or has its middle there."""
    left, right, _ = bar
    return ceil((left + right) / 2 - 0.501)


def filled_bars(drawn: Drawn) -> list[Bar]:
    return [bar for bar in drawn.bars if bar[2] > 0]


def must_draw_once(call: DrawingCall, tries: int) -> None:
    """Ask with just a few tries, since hundreds of histograms would take minutes."""
    if sum(drawn.bar_sets for drawn in call.charts) >= tries:
        raise call.fault(tr(IN_A_LOOP))


def must_have_bars(drawn: Drawn) -> None:
    if not drawn.bars:
        raise Wrong(tr("It has no bars. Draw the results with plt.hist."))


def must_be_in_order(drawn: Drawn) -> None:
    if drawn.bars != sorted(drawn.bars):
        raise Wrong(tr("The bars are not in order of length. Sort them, or use plt.hist."))


def must_count_each_length(drawn: Drawn, lengths: Sequence[int]) -> None:
    """The bars may show numbers of walks or shares."""
    must_be_in_order(drawn)
    bars, counts = filled_bars(drawn), Counter(lengths)
    heights = np.array([height for _, _, height in bars])
    shares = [counts[length] / len(lengths) for length in sorted(counts)]
    if not _stand_at(drawn, sorted(counts)) or not are_close(heights / heights.sum(), shares):
        raise Wrong(_what_is_wrong(drawn, lengths))
    must_have_even_bins(drawn)


def _stand_at(drawn: Drawn, lengths: list[int]) -> bool:
    bars = filled_bars(drawn)
    if len(bars) != len(lengths):
        return False
    pairs = list(zip(bars, lengths, strict=True))
    if drawn.named_xs:
        pairs = [(bar, n) for bar, n in pairs if round(sum(bar[:2]) / 2, 6) in drawn.named_xs]
    return all(length_of(bar) == length for bar, length in pairs)


def must_count(drawn: Drawn, values: Sequence[float]) -> None:
    """Any bins will do, if they hold every value."""
    bars = filled_bars(drawn)
    last = drawn.bars[-1][1]
    edges = [(left, right) for left, right, _ in bars]
    counts = [sum(a <= value < b or value == b == last for value in values) for a, b in edges]
    nearest = Counter(_nearest(edges, value) for value in values)
    heights = np.array([height for _, _, height in bars])
    for found in counts, [nearest[edge] for edge in edges]:  # bars may be narrower than their bins
        if len(bars) > 1 and are_close(heights / heights.sum(), np.divide(found, len(values))):
            return
    if sum(heights) <= 1 and all(heights % 1 == 0):
        raise Wrong(tr(ONE_NUMBER))
    if max(values) > last + 1 or min(values) < drawn.bars[0][0] - 1:
        raise Wrong(tr("Some results lie outside the bins. Widen the bins, or leave bins= out."))
    raise Wrong(tr("The bars do not show how often each result came up."))


def _nearest(edges: list[tuple[float, float]], value: float) -> tuple[float, float] | None:
    """A value halfway between two bars belongs to the right one, as in plt.hist."""
    return min(edges[::-1], key=lambda bar: round(abs(sum(bar) / 2 - value), 6), default=None)


def must_have_even_bins(drawn: Drawn) -> None:
    """Bins such as 0.7 wide catch a whole number now and then, and leave false gaps."""
    widths = {round(right - left, 6) for left, right, _ in drawn.bars}
    steps = {round(b[0] - a[0], 6) for a, b in pairwise(drawn.bars)}
    if len(widths) == 1 and steps == widths and not round(1 / min(widths), 3).is_integer():
        raise Wrong(_with_bins(tr("Some bins hold no whole number, so they leave false gaps.")))


def why_too_few(drawn: Drawn, most_lengths: int) -> str:
    """If the bars count one number, or the lengths there are and not the walks, this says so."""
    heights = [height for _, _, height in drawn.bars]
    if any(height % 1 for height in heights) or sum(heights) > most_lengths:
        return ""
    return tr(ONE_NUMBER) if sum(heights) <= 1 else tr(COUNTS, total=sum(heights))


def _with_bins(fault: str) -> str:
    return fault + " " + tr(BINS)


def _what_is_wrong(drawn: Drawn, lengths: Sequence[int]) -> str:
    heights = [height for _, _, height in drawn.bars]
    if heights == list(lengths):
        return tr("It has a bar for each walk. A histogram has one for each length: use plt.hist.")
    if len({bar[:2] for bar in drawn.bars}) < len(drawn.bars):
        return tr("It has several histograms on top of each other. Draw just once, after the loop.")
    first, last = min(length_of(drawn.bars[0]), drawn.bars[0][0]), drawn.bars[-1][1]
    left_out = [length for length in lengths if not first <= length <= last]
    too_few = why_too_few(drawn, len(lengths) // 2)
    if too_few and sum(heights) != len(lengths) - len(left_out):  # so the bins are not the cause
        return too_few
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
