"""Find the run of like lines that holds a program's lengths, and account for every other line."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import TypeAlias

from knightlib.classroom.printouts import labels
from knightlib.classroom.printouts.columns import SEPARATOR, cells_of, headings_over
from knightlib.classroom.printouts.layout import Declined, Printout, Reading, with_numbers
from knightlib.files.text import quoted
from knightlib.support.translation import later, tr

Lengths: TypeAlias = Counter[int]  # how many walks had each length

NUMBER = re.compile(r"(?:(?<![\w-])-)?[0-9]+(?:\.[0-9]+)?(?:[eE][+-]?[0-9]+)?")
# A count with its thousands set off, where the separator before it leaves no doubt.
THOUSANDS = re.compile(
    r'(?<=[0-9])(?:[:;\t ]+"?|, ?")[0-9]{1,3}(?:,[0-9]{3})+"?$'
    r'|(?<=[0-9])[,;\t]"?(?:[0-9]{1,3}(?: [0-9]{3})+|(?<=[;"])[0-9]{1,3}(?:\.[0-9]{3})+)"?$'
)
DATE_OR_TIME = re.compile(r"\b[0-9]{1,4}([-/.:])[0-9]{1,2}\1[0-9]{1,4}(?![0-9])")
PAIR = re.compile(r"(?<=[{(\[ ])([\"']?[0-9]+[\"']?[:=] ?[0-9]+|(?<=[(\[])[0-9]+, ?[0-9]+[)\]]), ?")
PYTHONS_OWN = re.compile(
    r"(?:Counter|array)(?=\()|defaultdict\(<.*?>,|,\s*(?:shape=\([0-9]+,\)|dtype=\w+)"
)
SHORTENED = re.compile(r"[^a-zA-Z]*?(?<!\.)\.{2,3}(?!\.)")
HAS_A_SQUARE = re.compile(r"[a-zA-Z]|\([0-9]+, ?[0-9]+\) ?[,;\t ]")
BAR = re.compile(r"[0-9][\W_]*?(?:[*#@%▀-◿]|([-=+|xX])\1)")
NO_COUNTS = later("These lines have bars, percentages or gaps for counts.")
WALKS_OR_GROUPS = later("These rows may be single walks, or groups of them.")
SHORTEST_STUCK = 4  # squares. A smaller number is a count


@dataclass
class Data:
    heading: str
    lines: list[str]
    rows: list[list[int]]  # the numbers on each line
    skipped: list[str]
    is_series: bool  # pandas printed it

    @property
    def words(self) -> list[str]:
        """What is before, between and after the numbers of the first line."""
        return NUMBER.split(self.lines[0])

    @property
    def has_length_column(self) -> bool:
        """Whether the heading surely names the columns, and one of them as the lengths."""
        names = column_names(self.lines[0], self.heading)
        return bool(names) and bool(SEPARATOR.search(self.heading))

    @property
    def has_counts(self) -> bool:
        are_headings = SEPARATOR.search(self.heading) or labels.LENGTH.match(self.heading)
        return bool(are_headings) and any(map(labels.COUNT.match, cells_of(self.heading)[1:]))

    @property
    def is_two_columns(self) -> bool:
        """Two numbers alone are two lengths, unless they are a dict's or a tuple's pair."""
        if any(len(row) != 2 for row in self.rows):
            return False
        if len(self.rows) > 1 or self.has_counts or self.is_series:
            return True
        before, between, _ = self.words
        return ":" in between or before in ("[(", "[[") or min(self.rows[0]) < SHORTEST_STUCK

    def columns(self) -> list[list[int]]:
        return [list(column) for column in zip(*self.rows, strict=False)]

    def declined(self, why: str) -> Declined:
        return Declined(why, self.lines[0], len(self.lines))

    def reading(self, lengths: Lengths, assumed: str) -> Reading[Lengths]:
        return Reading(lengths, [assumed], self.skipped, size=len(self.lines))


@lru_cache(maxsize=1)  # several layouts ask in turn
def data_in(printout: Printout) -> Data:
    """No other line may be among the data, or be like them."""
    lines = list(map(_ungrouped, lines_in(printout)))
    places = _places_of_data(lines)
    heading = lines[places[0] - 1] if places[0] else ""
    area = printout.board.area if printout.board else 0
    _refuse_odd_lines(lines, places, heading, area)
    if labels.PROMPT.search(heading) and _says_how_many(lines[places[0]], len(places) - 1):
        places = places[1:]
    used = set(places)
    own = [lines[place] for place in places]
    rows = [[whole(number, line) for number in NUMBER.findall(line)] for line in own]
    skipped = with_numbers(line for place, line in enumerate(lines) if place not in used)
    data = Data(heading, own, rows, skipped, is_series="dtype:" in printout.text)
    _refuse_shares_and_bars(data)
    below = lines[places[-1] + 1 : places[-1] + 2]
    for line in heading, *filter(labels.PROMPT.search, below):
        _refuse_a_row_after_a_prompt(line, data, area)
    return data


def lines_in(printout: Printout) -> list[str]:
    """Each pair in a dict or in a list of pairs gets a line, as does the title before a list."""
    text = PAIR.sub(r"\1\n", PYTHONS_OWN.sub("", printout.text)).replace("{", "\n{")
    lines = []
    for line in map(str.strip, text.split("\n")):
        title, colon, rest = line.rpartition(":")
        if SHORTENED.match(rest if line[:1].isalpha() else line):
            why = tr(
                "Walks were left out at the dots in {line}. Print them all.", line=quoted(line)
            )
            raise Declined(why, line, 1)
        is_list = len(NUMBER.findall(rest)) > 2 and not wording(rest)
        if is_list and re.search(r"[^\W\d]", title):
            lines += [labels.BATCH.sub("batch", title) + colon, rest.strip(" []")]
        else:
            lines.append(line)
    return [line for line in lines if re.search(r"\w", line) and not DATE_OR_TIME.search(line)]


def column_names(row: str, heading: str) -> list[str]:
    """The headings over a row, if just one of them names the lengths, and they are no title."""
    if not labels.LENGTH.search(heading) or wording(heading) == wording(row):
        return []
    names = headings_over(row, heading)
    if len(names) < 2 or sum(bool(labels.LENGTH.search(name)) for name in names) != 1:
        return []
    return [] if _is_a_title(heading, names, row) else names


def _is_a_title(heading: str, names: list[str], row: str) -> bool:
    """A title is written like a sentence: "Walk lengths", or "Squares, start included"."""
    is_sentence = heading[0].isupper() and heading[1:].islower()
    if not is_sentence or HAS_A_SQUARE.search(row):
        return False
    return not SEPARATOR.search(heading) or (", " in heading and " " in names[1])


def _places_of_data(lines: list[str]) -> list[int]:
    """The data are the lines with one wording that hold the most numbers."""
    wordings = list(map(wording, lines))
    times, weights = Counter(wordings), Counter[str]()
    for line, words in zip(lines, wordings, strict=True):
        if times[words] > 2 or not words or re.fullmatch(r"(?i)walk \d+\W+\d+", line):
            weights[words] += len(NUMBER.findall(line))
    if not weights.total():
        raise Declined(with_advice(tr("There are no walk lengths here.")), size=1)
    usual = max(weights, key=lambda words: (weights[words], -len(words)))
    return [i for i, line in enumerate(lines) if wordings[i] == usual and NUMBER.search(line)]


def _refuse_odd_lines(lines: list[str], places: list[int], heading: str, area: int) -> None:
    first, last, row = places[0], places[-1], lines[places[0]]
    wordings = list(map(wording, lines))
    times = Counter(wordings)
    for place, line in enumerate(lines):
        is_worded_alike = wordings[place] == wordings[first]
        if is_worded_alike and NUMBER.search(line):
            continue
        if is_worded_alike or labels.MISSING.fullmatch(line):
            why = tr("One walk has {line} in place of its length.", line=quoted(line))
            raise Declined(why, line, 1)
        is_odd = _is_like(line, row, is_above=place < first)
        if first < place and place < last:
            is_rare = 2 * times[wordings[place]] < len(places)
            is_odd |= bool(NUMBER.search(line))
            is_odd |= line != heading and _is_a_label(line, is_before_last=place + 1 == last)
            is_odd |= is_rare and _stands_for_a_tour(lines, place, area)
        if is_odd:
            raise not_like_the_others(line, 1)


def not_like_the_others(line: str, size: int) -> Declined:
    why = tr("The line {line} is not like the others.", line=quoted(line))
    return Declined(with_advice(why), line, size)


def with_advice(why: str) -> str:
    advice = tr(
        "Give a length on each line, a length and its count, or a column headed Squares. "
        "Or say what this is, with layout= or column=."
    )
    return f"{why} {advice}"


def _is_a_label(line: str, is_before_last: bool) -> bool:
    """Whether it says what the next number is: "best =", or "The best was" before the last."""
    return line.endswith((":", "=")) or (is_before_last and bool(labels.SUMMARY.match(line)))


def _stands_for_a_tour(lines: list[str], place: int, area: int) -> bool:
    """ "Full tour!" may be in place of a length, unless that length is beside it."""
    beside = " ".join(lines[place - 1 : place + 2])
    return bool(labels.TOUR.match(lines[place])) and str(area) not in beside


def _says_how_many(line: str, count: int) -> bool:
    return count > 0 and line == str(count)


def _is_like(line: str, row: str, is_above: bool) -> bool:
    """Whether a line begins or ends as a row does, and is neither a summary nor a title."""
    ours, theirs = NUMBER.split(line), NUMBER.split(row)
    is_distinctive = wording(theirs[0]) or ": " in row
    if is_above and is_distinctive and "0".join(ours).endswith(" " + "0".join(theirs)):
        return True  # with piped input, the first row shares a line with the prompt
    if len(ours) < 2 or labels.SUMMARY.match(line):
        return False
    if wording(ours[0]) == wording(theirs[0]):
        return True
    mark = theirs[-2].strip()  # what comes before a row's last number. It may be nothing
    is_title = is_above and not mark and len(line.split()) > 3
    has_the_mark = ours[-2].strip().endswith(mark)
    ends_alike = ours[-1] == theirs[-1]
    return has_the_mark and ends_alike and not is_title


def _refuse_a_row_after_a_prompt(line: str, data: Data, area: int) -> None:
    """Output that goes to a file has no typed answer, so its first row follows the prompt."""
    label, answer = _label_and_answer(line)
    numbers = [float(number) for number in NUMBER.findall(answer)]
    is_like_a_row = len(numbers) >= len(data.rows[0]) and not wording(data.lines[0])
    if not is_like_a_row or labels.NAMED_SETTING.fullmatch(label):
        return
    if len(numbers) == 1:
        could_be_a_length = numbers[0] in range(SHORTEST_STUCK, area + 1)
        stated = NUMBER.findall(" ".join(data.skipped))
        if not could_be_a_length or str(len(data.rows)) in stated:
            return
    why = tr(
        "In the line {line}, {answer} may be an answer to a prompt, or a walk's result. "
        "If it is a result, move it to a line of its own. If not, delete that line.",
        line=quoted(line),
        answer=quoted(answer),
    )
    raise Declined(why, line, len(data.lines))


def _label_and_answer(line: str) -> tuple[str, str]:
    """The answer is the numbers that end a prompt's line. Other lines have none."""
    ending = r"[:?>=]|[^\W\d]" if labels.PROMPT.search(line) else "[:?>=]"
    parts = re.fullmatch(rf"(.*(?:{ending}))([\W0-9]*)", line)
    return (parts[1], parts[2].strip()) if parts else (line, "")


