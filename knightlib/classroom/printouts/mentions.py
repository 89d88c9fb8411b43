"""Find a list of squares in a text, and tell it from the squares that messages mention."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from itertools import islice, pairwise

from knightlib.board import MAX_SIDE, Square, is_jump
from knightlib.classroom.printouts.layout import Declined, with_numbers
from knightlib.classroom.printouts.notations import Notation, count_jumps
from knightlib.classroom.printouts.numbering import too_big
from knightlib.files.text import quoted
from knightlib.support.translation import later, tr

DIGITS = re.compile(r"[0-9]{1,9}")
WORD = re.compile(r"[^\W\d_]+|^\)?[:?](?! ?[0-9])")  # or the end of a prompt: "(e.g. a1):"
BREAK = re.compile(r"[\n:]")
MOVE_ONE = re.compile(r"(?i)\b(?:mov|jump|salto)\w*\W+1\b")
LEFT_OUT = later("Squares were left out at the dots. Print all of them.")
MOST_MENTIONS = 2 * MAX_SIDE**2  # a list of moves names each square twice


@dataclass
class SquareList:
    notation: Notation
    squares: list[Square]  # the two numbers as the notation gives them
    numbers: list[int]  # none, unless every square has its step number
    lines: list[str]
    before: str  # the line above, and the list as far as its first square
    skipped: list[str]
    notes: list[str]
    doubt: str  # why it cannot be trusted

    def declined(self, why: str, in_python: str = "") -> Declined:
        return Declined(why, self.lines[0], len(self.squares), in_python)


def longest_list(
    text: str, notations: list[Notation], is_wanted: Callable[[SquareList], bool] = bool
) -> SquareList:
    lists = [Mentions(text, notation).find_list() for notation in notations]
    wanted = [found for found in lists if found and is_wanted(found)]
    if not wanted:
        raise Declined()
    return max(wanted, key=lambda found: (len(found.squares), len(found.numbers)))


class Mentions:
    """Every square that a text writes in one notation. Gap i is between squares i and i + 1."""

    def __init__(self, text: str, notation: Notation) -> None:
        self.text, self.notation = text, notation
        self.squares: list[Square] = []
        self.spans: list[tuple[int, int]] = []
        for match in islice(notation.pattern.finditer(text), MOST_MENTIONS + 1):
            self.squares.append(notation.square(match))
            self.spans.append(
                (match.start(1), match.end(2)) if notation.whole_line else match.span()
            )
        if len(self.squares) > MOST_MENTIONS:
            raise Declined(too_big(), size=MOST_MENTIONS)
        self.gaps = [text[end:start] for (_, end), (start, _) in pairwise(self.spans)]
        self.wording = list(map(_wording, self.gaps))
        # The squares of a list are joined by the same words each time, most often by none.
        self.times = Counter(self.wording)
        self.usual = max(self.times, key=lambda words: (self.times[words], -len(words)), default="")

    def find_list(self) -> SquareList | None:
        if not self.squares:
            return None
        if len(self.squares) == 1:
            is_alone = not re.search(r"\w", self.notation.pattern.sub("", self.text))
            return self._list(0, 0) if is_alone else None
        is_prose = self.usual and self.times[self.usual] == 1
        if is_prose and not is_jump(*self.squares[:2]):
            return None
        return self._list(*self._ends())

    def _ends(self) -> tuple[int, int]:
        """The first and last square. Some are worded differently but carry on, as in "End: h8"."""
        low = self.wording.index(self.usual)
        high = len(self.wording) - self.wording[::-1].index(self.usual)
        listed = set(self.squares[low : high + 1])
        while low > 0 and self._leads_in(low - 1, listed):
            low -= 1
        while high < len(self.gaps) and self._carries_on(high + 1, listed):
            high += 1
        is_announced = self.squares[low] == self.squares[low + 1] and BREAK.search(self.gaps[low])
        return low + 1 if is_announced else low, high

    def _leads_in(self, place: int, listed: set[Square]) -> bool:
        if not BREAK.search(self.gaps[place]):
            return True
        square, first, second = self.squares[place : place + 3]
        is_announced = first == second  # then the list begins with it
        return square not in listed and is_jump(square, first) and not is_announced

    def _carries_on(self, place: int, listed: set[Square]) -> bool:
        square, gap = self.squares[place], self.gaps[place - 1]
        if square in listed:
            return False
        is_worded_alike = bool(self.usual) and self.usual in gap.lower()
        return is_worded_alike or is_jump(self.squares[place - 1], square) or not BREAK.search(gap)

    def _list(self, low: int, high: int) -> SquareList:
        text, first, end = self.text, self.spans[low][0], self.spans[high][1]
        line_start = text.rfind("\n", 0, first) + 1
        start = max(line_start, self.spans[low - 1][1]) if low else line_start
        lead_in = text[start:first]
        after_last, _, below = text[end:].partition("\n")
        above = text[:line_start].rstrip().split("\n")
        headings = [line for line in above if re.search(r"\w", line)][-1:]
        return SquareList(
            self.notation,
            self.squares[low : high + 1],
            _step_numbers([lead_in, *self.gaps[low:high]], after_last),
            with_numbers((text[line_start:end] + after_last).split("\n")),
            "\n".join([*headings, text[line_start : self.spans[low][1]]]),
            with_numbers([*above, *below.split("\n")]),
            self._notes(low, high, lead_in),
            self._doubt(low, high, lead_in),
        )

    def _written(self, place: int) -> str:
        return self.text[slice(*self.spans[place])]

    def _notes(self, low: int, high: int, lead_in: str) -> list[str]:
        listed = set(self.squares[low : high + 1])
        others = [self._written(i) for i, square in enumerate(self.squares) if square not in listed]
        notes = []
        if others:
            squares = quoted(" ".join(others))
            notes.append(tr("{squares} is in a message, not in the walk.", squares=squares))
        if MOVE_ONE.search(lead_in):
            notes.append(tr("Move 1 is taken for the start (if it is not, list the start first)."))
        return notes

    def _doubt(self, low: int, high: int, lead_in: str) -> str:
        if places := self._bad_jumps_across_messages(low, high, lead_in):
            one, other = quoted(self._written(places[0])), quoted(self._written(places[0] + 1))
            return tr(
                "{one} and {other} may or may not be steps of one walk. "
                "Keep just one list of squares, and delete the messages around it.",
                one=one,
                other=other,
            )
        end = self.spans[high][1]
        dotted = [gap for gap in (*self.gaps[low:high], self.text[end : end + 5]) if "..." in gap]
        # Dots in every gap are only a separator.
        if len(dotted) == 1 and high - low > 1:
            return tr(LEFT_OUT)
        if max(count_jumps(self.squares[:low]), count_jumps(self.squares[high + 1 :])) > 2:
            return tr(
                "There is more than one list of squares here. "
                "Keep just one list of squares, and delete the messages around it."
            )
        return ""

    def _bad_jumps_across_messages(self, low: int, high: int, lead_in: str) -> list[int]:
        """Such a jump may be the message's fault, and not the walk's."""
        different = len(set(self.squares[low : high + 1]))
        lists_moves = different > 3 and different < high - low  # many squares come twice
        places = []
        for place in range(low, high):
            words = self.wording[place]
            if place == low and "[" not in lead_in:
                words = _wording(lead_in)
            is_unusual = bool(words) and 2 * self.times[words] < self.times[self.usual]
            if not is_unusual or not BREAK.search(self.gaps[place]):
                continue
            one, other = self.squares[place : place + 2]
            is_next_move = one == other and lists_moves
            if not is_next_move and not is_jump(one, other):
                places.append(place)
        return places


def _wording(gap: str) -> str:
    return " ".join(WORD.findall(gap)).lower()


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
