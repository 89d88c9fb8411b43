"""A number typed with a comma reaches a check as a tuple, or as two items of a list."""

import numpy as np
import pytest

import knightlib as kl
from knightlib.course.checks.calls import Call, Wrong
from knightlib.support.translation import speaking

ADVICE = {"en": "with a point, as in 0.5", "es": "con punto, como en 0.5"}
SPLIT = [(0, 5), (36, 3), (1, 000), (1, 000, 000), (8, 3e-4), (1, 000.5)]
NOT_SPLIT = [(0.5, 0.25), (35.2, 64), (3, -1), (True, False), ("a", 1), (5,), (), [36, 3], "a"]


@pytest.fixture(params=ADVICE)
def advice(request):
    with speaking(request.param):
        yield ADVICE[request.param]


@pytest.fixture(scope="module")
def work():
    return kl.homework("homework-1-random-walks", "Ñu Uno")


def complaint(function):
    with pytest.raises(Wrong) as caught:
        Call(function, 1, 2).must_equal(0.5)
    return str(caught.value)


def test_a_prediction_with_a_comma_is_sent_back_with_advice(advice):
    for guess in SPLIT:
        result = kl.check("by-hand-guess", guess)
        assert (result.status, advice in result.message) == ("not attempted", True)
    for guess in NOT_SPLIT:
        assert advice not in kl.check("by-hand-guess", guess).message


def test_a_homework_number_with_a_comma_is_wrong_with_advice(advice, work):
    for answer in SPLIT:
        result = work.check("one-position", answer)
        assert (result.status, advice in result.message) == ("wrong", True)
    for answer in NOT_SPLIT:
        assert advice not in work.check("one-position", answer).message


def test_a_square_in_place_of_a_count_gets_no_advice(advice):
    result = kl.homework("homework-2-warnsdorff", "Ñu Uno").check("fixed-reach", (3, 4))
    assert (result.status, advice in result.message) == ("wrong", False)


def test_commas_in_a_list_of_numbers(advice, work):
    for answer in [0, 5, 0, 25], (0, 5, 0, 25), [0.5, 0, 25], [0, 5, 0.25], [(0, 5), (0, 25)]:
        result = work.check("start-and-walk", answer)
        assert (result.status, advice in result.message) == ("wrong", True)
    assert advice in work.check("start-and-walk", np.array([0, 5, 0, 25])).message
    for answer in [0.5, 0.25], [0.1, 0.2, 0.3, 0.4], [0, 5, 0, 2, 0, 1], [0, 5, "a"], [0.5]:
        assert advice not in work.check("start-and-walk", answer).message


def test_a_function_that_returns_a_number_with_a_comma(advice):
    def half(hits, walks):
        return 0, 5

    def half_of_hits(hits, walks):
        return 0, 5 * hits

    typed_at_a_prompt = eval("lambda hits, walks: (0,5)")
    for function in half, half_of_hits, typed_at_a_prompt:
        assert advice in complaint(function)


def test_a_function_that_returns_two_values_gets_no_advice(advice):
    def both(hits, walks):
        return hits, walks

    assert advice not in complaint(both)
