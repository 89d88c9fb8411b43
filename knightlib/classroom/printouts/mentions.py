"""Find a list of squares in a text, and tell it from the squares that messages mention."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from itertools import islice, pairwise, takewhile

from knightlib.board import MAX_SIDE, Square, is_jump
from knightlib.classroom.printouts import labels
from knightlib.classroom.printouts.layout import Declined, with_numbers
from knightlib.classroom.printouts.notations import Notation, count_jumps
from knightlib.classroom.printouts.numbering import too_big
from knightlib.files.text import quoted
from knightlib.support.translation import later, tr

DIGITS = re.compile(r"[0-9]{1,9}")
WORD = re.compile(r"[^\W\d_]+|^\)?[:?](?! ?[0-9])")  # or the end of a prompt: "(e.g. a1):"
LETTER = re.compile(r"[^\W\d_]")
BREAK = re.compile(r"[\n:]")
MOVE_ONE = re.compile(r"(?i)\b(?:mov|jump|salto)\w*\W+1\b")
LEFT_OUT = later("Squares were left out at the dots. Print all of them.")
WIDEST_ROW = 4  # squares, in a table of moves
MOST_MENTIONS = 2 * MAX_SIDE**2  # a list of moves names each square twice


@dataclass
class SquareList:
    notation: Notation
    squares: list[Square]  # the two numbers as the notation gives them
    numbers: list[int]  # none, unless every square has its step number
    lines: list[str]
    before: str  # the line above, and the list as far as its first square
    above: str  # all the lines before the list
    skipped: list[str]
    notes: list[str]
    doubt: str  # why it cannot be trusted

    def declined(self, why: str, in_python: str = "") -> Declined:
        # A table of moves names each square several times, and is no longer a walk for that.
        return Declined(why, self.lines[0], len(set(self.squares)), in_python)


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
        self._forget_a_second_printing()
        self.gaps = [text[end:start] for (_, end), (start, _) in pairwise(self.spans)]
        self.wording = list(map(_wording, self.gaps))
        # The squares of a list are joined by the same words each time, most often by none.
        self.times = Counter(self.wording)
        self.usual = max(self.times, key=lambda words: (self.times[words], -len(words)), default="")

    def _forget_a_second_printing(self) -> None:
        """A program may print its walk again below, as a search tree for instance."""
        walk = list(dict.fromkeys(self.squares))
        again = len(self.squares) - len(walk)
        if len(walk) > 2 and again >= len(walk) and self.squares[again:] == walk:
            gap = self.text[self.spans[again - 1][1] : self.spans[again][0]]
            if "\n" in gap and len(set(self.squares[:again])) == len(walk):
                del self.squares[again:], self.spans[again:]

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
        lead_in = self._lead_in(low)
        after_last, _, below = text[end:].partition("\n")
        above = text[:line_start].rstrip().split("\n")
        headings = [line for line in above if re.search(r"\w", line)][-1:]
        return SquareList(
            self.notation,
            self.squares[low : high + 1],
            _step_numbers([lead_in, *self.gaps[low:high]], after_last),
            with_numbers((text[line_start:end] + after_last).split("\n")),
            "\n".join([*headings, text[line_start : self.spans[low][1]]]),
            text[:line_start],
            with_numbers([*above, *below.split("\n")]),
            self._notes(low, high, lead_in),
            self._doubt(low, high),
        )

    def _written(self, place: int) -> str:
        return self.text[slice(*self.spans[place])]

    def _gap_before(self, place: int) -> str:
        return self.gaps[place - 1] if place else self.text[: self.spans[0][0]]

    def _lead_in(self, place: int) -> str:
        """What comes before a square on its own line, back to any other square."""
        return self._gap_before(place).rpartition("\n")[2]

    def _rest_of_line(self, place: int) -> str:
        return self.text[self.spans[place][1] :].partition("\n")[0]

    def _line_of(self, place: int) -> str:
        before = self.text[: self.spans[place][1]].rpartition("\n")[2]
        return (before + self._rest_of_line(place)).strip()

    def _is_labelled_like(self, place: int, other: int) -> bool:
        """Whether both have a label such as "Move 7:". A prompt may come before this one's."""
        ours, theirs = (DIGITS.sub("0", self._lead_in(i)).strip() for i in (place, other))
        return bool(re.search(r"\w", theirs)) and ours.endswith(theirs)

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

    def _doubt(self, low: int, high: int) -> str:
        if places := self._unexplained_ends(low, high):
            return tr(
                "{square} in the line {line} may or may not be a step of the walk. "
                "If it is, write it like the other steps. Then delete the messages around them.",
                square=quoted(self._written(places[0])),
                line=quoted(self._line_of(places[0])),
            )
        if places := self._bad_jumps_across_messages(low, high):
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

    def _unexplained_ends(self, low: int, high: int) -> list[int]:
        """Squares that stand apart from the list. A prompt may name one that is a jump away."""
        if low == high:
            return []
        gaps = range(low, high)
        leading = list(takewhile(self._is_rarely_worded, gaps))
        trailing = [gap + 1 for gap in takewhile(self._is_rarely_worded, reversed(gaps))]
        if self._has_words_of_its_own(low, high):
            leading.append(low)
        if self._begins_a_message(high):
            trailing.append(high)
        return [
            *(place for place in leading if not self._is_first_step(place, high)),
            *(place for place in trailing if not self._is_last_step(place)),
        ]

    def _is_rarely_worded(self, gap: int) -> bool:
        words = self.wording[gap]
        is_rare = self.times[words] == 1 or 2 * self.times[words] < self.times[self.usual]
        return is_rare and words != self.usual

    def _has_words_of_its_own(self, low: int, high: int) -> bool:
        """Words before the first square are the list's title, if the list runs straight on."""
        gap, *following = self.gaps[low : min(high, low + WIDEST_ROW + 1)]
        runs_on = not following or _marks(gap) in map(_marks, following)
        lead_in = self._lead_in(low)
        opens_the_list = "[" in lead_in and "]" not in gap  # as "array([" does
        return bool(LETTER.search(lead_in)) and not opens_the_list and ("\n" in gap or not runs_on)

    def _begins_a_message(self, high: int) -> bool:
        words = _wording(self._rest_of_line(high))
        is_like_the_line_above = words == _wording(self._rest_of_line(high - 1))
        begins_a_line = not self._lead_in(high).strip() and "\n" in self.gaps[high - 1]
        return begins_a_line and bool(words) and not is_like_the_line_above

    def _is_first_step(self, place: int, high: int) -> bool:
        following = range(place + 1, min(place + WIDEST_ROW, high) + 1)
        if any(self._is_labelled_like(place, other) for other in following):
            return True
        is_labelled = bool(labels.FIRST_STEP.search(self._gap_before(place)))
        return is_labelled and is_jump(*self.squares[place : place + 2])

    def _is_last_step(self, place: int) -> bool:
        if self._is_labelled_like(place, place - 1):
            return True
        is_remarked_on = re.match(rf"(?i)\W*{labels.END}", self._rest_of_line(place))
        return bool(labels.LAST_STEP.search(self._gap_before(place)) or is_remarked_on)

    def _bad_jumps_across_messages(self, low: int, high: int) -> list[int]:
        """Such a jump may be the message's fault, and not the walk's."""
        different = len(set(self.squares[low : high + 1]))
        lists_moves = different > 3 and different < high - low  # many squares come twice
        places = []
        for place in range(low, high):
            words = self.wording[place]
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


def _marks(gap: str) -> str:
    return re.sub(r"[\w\s]", "", gap)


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