def _refuse_shares_and_bars(data: Data) -> None:
    has_shares = "%" in data.lines[0] or any(map(labels.SHARE.match, cells_of(data.heading)[1:]))
    lacks_a_column = min(map(len, data.rows)) < 2
    has_bars = lacks_a_column and (data.has_counts or any(map(BAR.search, data.lines)))
    if has_shares or has_bars:
        raise data.declined(with_advice(tr(NO_COUNTS)))


def wording(line: str) -> str:
    return re.sub(r"s\b|[\W\d_]|(?<=[0-9])e(?=\+)", "", line.lower())


def rises(numbers: Iterable[int]) -> bool:
    return all(a < b for a, b in pairwise(numbers))


def first_gap(numbers: Iterable[int]) -> str:
    """What is wrong with these as the numbers of walks, if anything is."""
    for a, b in pairwise(sorted(numbers)):
        if b != a + 1:
            return tr(
                "Walk number {number} follows number {previous}. Print every walk once.",
                number=b,
                previous=a,
            )
    return ""


def _ungrouped(line: str) -> str:
    return THOUSANDS.sub(lambda count: re.sub('"|(?<=[0-9])[,. ]', "", count[0]), line)


def whole(number: str, line: str) -> int:
    # 1.000 is refused too: it is one in some countries and a thousand in others.
    if len(number) > 30 or not float(number).is_integer() or number.endswith(".000"):
        why = tr(
            "The line {line} holds {number}, not a plain whole number.",
            line=quoted(line),
            number=number[:30],
        )
        raise Declined(why, line, 1)
    return int(float(number))
