"""A room's lines, and what they add up to."""

import ast
import re
from collections import Counter
from functools import cache, lru_cache
from math import log, sqrt
from pathlib import Path
from typing import NamedTuple

import numpy as np

from knightlib.board import Board, Square
from knightlib.course.checks.registry import Exercise, exercises
from knightlib.course.room import lines
from knightlib.course.room.lines import Answer, Line, Walks
from knightlib.experiments.sampling import squares_reached
from knightlib.experiments.tally import Tally
from knightlib.files.text import as_text
from knightlib.support.translation import tr

MOST_LETTERS, MOST_FILES = 2_000_000, 5000
FALSE_ALARMS = (
    1e-4  # for each student, so that a fair run is seldom set apart even in a large class
)
TOO_MANY_TO_MATCH = 10  # separate runs with this many different lengths hardly ever agree


class Standing(NamedTuple):
    """How the room stands on one exercise. Each mistake comes with how many have made it."""

    id: str
    name: str
    right: int
    wrong: int
    not_yet: int
    mistakes: list[tuple[str, int]]


class Runs(NamedTuple):
    """The students' walks. Only the `fair` ones, from the commonest board and start, are pooled."""

    true: Tally
    fair: list[Tally]
    unfair: list[Tally]
    repeats: int  # with just the lengths of another, as a shared seed gives
    elsewhere: int

    def pooled(self) -> Tally | None:
        if not self.fair:
            return None
        counts = np.sum([run.count_array for run in self.fair], axis=0)
        return Tally(counts, 0 * counts, self.true.board, self.true.start)


class Gathering:
    """Each student counts once, by their latest line."""

    def __init__(self) -> None:
        self.latest: dict[int, Line] = {}
        self.unreadable: set[str] = set()
        self._files: dict[Path, object] = {}

    def add_text(self, text: str) -> None:
        if len(text) > MOST_LETTERS:
            message = tr(
                "That text has {size:,} characters, and the limit is {most:,}. Paste it in parts.",
                size=len(text),
                most=MOST_LETTERS,
            )
            raise ValueError(message)
        found, unreadable = lines.lines_in(text)
        self.unreadable |= unreadable
        for line in found:
            self.add(line)

    def add(self, line: Line) -> None:
        if line.time >= self.latest.get(line.student, line).time:
            self.latest[line.student] = line

    def add_folder(self, folder: Path) -> bool:
        """Read the files that have changed. Returns whether there were any."""
        paths, is_changed = sorted(folder.glob("*.txt")), False
        if len(paths) > MOST_FILES:
            raise ValueError(tr("A room's folder may hold up to {most:,} files.", most=MOST_FILES))
        for path in paths:
            try:
                about = path.stat()
                version = about.st_mtime_ns, about.st_size, about.st_ino
                if self._files.get(path) != version:
                    self._files[path], is_changed = version, True
                    self.add_text(as_text(path, MOST_LETTERS))
            except OSError:
                self._files.pop(path, None)  # it is being replaced, so it is read next time
            except ValueError:
                self.unreadable.add(path.name)
        return is_changed

    def _answers(self) -> dict[int, list[Answer]]:
        """By exercise, in the order of the longest lines, which is that of the lesson."""
        answers: dict[int, list[Answer]] = {}
        for line in sorted(self.latest.values(), key=lambda line: -len(line.answers)):
            for number, answer in line.answers.items():
                answers.setdefault(number, []).append(answer)
        return answers

    def guesses(self) -> dict[str, list[float]]:
        known, guesses = _exercises_by_number(), {}
        for number, answers in self._answers().items():
            values = [each.details[0] / 1000 for each in answers if each.state == lines.GUESSED]
            if values and number in known and known[number].reply:
                guesses[known[number].id] = values
        return guesses

    def standings(self) -> list[Standing]:
        known, standings = _exercises_by_number(), []
        for number, answers in self._answers().items():
            id = known[number].id if number in known else f"{number:05x}"
            if number in known and known[number].reply:
                continue
            name = known[number].name if number in known else tr("another exercise, {id}", id=id)
            states = Counter(answer.state for answer in answers)
            right, wrong = states[lines.RIGHT], states[lines.WRONG]
            mistakes = Counter(_in_words(a.details) for a in answers if a.state == lines.WRONG)
            not_yet = len(self.latest) - right - wrong
            standings.append(Standing(id, name, right, wrong, not_yet, mistakes.most_common()))
        return standings

    def runs(self) -> Runs | None:
        shared = [line.walks for line in self.latest.values() if line.walks]
        if not shared:
            return None
        setting = Counter((walks.board, walks.start) for walks in shared).most_common(1)[0][0]
        here = [walks for walks in shared if (walks.board, walks.start) == setting]
        true, different = _true_walks(*setting), _without_repeats(here)
        fair, unfair = list[Tally](), list[Tally]()
        for walks in different:
            run = Tally(walks.counts, np.zeros(len(walks.counts), int), *setting)
            (fair if _could_be_fair(run, true) else unfair).append(run)
        return Runs(true, fair, unfair, len(here) - len(different), len(shared) - len(here))


def _without_repeats(shared: list[Walks]) -> list[Walks]:
    few = [walks for walks in shared if np.count_nonzero(walks.counts) < TOO_MANY_TO_MATCH]
    many = [walks for walks in shared if np.count_nonzero(walks.counts) >= TOO_MANY_TO_MATCH]
    return few + list(dict.fromkeys(many))


@lru_cache(maxsize=4)
def _true_walks(board: Board, start: Square) -> Tally:
    return squares_reached(board, start, walks=min(200_000, 13_000_000 // board.area), seed=0)


def spread_of(tally: Tally) -> float:
    lengths = np.arange(1, tally.board.area + 1)
    return sqrt(np.average((lengths - tally.mean) ** 2, weights=tally.count_array))


def _could_be_fair(run: Tally, true: Tally) -> bool:
    """Test its mean, and its running totals. kl.compare_tally is too slow for hundreds of runs."""
    luck = sqrt(1 / run.walks + 1 / true.walks)
    gaps = run.count_array.cumsum() / run.walks - true.count_array.cumsum() / true.walks
    has_the_shape = abs(gaps).max() <= luck * sqrt(log(2 / FALSE_ALARMS) / 2)
    return bool(has_the_shape and abs(run.mean - true.mean) <= 4 * luck * spread_of(true))


def _exercises_by_number() -> dict[int, Exercise]:
    return {lines.exercise_number(id): exercise for id, exercise in exercises().items()}


def _in_words(sentences: tuple[int, ...]) -> str:
    """What the check said, in the room's language, with dots for the student's own values."""
    known = [tr(_sentences()[number]) for number in sentences if number in _sentences()]
    return re.sub(r"\{[^{}]*\}", "…", " ".join(known)) or tr("Another mistake.")


@cache
def _sentences() -> dict[int, str]:
    """Every text that a check can give, by its number."""
    package, texts = Path(__file__).parents[2], []
    for pattern in "course/checks/*.py", "course/lessons/*.py", "support/*.py", "walks.py":
        for path in package.glob(pattern):
            for node in ast.walk(ast.parse(path.read_bytes())):
                match node:
                    case ast.Call(ast.Name("tr" | "later"), [ast.Constant(str(text)), *_]):
                        texts.append(text)
    return {lines.sentence_number(text): text for text in texts}
