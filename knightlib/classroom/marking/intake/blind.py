"""Keep the name that a student typed from a marker who must not know it."""

import re
import unicodedata
from dataclasses import replace

from knightlib.classroom.marking.intake.submission import Submission
from knightlib.course.homework.names import is_spelt, latin_name

MASK = "[name]"


def masked(text: str, name: str) -> str:
    """The text without the name or any word of it, whatever the case and the accents.

    >>> masked("By ANA de la Peña: pena_walk, la torre", "Ana de la Peña")
    'By [name]: [name]_walk, la torre'
    """
    words = latin_name(name).split()
    if not words:
        return text

    def mask(match: re.Match[str]) -> str:
        word = match[0]
        is_little = len(word) <= 2 and not word[0].isupper()  # such as "de", but not "Li"
        is_theirs = latin_name(word) in words or is_spelt(name, word)
        return MASK if is_theirs and not is_little else word

    text, name = (unicodedata.normalize("NFC", each) for each in (text, name))
    pieces = re.split(rf"(?i)(?<![^\W_]){re.escape(name)}(?![^\W_])", text)
    return MASK.join(re.sub(r"[^\W_]+", mask, piece) for piece in pieces)


def with_masked_text(found: Submission) -> Submission:
    """The questions are quoted from these cells. Code must still run, so it is masked later."""
    cells = [dict(cell) for cell in found.cells]
    for cell in cells:
        if cell["cell_type"] == "markdown":
            cell["source"] = masked(cell["source"], found.student)
    return replace(found, cells=cells)
