"""Spot English in what should be another language."""

import html
import re

# "was" and "of" are left out, as they are words in German and Dutch too.
WORDS = re.compile(
    r"(?i)(?<![\w.\-\"'/])(the|your|you|this|that|should|were|each|with|after|its)"
    r"(?![\w\-=(])"
)
NUMBER = re.compile(r"\b[0-9]{1,3},[0-9]{3}\b")
NOT_PROSE = re.compile(
    r"(?s)<style.*?</style>|`[^`]*`|data:image\S+|<Figure size [^>]*>|<(?!img)[a-z/][^<>]*>"
)


def english_in(text):
    """Each common English word or separator of thousands, with what is around it."""
    text = html.unescape(NOT_PROSE.sub(" ", text))
    found = [*WORDS.finditer(text), *NUMBER.finditer(text)]
    return [text[max(each.start() - 30, 0) : each.end() + 30] for each in found]
