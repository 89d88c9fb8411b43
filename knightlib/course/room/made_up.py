"""A made-up class in the middle of lesson 2, for a teacher to rehearse with."""

import random
from collections.abc import Iterator

from knightlib.course.checks.histograms import IN_A_LOOP
from knightlib.course.lessons.random_walk import STILL_OPEN
from knightlib.course.room import lines
from knightlib.course.room.lines import Answer, Line, Walks
from knightlib.experiments.sampling import squares_reached

STUDENTS = 40


def made_up_lines() -> Iterator[Line]:
    rng = random.Random(1)
    for student in range(STUDENTS):
        guess = min(64, max(5, round(rng.gauss(30, 12))))
        answers = {
            "walk-or-not": Answer(lines.RIGHT),
            "mean-guess": Answer(lines.GUESSED, (1000 * guess,)),
            "random-walk": _answer(rng, 0.8, STILL_OPEN),
        }
        walks = None
        if answers["random-walk"].state == lines.RIGHT:
            answers["own-histogram"] = _answer(rng, 0.4, IN_A_LOOP)
            # One in twenty has too little patience, so their walks are not fair ones.
            tally = squares_reached(
                8, walks=1000, patience=None if student % 20 else 150, seed=student
            )
            walks = Walks(tally.board, tally.start, tuple(tally.count_array.tolist()))
        numbered = {lines.exercise_number(id): answer for id, answer in answers.items()}
        yield Line(student, 0, numbered, walks)


def _answer(rng: random.Random, share_right: float, mistake: str) -> Answer:
    if rng.random() < share_right:
        return Answer(lines.RIGHT)
    return rng.choice(
        [Answer(lines.WRONG, (lines.sentence_number(mistake),)), Answer(lines.NOT_YET)]
    )
