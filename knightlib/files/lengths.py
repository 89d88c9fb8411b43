"""Walk lengths as a student's own program prints them: a list, or a two-column tally."""

import re
from collections import Counter
from itertools import pairwise

from knightlib.board import Board
from knightlib.files.text import plain, quoted

NUMBER = re.compile(r"(?:(?<![\w-])-)?[0-9]+(?:\.[0-9]+)?(?:[eE][+-]?[0-9]+)?")
# A count with its thousands set off, where the separator before it leaves no doubt.
THOUSANDS = re.compile(
    r'(?<=[0-9])(?:(?:[:;\t ]+"?|, ?")[0-9]{1,3}(?:,[0-9]{3})+|[,;\t]"?[0-9]{1,3}(?: [0-9]{3})+'
    r'|;"?[0-9]{1,3}(?:\.[0-9]{3})+)"? ?$'
)
DATE_OR_TIME = re.compile(r"\b[0-9]{1,4}([-/.:])[0-9]{1,2}\1[0-9]{1,4}(?![0-9])")
LAYOUTS = "Give one length on each line, or a length and its number of walks on each line."


def count_lengths(text: str, board: Board) -> Counter[int]:
    """How many walks had each length."""
    rows = [[_whole(number, line) for number in NUMBER.findall(line)] for line in _data(text)]
    firsts = [row[0] for row in rows]
    if len(rows) > 1 and all(len(row) == 2 for row in rows):
        return _from_two_columns(firsts, [row[1] for row in rows], board)
    rising = len(rows) > 4 and all(a < b for a, b in pairwise(firsts))
    if rising and any(len(row) > 1 for row in rows):
        raise ValueError(f"This table does not have two numbers on every line. {LAYOUTS}")
    lengths = Counter(number for row in rows for number in row)
    if lengths[1] == lengths[2] == lengths[3] == 1:
        raise ValueError(f"This looks like the steps of one walk, not many lengths. {LAYOUTS}")
    return lengths


def _data(text: str) -> list[str]:
    """The lines that hold the data, without headings and summaries such as "Mean: 36.2"."""
    # A dict or a list of pairs becomes a pair on each line.
    text = re.sub(
        r"(?<=[{( ])([\"']?[0-9]+[\"']?(?:: ?[0-9]+|, ?[0-9]+\))), ?", r"\1\n", plain(text)
    )
    text = re.sub(r"np\.int[0-9]+|Counter|array|dtype[=:] ?\w+", "", text)
    lines = [_without_clutter(line) for line in text.split("\n") if not DATE_OR_TIME.search(line)]
    lines = [line for line in lines if NUMBER.search(line)]
    if not lines:
        raise ValueError(f"There are no walk lengths here. {LAYOUTS}")
    wordings = [re.sub(r"s\b|[\W\d_]|(?<=[0-9])e(?=\+)", "", line.lower()) for line in lines]
    weights: Counter[str] = Counter()
    for line, wording in zip(lines, wordings, strict=True):
        weights[wording] += len(NUMBER.findall(line))
    usual = max(weights, key=lambda wording: (weights[wording], -len(wording)))
    if usual and wordings.count(usual) < 3:
        raise ValueError(f"There are no walk lengths here, only other text. {LAYOUTS}")
    low, high = wordings.index(usual), len(lines) - wordings[::-1].index(usual)
    for line, wording in zip(lines[low:high], wordings[low:high], strict=True):
        if wording != usual:
            raise ValueError(f"The line {quoted(line)} is not like the others. {LAYOUTS}")
    return lines[low:high]


def _without_clutter(line: str) -> str:
    """A line without a title before a whole list, and without the comma in "36: 1,250"."""
    title, _, rest = line.rpartition(":")
    if re.search(r"[^\W\d]", title) and len(NUMBER.findall(rest)) > 2:
        return rest
    return THOUSANDS.sub(lambda match: " " + re.sub("[^0-9]", "", match[0]), line)


def _whole(number: str, line: str) -> int:
    # 1.000 is refused too: it is one in some countries and a thousand in others.
    if len(number) > 30 or not float(number).is_integer() or re.search(r"\.000$", number):
        raise ValueError(f"The line {quoted(line)} holds {number[:30]}, not a plain whole number.")
    return int(float(number))


def _from_two_columns(left: list[int], right: list[int], board: Board) -> Counter[int]:
    # A tally that began at length 0 or 1 would have no walks of that length.
    if left[0] in (0, 1) and all(b == a + 1 for a, b in pairwise(left)) and right[0] > 0:
        return Counter(right)  # so the left column only numbers the walks
    readings = [
        (lengths, counts)
        for lengths, counts in ((left, right), (right, left))
        if len(set(lengths)) == len(lengths)
    ]
    if not readings:
        raise ValueError(f"Neither of these two columns lists each length once. {LAYOUTS}")
    # Some tools put the count first. The lengths are the column that fits, and is in order.
    lengths, counts = max(
        readings, key=lambda pair: (max(pair[0]) <= board.area, pair[0] == sorted(pair[0]))
    )
    return Counter(dict(zip(lengths, counts, strict=True)))
