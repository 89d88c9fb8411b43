"""Find a list of squares in a text, and tell it from the squares that messages mention."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import islice, pairwise

from knightlib.board import MAX_SIDE, Square, file_number, is_jump
from knightlib.files.text import quoted
from knightlib.printouts.numbering import TOO_BIG, UnreadableWalk

_N = r"(-?[0-9]{1,9})"
NAMES = re.compile(r"(?<![^\W0-9])(?:N(?=[a-z]))?([a-z]{1,3}|[A-Z]{1,3})([0-9]{1,4})(?![0-9_])")
BRACKETED_PAIRS = re.compile(rf"[(\[{{<]\s*+{_N}(?:\s*+[,;]\s*+| \. | |\]\[){_N}\s*+[)\]}}>]")
# 3,4 but not a part of 3,4,5 or of 3, 4,5, 6.
BARE_PAIRS = re.compile(rf"(?<![\w,.])(?<![0-9], )(?<![\w,. ]-){_N},{_N}(?![\w,]|\.[0-9])")
# A line with two numbers, perhaps after a step number: "3 4" or "Move 7: row 3, column 4".
LINE_PAIRS = re.compile(rf"(?m)^(?:[^0-9\n]*+[0-9]++)??[^0-9\n]*?{_N}[^0-9\n]+?{_N}[^0-9\n]*+$")
# The same with the step number last.
LINE_PAIRS_THEN_STEP = re.compile(rf"(?m)^[^0-9\n]*?{_N}[^0-9\n]+?{_N}[^0-9\n]++[0-9]++[^0-9\n]*+$")
DIGITS = re.compile(r"[0-9]{1,9}")
WORD = re.compile(r"[^\W\d_]+")
ONE_LIST = "Keep just one list of squares, and delete the messages around it."
LEFT_OUT = "Squares were left out at the dots. Print all of them."
MOST_MENTIONS = 2 * MAX_SIDE**2  # a list of moves names each square twice


@dataclass
class SquareList:
    """Squares as written: (rank, file from 0) for chess names, or else the two numbers."""

    squares: list[Square]
    numbers: list[int] | None
    notation: re.Pattern[str]
    span: tuple[int, int]
    notes: tuple[str, ...] = ()
    doubt: str = ""  # why it cannot be trusted, should it turn out to be the text's walk

    @property
    def are_names(self) -> bool:
        return self.notation is NAMES


def find_list(text: str, notation: re.Pattern[str]) -> SquareList | None:
    """The list of squares that the text writes in this notation, if there is one."""
    squares, spans = [], []
    whole_lines = notation in (LINE_PAIRS, LINE_PAIRS_THEN_STEP)
    for match in islice(notation.finditer(text), MOST_MENTIONS + 1):
        a, b = match.groups()
        squares.append((int(b), file_number(a)) if notation is NAMES else (int(a), int(b)))
        spans.append((match.start(1), match.end(2)) if whole_lines else match.span())
    if len(squares) > MOST_MENTIONS:
        raise UnreadableWalk(TOO_BIG)
    if len(squares) < 2:
        alone = squares and not re.search(r"\w", text[: spans[0][0]] + text[spans[0][1] :])
        return SquareList(squares, None, notation, spans[0]) if alone else None

    # The squares of a list are joined by the same words each time, most often by none.
    gaps = [text[end:start] for (_, end), (start, _) in pairwise(spans)]
    wording = [_wording(gap) for gap in gaps]
    counts = Counter(wording)
    usual, times = min(counts.items(), key=lambda pair: (-pair[1], len(pair[0])))
    if usual and times < 2 and not is_jump(*squares[:2]):
        return None
    low, high = wording.index(usual), len(wording) - wording[::-1].index(usual)
    low, high = _with_ends(squares, gaps, usual, low, high)
    if squares[low] == squares[low + 1] and re.search(r"[\n:]", gaps[low]):
        low += 1  # the start was announced, then listed

    start, end = spans[low][0], spans[high][1]
    lead_in = text[max(text.rfind("\n", 0, start) + 1, spans[low - 1][1] if low else 0) : start]
    numbers = _step_numbers([lead_in, *gaps[low:high]], text[end:].partition("\n")[0])
    found = SquareList(squares[low : high + 1], numbers, notation, (start - len(lead_in), end))

    known = set(found.squares)
    strays = [text[a:b] for (a, b), s in zip(spans, squares, strict=True) if s not in known]
    if strays:
        found.notes = (f"{quoted(' '.join(strays))} is in a message, not in the walk.",)
    if any(_jumps(part) > 2 for part in (squares[:low], squares[high + 1 :])):
        found.doubt = f"There is more than one list of squares here. {ONE_LIST}"
    if sum("..." in gap for gap in (*gaps[low:high], text[end : end + 5])) == 1 < high - low:
        found.doubt = LEFT_OUT
    # A bad jump across a message may be the message's fault, not the walk's.
    for i in range(low, high):
        words = _wording(lead_in) if i == low and "[" not in lead_in else wording[i]
        is_message = words and counts[words] * 2 < times and "\n" in gaps[i]
        if is_message and not is_jump(squares[i], squares[i + 1]):
            one, other = (quoted(text[a:b]) for a, b in spans[i : i + 2])
            found.doubt = f"{one} and {other} may or may not be steps of one walk. {ONE_LIST}"
    return found


def without_list(text: str, found: SquareList) -> str:
    """The text with a word in place of each line of the list, so that pairs are not cells."""
    start, end = found.span
    first, *others = text[start:end].split("\n")
    lines = ["list " + found.notation.split(first)[-1]]  # a grid may begin on a prompt's line
    lines += ["list" if found.notation.search(line) else line for line in others]
    return text[:start] + "\n".join(lines) + text[end:]


def _wording(gap: str) -> str:
    return " ".join(WORD.findall(gap)).lower()


def _jumps(squares: list[Square]) -> int:
    return sum(is_jump(a, b) for a, b in pairwise(squares))


def _with_ends(
    squares: list[Square], gaps: list[str], usual: str, low: int, high: int
) -> tuple[int, int]:
    """Take in squares that are worded differently but carry on the walk, as in "End: h8"."""
    known = set(squares[low : high + 1])

    def belongs(new: int, end: int) -> bool:
        if not 0 <= new < len(squares):
            return False
        gap = gaps[min(new, end)]
        if squares[new] in known:  # only a move, at the head of its row, may name it again
            return new < end and not re.search(r"[\n:]", gap)
        alike = new > end and usual != "" and usual in gap.lower()
        return alike or is_jump(squares[new], squares[end]) or not re.search(r"[\n:]", gap)

    while belongs(low - 1, low):
        low -= 1
    while belongs(high + 1, high):
        high += 1
    return low, high


def _step_numbers(before: list[str], after_last: str) -> list[int] | None:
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
    return None
