"""Checks look at the picture: any right way passes, and each usual mistake has its own reply."""

import matplotlib.pyplot as plt
import pytest

import knightlib as kl
from tests.course.checks.drawings import RIGHT, WRONG, hist, histogram, sliders


def check(exercise, answer):
    return kl.check(exercise, answer() if exercise == "own-sliders" else answer)


@pytest.mark.parametrize(("exercise", "answer"), [(id, a) for id in RIGHT for a in RIGHT[id]])
def test_a_right_way_passes(exercise, answer):
    result = check(exercise, answer)
    assert result.status == "right", result


@pytest.mark.parametrize(
    ("exercise", "answer", "reply"), [(id, *pair) for id in WRONG for pair in WRONG[id]]
)
def test_a_mistake_gets_its_own_reply(exercise, answer, reply):
    result = check(exercise, answer)
    assert (result.status, reply in result.message) == ("wrong", True), result


def test_a_wrong_picture_is_shown_and_the_students_own_figure_is_left_alone():
    mine = plt.figure()
    result = kl.check("own-histogram", histogram(hist(bins=10)))
    assert 'alt="What your function drew."' in result._repr_mimebundle_()[0]["text/html"]
    assert (plt.get_fignums(), mine.axes) == ([mine.number], [])


def test_sliders_are_left_as_they_were_and_still_work():
    panel = sliders()()
    panel.update()  # ipywidgets 7 waits until it is shown
    before = dict(panel.kwargs)
    assert kl.check("own-sliders", panel).status == "right"
    panel.kwargs_widgets[1].value = 1
    assert panel.kwargs == before | {"row": 1}
