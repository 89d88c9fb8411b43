"""One student's state as a line of capitals and digits, which no chat or form will alter.

Between HEAD and TAIL is base 32: a list of whole numbers, and then their checksum. It holds no
text. An exercise, or a sentence of a check, is known by a short hash of its English.
"""

import re
from base64 import b32decode, b32encode
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from hashlib import sha256
from itertools import islice
from typing import NamedTuple

from knightlib.board import Board, Square

HEAD, TAIL = "KNIGHT1", "0END"  # the 1 is the format. Base 32 has neither 0 nor 1
LINE = re.compile(rf"{HEAD}([A-Z2-7]*)({TAIL})?|[A-Z2-7]{{12}}{TAIL}")
INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\u200c\u200d\u2060\ufeff"))  # put in to wrap lines
NOT_YET, RIGHT, WRONG, GUESSED = range(4)
CHECKSUM = 5  # bytes
LONGEST_SIDE, MOST_WALKS = 30, 10**10


class Answer(NamedTuple):
    """The `details` are a guess in thousandths, or the sentences that named the last mistake."""

    state: int
    details: tuple[int, ...] = ()


class Walks(NamedTuple):
    board: Board
    start: Square
    counts: tuple[int, ...]  # of each length from 1 to the board's area


@dataclass(frozen=True)
class Line:
    student: int
    time: int  # in milliseconds, by the student's own clock
    answers: dict[int, Answer]
    walks: Walks | None = None

    def __str__(self) -> str:
        numbers = [self.student, self.time, len(self.answers)]
        for exercise, (state, details) in self.answers.items():
            numbers.append(exercise * 4 + state)
            numbers += [len(details), *details] if state in (WRONG, GUESSED) else []
        if self.walks:
            board, start, counts = self.walks
            numbers += [board.rows, board.cols, *start, *counts]
        data = bytes(_packed(numbers))
        return HEAD + b32encode(data + _checksum(data)).decode().rstrip("=") + TAIL


def exercise_number(id: str) -> int:
    return _hashed(id, bits=19)


def sentence_number(english: str) -> int:
    return _hashed(english, bits=21)


def lines_in(text: str) -> tuple[list[Line], set[str]]:
    """Every whole line in a text, and the pieces of those that were cut short or altered."""
    lines, unreadable, is_open = [], set(), False
    for found in LINE.finditer(text.translate(INVISIBLE).upper()):
        has_head = found[1] is not None
        if line := _read(found[1]) if found[2] else None:
            lines.append(line)
        elif has_head or not is_open:  # the tail of a line that is broken in two is not another
            unreadable.add(found[0])
        is_open = has_head and not found[2]
    return lines, unreadable


def _read(letters: str) -> Line | None:
    try:
        whole = b32decode(letters + "=" * (-len(letters) % 8))
        data, checksum = whole[:-CHECKSUM], whole[-CHECKSUM:]
        if checksum != _checksum(data) or b32encode(whole).decode().rstrip("=") != letters:
            return None
        return _line_of(_unpacked(data))
    except (ValueError, StopIteration):
        return None


def _line_of(numbers: Iterator[int]) -> Line:
    student, time, answers = next(numbers), next(numbers), {}
    for _ in range(next(numbers)):
        exercise, state = divmod(next(numbers), 4)
        count = next(numbers) if state in (WRONG, GUESSED) else 0
        answers[exercise] = Answer(state, tuple(islice(numbers, count)))
        if state == GUESSED and len(answers[exercise].details) != 1:
            raise ValueError(exercise)
    rest = list(numbers)
    if not rest:
        return Line(student, time, answers)
    rows, cols, row, col, *counts = rest
    if (
        max(rows, cols) > LONGEST_SIDE
        or len(counts) != rows * cols
        or not 0 < sum(counts) <= MOST_WALKS
    ):
        raise ValueError(rest)
    board = Board(rows, cols)
    return Line(student, time, answers, Walks(board, board.square((row, col)), tuple(counts)))


def _packed(numbers: Iterable[int]) -> Iterator[int]:
    """Seven bits to a byte. The eighth says that the number goes on."""
    for number in numbers:
        while number >= 128:
            number, low = divmod(number, 128)
            yield 128 + low
        yield number


def _unpacked(data: bytes) -> Iterator[int]:
    number = shift = 0
    for byte in data:
        number, shift = number + (byte % 128 << shift), shift + 7
        if shift > 63:
            raise ValueError(number)
        if byte < 128:
            yield number
            number = shift = 0


def _checksum(data: bytes) -> bytes:
    return sha256(data).digest()[:CHECKSUM]


def _hashed(text: str, bits: int) -> int:
    return int.from_bytes(sha256(text.encode()).digest()[:4]) >> (32 - bits)
