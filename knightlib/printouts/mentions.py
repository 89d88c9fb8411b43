"""Find a list of squares in a text, and tell it from the squares that messages mention."""

import re
from collections import Counter
from itertools import islice, pairwise
from typing import NamedTuple

from knightlib.board import MAX_SIDE, Square, file_number, is_jump
from knightlib.files.text import quoted
from knightlib.printouts.lines import lines_of
from knightlib.printouts.numbering import TOO_BIG, UnreadableWalk

_N = r"(-?[0-9]{1,9})"
NAMES = re.compile(r"(?<![^\W0-9])(?:[NCK](?=[a-z]))?([a-z]{1,3}|[A-Z]{1,3})([0-9]{1,4})(?![0-9_])")
BRACKETED_PAIRS = re.compile(rf"[(\[{{<]\s*+{_N}(?:\s*+[,;]\s*+| \. | |\]\[){_N}\s*+[)\]}}>]")
# 3,4 but not a part of 3,4,5 or of 3, 4,5, 6.
BARE_PAIRS = re.compile(rf"(?<![\w,.])(?<![0-9], )(?<![\w,. ]-){_N},{_N}(?![\w,]|\.[0-9])")
IN_LINES = [NAMES, BRACKETED_PAIRS, BARE_PAIRS]
# Two numbers, perhaps after a step number ("3 4", "Move 7: row 3, column 4"), or else before one.
WHOLE_LINES = [
    re.compile(rf"(?m)^(?:[^0-9\n]*+[0-9]++)??[^0-9\n]*?{_N}[^0-9\n]+?{_N}[^0-9\n]*+$"),
    re.compile(rf"(?m)^[^0-9\n]*?{_N}[^0-9\n]+?{_N}[^0-9\n]++[0-9]++[^0-9\n]*+$"),
]
# Three or more cells in brackets, evenly spaced. Two could be the pair [3][4].
BOXED_CELLS = re.compile(r"\[[^][\n]{0,8}\](?=( ?))(?:\1\[[^][\n]{0,8}\]){2,}+")
DIGITS = re.compile(r"[0-9]{1,9}")
WORD = re.compile(r"[^\W\d_]+|^\)?[:?](?! ?[0-9])")  # or the end of a prompt: "(e.g. a1):"
BREAK = re.compile(r"[\n:]")
ONE_LIST = "Keep just one list of squares, and delete the messages around it."
LEFT_OUT = "Squares were left out at the dots. Print all of them."
MOST_MENTIONS = 2 * MAX_SIDE**2  # a list of moves names each square twice


class SquareList(NamedTuple):
    squares: list[Square]  # (rank, file from 0) for chess names, or else the two numbers
    numbers: list[int]  # none, unless every square has its step number
    are_names: bool
    notes: list[str]
    doubt: str  # why it cannot be trusted, should it turn out to be the text's walk
    rest: str  # the text with a word in place of each line of the list, so pairs are not cells


def unboxed(text: str) -> str:
    """Part a grid's bracketed cells, so that they are not taken for pairs such as [0][0][2][1]."""
    row = next((row[0] for row in BOXED_CELLS.finditer(text) if DIGITS.search(row[0])), "")
    pairs = [(int(a), int(b)) for a, b in BRACKETED_PAIRS.findall(row)]
    if not row or 2 * _jumps(pairs) >= len(pairs) > 0:
        return text
    return BOXED_CELLS.sub(lambda row: row[0].replace("[ ]", "[.]").replace("][", "] ["), text)


def longest_list(text: str, notations: list[re.Pattern[str]]) -> SquareList | None:
    lists = [found for notation in notations if (found := _find_list(text, notation))]
    return max(lists, key=lambda found: (len(found.squares), len(found.numbers)), default=None)


