"""The little that can be said of a written answer without reading it."""

import re
from difflib import SequenceMatcher
from itertools import islice

from knightlib.classroom.marking.judging.marksheet import Paper
from knightlib.classroom.marking.judging.questions import Question

FEWEST_WORDS = 6  # different ones
SHORTEST_COPY = 40  # letters. Shorter answers agree by chance
ALIKE = 0.8  # the share of their words that two answers have in the same order


def words_of(text: str) -> list[str]:
    return re.findall(r"\w+", text.casefold())


def is_an_attempt(answer: str, prompt: str) -> bool:
    """Whether it is at least a short sentence, and not just the question over again."""
    words = set(words_of(answer))
    return len(words) >= FEWEST_WORDS and not words <= set(words_of(prompt))


def notes_on_copies(papers: list[Paper], question: Question) -> dict[Paper, str]:
    answers = {paper: words_of(paper.parts[question].text) for paper in papers if paper.parts}
    answers = {p: words for p, words in answers.items() if len("".join(words)) >= SHORTEST_COPY}
    used = {paper: set(words) for paper, words in answers.items()}

    def are_alike(one: Paper, other: Paper) -> bool:
        if one.chosen is other.chosen or 2 * len(used[one] & used[other]) < len(used[one]):
            return False  # this quick test spares a large class most comparisons
        return SequenceMatcher(None, answers[one], answers[other]).ratio() >= ALIKE

    notes = {}
    for paper in answers:
        if names := list(islice((other.label for other in answers if are_alike(paper, other)), 4)):
            shown = ", ".join(names[:3]) + (" and others" if len(names) > 3 else "")
            notes[paper] = f"The answer to {question.id} is the same as that of {shown}, or nearly."
    return notes
