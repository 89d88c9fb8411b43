from itertools import permutations

import numpy as np
import pytest

import knightlib as kl
from knightlib.course.checks import registry

KINDS = {id: e for id, e in registry.exercises().items() if "kinds" in e.test.__module__}
PREDICTIONS = [id for id in KINDS if KINDS[id].reply]
CHOICES = [id for id in KINDS if id not in [*PREDICTIONS, "proof-order"]]
JUNK = ["x", [1], None, True, float("nan"), 10**5000, len, np.zeros(2), iter(int, 1)]


@pytest.mark.parametrize("name", CHOICES)
def test_a_choice_has_one_right_option_and_a_reply_of_its_own_to_each(name):
    results = [kl.check(name, option) for option in (1, "2", np.int64(3))]
    assert sorted(result.status for result in results) == ["right", "wrong", "wrong"]
    assert len({result.message for result in results}) == 3
    for answer in 0, 4, 1.5, True, [1], "a":
        assert "your choice, from 1 to 3" in kl.check(name, answer).message


@pytest.mark.parametrize("name", PREDICTIONS)
def test_a_prediction_is_never_wrong_and_its_reply_waits(name):
    for answer in JUNK:
        assert kl.check(name, answer).status == "not attempted"
    assert "waiting for your prediction" in kl.look_back(name).message
    assert not kl.ready(name)
    replies, findings = set(), set()
    for answer in 1, 2, 3, 35, 50, 64, 10**6:
        if (result := kl.check(name, answer)).status == "recorded":
            assert kl.ready(name)
            said, rest = kl.look_back(name).message.split(". ", 1)
            reply, finding = rest.split("\n")
            assert (result.given, finding in result.message) == (str(answer), False)
            assert said.split()[-1] == str(answer)
            replies.add(reply)
            findings.add(finding)
    assert (len(replies) >= 2, len(findings)) == (True, 1)


@pytest.mark.parametrize("guess", [100, 65, -1])
def test_an_impossible_guess_is_sent_back(guess):
    result = kl.check("by-hand-guess", guess)
    assert (result.status, "from 0 to 64" in result.message) == ("not attempted", True)


def test_only_the_true_order_of_the_proof_passes():
    orders = [list(order) for count in range(7) for order in permutations(range(1, 7), count)]
    right = [order for order in orders if kl.check("proof-order", order).status == "right"]
    assert right == [[3, 5, 1, 6, 4]]
    assert kl.check("proof-order", np.array(right[0])).status == "right"
    assert "false one" in kl.check("proof-order", [3, 2]).message
    assert "Line 1 comes too soon" in kl.check("proof-order", [3, 1]).message
    assert "twice" in kl.check("proof-order", [3, 3]).message


def test_only_a_prediction_can_be_looked_back_on():
    with pytest.raises(ValueError, match="not a prediction"):
        kl.look_back("legal-move")
