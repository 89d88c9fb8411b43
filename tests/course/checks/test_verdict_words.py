"""The words of failed-or-impossible count in every language, whichever one is on show."""

import pytest

import knightlib as kl
from knightlib.support.translation import languages, speaking


@pytest.mark.parametrize("code", languages())
@pytest.mark.parametrize(
    ("words", "status"),
    [
        ("unknown impossible exists unknown unknown", "right"),
        ("desconocido imposible existe desconocido desconocido", "right"),
        ("Desconocido impossible EXISTE unknown desconocido", "right"),
        ("imposible imposible existe desconocido desconocido", "wrong"),
        ("desconocido imposible quizá desconocido desconocido", "wrong"),
    ],
)
def test_a_verdict_may_be_in_any_language(code, words, status):
    with speaking(code):
        assert kl.check("failed-or-impossible", words.split()).status == status
