"""A check gives the same verdict in every language, and gives it wholly in that language."""

import re

import pytest

import knightlib as kl
from knightlib.course.checks.registry import exercises
from knightlib.course.contents import notebooks
from knightlib.course.editions.languages import edition_in
from knightlib.course.homework.problems import PROBLEMS
from knightlib.support.translation import speaking, tr
from tests.course.checks import drawings
from tests.course.checks.answers import ANSWERS
from tests.translation.english import english_in

pytestmark = pytest.mark.usefixtures("few_steps")
PYTHONS_OWN = re.compile(r"\w+Error: .*")


def english_shown(result):
    return english_in(PYTHONS_OWN.sub("", "\n".join([result.message, *result.hints])))


def test_the_detector_sees_english():
    assert english_shown(kl.check("legal-move", ...))
    assert english_in(repr(kl.squares_reached(3, walks=1000)))


@pytest.mark.translated
@pytest.mark.parametrize("exercise", exercises())
def test_typical_answers(code, exercise):
    answers = [..., 1, 2, 3, "x", *ANSWERS.get(exercise, [])]
    drawn = [answer for answer, _ in drawings.WRONG.get(exercise, [])]
    answers += [make() for make in drawn] if exercise == "own-sliders" else drawn
    for answer in answers:
        status = kl.check(exercise, answer).status
        with speaking(code):
            result = kl.check(exercise, answer)
            reply = repr(kl.look_back(exercise)) if status == "recorded" else ""
        assert (result.status, english_shown(result), english_in(reply)) == (status, [], [])


@pytest.mark.parametrize("title", PROBLEMS)
def test_a_name_has_the_same_settings(code, title):
    english = kl.homework(title, "José Núñez", term="2027").settings
    with speaking(code):
        assert kl.homework(title, "José Núñez", term="2027").settings == english


def test_checks_know_the_labels_of_the_lessons_examples(code):
    """A check tells a student who has copied an example's labels, so both must use one wording."""
    lessons = [edition_in(code, notebooks()[number - 1]) for number in (2, 3, 5)]
    text = "\n".join(cell.source for lesson in lessons for cell in lesson.cells)
    with speaking(code):
        dice, boards = ("total of two dice", "number of rolls"), ("board size", "mean length")
        for label in *dice, *boards, "neighbours", "row":
            assert tr(label) != label
            assert f'"{tr(label)}")' in text
