"""Work out whom a name or a number stands for, without comparing it with the whole class."""

from collections import defaultdict
from collections.abc import Iterable
from difflib import SequenceMatcher, get_close_matches
from itertools import combinations

from knightlib.classroom.marking.intake.roster import Student
from knightlib.course.homework.names import is_spelt, latin_name

SAME, PART, MISSPELT = 3, 2, 1  # how well a name fits
ALIKE = 0.85
MOST_WORDS = 10


def likeness(typed: str, student: Student) -> int:
    """SAME for their name or number, PART if it has more or fewer words, MISSPELT, or else 0."""
    name, own = latin_name(typed), latin_name(student.name)
    numbers = _numbers(student)
    if not name:
        return 0
    is_run_together = bool(student.id) and is_spelt(typed, student.name)
    if name == own or name.lstrip("0") in numbers or is_run_together:
        return SAME
    words, own_words = set(name.split()), set(own.split())
    holds_number = any(len(word) > 3 and word.lstrip("0") in numbers for word in words)
    if words <= own_words or own_words <= words or holds_number:
        return PART
    if _has_digits(name):  # 1001 is no misspelling of 1002
        return 0
    return MISSPELT if SequenceMatcher(None, name, own).ratio() > ALIKE else 0


class ClassList:
    def __init__(self, students: Iterable[Student]) -> None:
        self.students = list(students)
        self._places = {student: place for place, student in enumerate(self.students)}
        self.by_id = {student.id: student for student in self.students if student.id}
        self.by_group: dict[str, list[Student]] = defaultdict(list)
        self._by_name: dict[str, set[Student]] = defaultdict(set)
        self._by_word: dict[str, set[Student]] = defaultdict(set)
        self._by_letters: dict[str, set[Student]] = defaultdict(set)
        for student in self.students:
            name = latin_name(student.name)
            for key in name, *_numbers(student):
                self._by_name[key].add(student)
            for word in name.split():
                self._by_word[word].add(student)
            self._by_letters[_letters(name)].add(student)
            if student.group:
                self.by_group[student.group].append(student)

    def fitting(self, typed: str, least: int = MISSPELT) -> list[Student]:
        """Those whom a name fits best, and at least as well as `least`."""
        name = latin_name(typed)
        candidates = self._sharing_words(name)
        if not candidates and least == MISSPELT and not _has_digits(name):
            for close in get_close_matches(name, self._by_name, cutoff=ALIKE):
                candidates |= self._by_name[close]
        scores = {student: likeness(typed, student) for student in candidates}
        best = max([least, *scores.values()])
        return self._in_order(student for student in scores if scores[student] == best)

    def spelt_as(self, name: str) -> list[Student]:
        """Those whose names have just these letters, with or without the spaces."""
        same_letters = self._by_letters.get(_letters(latin_name(name)), ())
        return self._in_order(student for student in same_letters if is_spelt(student.name, name))

    def _sharing_words(self, name: str) -> set[Student]:
        words = name.split()[:MOST_WORDS]
        if not words:
            return set()
        found = set(self._by_letters.get(_letters(name), ()))
        for count in range(1, len(words) + 1):
            for some in combinations(words, count):
                for key in " ".join(some), " ".join(some).lstrip("0"):
                    found |= self._by_name.get(key, set())
        having = sorted((self._by_word.get(word, set()) for word in words), key=len)
        return found | having[0].intersection(*having[1:])

    def _in_order(self, students: Iterable[Student]) -> list[Student]:
        return sorted(students, key=self._places.__getitem__)


def _numbers(student: Student) -> set[str]:
    return {latin_name(number).lstrip("0") for number in student.numbers} - {""}


def _letters(name: str) -> str:
    return "".join(sorted(name.replace(" ", "")))


def _has_digits(name: str) -> bool:
    return any(letter.isdigit() for letter in name)