def _find_list(text: str, notation: re.Pattern[str]) -> SquareList | None:
    squares, spans, is_by_line = [], [], notation in WHOLE_LINES
    for match in islice(notation.finditer(text), MOST_MENTIONS + 1):
        a, b = match.groups()
        squares.append((int(b), file_number(a)) if notation is NAMES else (int(a), int(b)))
        spans.append((match.start(1), match.end(2)) if is_by_line else match.span())
    if len(squares) > MOST_MENTIONS:
        raise UnreadableWalk(TOO_BIG)
    if len(squares) < 2:
        alone = squares and not re.search(r"\w", text[: spans[0][0]] + text[spans[0][1] :])
        return SquareList(squares, [], notation is NAMES, [], "", "") if alone else None

    # The squares of a list are joined by the same words each time, most often by none.
    gaps = [text[end:start] for (_, end), (start, _) in pairwise(spans)]
    wording = list(map(_wording, gaps))
    counts = Counter(wording)
    usual, times = min(counts.items(), key=lambda pair: (-pair[1], len(pair[0])))
    if usual and times < 2 and not is_jump(*squares[:2]):
        return None
    low, high = _ends(squares, gaps, wording, usual)
    listed, end = squares[low : high + 1], spans[high][1]
    start = max(text.rfind("\n", 0, spans[low][0]) + 1, spans[low - 1][1] if low else 0)
    lead_in, lines = text[start : spans[low][0]], text[start:end].split("\n")
    numbers = _step_numbers([lead_in, *gaps[low:high]], text[end:].partition("\n")[0])
    if notation is not NAMES and _is_grid(listed, numbers, lines if is_by_line else []):
        return None

    known, doubt = set(listed), ""
    strays = [text[a:b] for (a, b), s in zip(spans, squares, strict=True) if s not in known]
    notes = [f"{quoted(' '.join(strays))} is in a message, not in the walk."] if strays else []
    if re.search(r"(?i)\b(?:mov|jump|salto)\w*\W+1\b", lead_in):
        notes.append("Move 1 is taken for the start (if it is not, list the start first).")
    if max(_jumps(squares[:low]), _jumps(squares[high + 1 :])) > 2:
        doubt = f"There is more than one list of squares here. {ONE_LIST}"
    if sum("..." in gap for gap in (*gaps[low:high], text[end : end + 5])) == 1 < high - low:
        doubt = LEFT_OUT
    # A bad jump across a message may be the message's fault, not the walk's.
    for i, (a, b) in enumerate(pairwise(listed), low):
        words = _wording(lead_in) if i == low and "[" not in lead_in else wording[i]
        is_message = words and counts[words] * 2 < times and BREAK.search(gaps[i])
        is_next_move = a == b and 3 < len(known) < len(listed) - 1  # as in a from/to table
        if is_message and not is_next_move and not is_jump(a, b):
            one, other = (quoted(text[slice(*span)]) for span in spans[i : i + 2])
            doubt = f"{one} and {other} may or may not be steps of one walk. {ONE_LIST}"
    rest = ["list " + notation.split(lines[0])[-1]]  # a grid may begin on a prompt's line
    rest += ["list" if notation.search(line) else line for line in lines[1:]]
    text = text[:start] + "\n".join(rest) + text[end:]
    return SquareList(listed, numbers, notation is NAMES, notes, doubt, text)


def _wording(gap: str) -> str:
    return " ".join(WORD.findall(gap)).lower()


def _jumps(squares: list[Square]) -> int:
    return sum(is_jump(a, b) for a, b in pairwise(squares))


def _ends(squares: list[Square], gaps: list[str], words: list[str], usual: str) -> tuple[int, int]:
    """The first and last square. Some are worded differently but carry on, as in "End: h8"."""
    low, high = words.index(usual), len(words) - words[::-1].index(usual)
    known = set(squares[low : high + 1])

    def belongs(new: int, end: int) -> bool:
        gap = gaps[min(new, end)]
        if squares[new] in known:  # only a move, at the head of its row, may name it again
            return new < end and not BREAK.search(gap)
        alike = new > end and usual != "" and usual in gap.lower()
        is_open = new > end or squares[end] != squares[end + 1]  # an announced start comes first
        return alike or (is_open and is_jump(squares[new], squares[end])) or not BREAK.search(gap)

    while low > 0 and belongs(low - 1, low):
        low -= 1
    while high < len(gaps) and belongs(high + 1, high):
        high += 1
    is_announced = squares[low] == squares[low + 1] and BREAK.search(gaps[low])
    return low + 1 if is_announced else low, high


def _step_numbers(before: list[str], after_last: str) -> list[int]:
    """The squares' step numbers, if each has one, either before it or after it."""
    lead_in, *between, last = (DIGITS.findall(gap) for gap in (*before, after_last))
    if not lead_in and not last and len(between) > 1 and between[0]:
        lead_in = [str(int(between[0][0]) - 1)]  # "Start: a1", then "Move 1: b3"
    for found in [lead_in, *between], [*between, last]:
        if all(len(each) == 1 for each in found):
            numbers = [int(each[0]) for each in found]
            # Other numbers, such as times or counts of moves, seldom run from 1 upwards.
            in_range = {number for number in numbers if 0 <= number <= len(numbers) + 1}
            if len(in_range) >= max(2, 0.75 * len(numbers)) and min(numbers) <= 2:
                return numbers
    return []


def _is_grid(pairs: list[Square], numbers: list[int], lines: list[str]) -> bool:
    """Whether pairs are rows of steps with no jumps, or their lines' third number is no step."""
    steps = sorted(number for pair in pairs for number in pair if number > 0)
    if len(pairs) > 2 and steps == list(range(1, len(steps) + 1)) and not _jumps(pairs):
        return True
    is_numbered = sum(b == a + 1 for a, b in pairwise(numbers)) > len(pairs) / 2
    return not is_numbered and any(line.filled[2:] for line in lines_of("\n".join(lines)))
