"""What marking reads, and the verdicts it gives, do not depend on the language."""

import linecache

import pytest

import knightlib as kl
from knightlib.course.checks.calls import Wrong
from knightlib.course.checks.figures.drawn import Drawn
from knightlib.course.checks.labels import HOW_MANY, LENGTH, must_be_labelled
from knightlib.course.checks.maps import must_be_explained
from knightlib.support.translation import speaking

GREEDY = "homework-2-warnsdorff"


@pytest.fixture(params=["en", "es"])
def any_language(request):
    with speaking(request.param):
        yield


def test_plain_text_keeps_the_english_statuses_and_html_does_not():
    with speaking("es"):
        result = kl.check("legal-move", ...)
        result_shown, _ = result._repr_mimebundle_()
        report_shown, _ = kl.report("mine", core=["legal-move"])._repr_mimebundle_()
    assert result_shown["text/plain"].startswith("legal-move: not attempted. Escribe")
    assert "Sin intentar" in result_shown["text/html"]
    assert "○ legal-move: not attempted" in report_shown["text/plain"]
    assert "○ ¿es un movimiento de caballo?: sin intentar" in report_shown["text/html"]
    assert result.hints != kl.check("legal-move", ...).hints


@pytest.mark.parametrize("gap", ["your code here", "tu código va aquí"])
def test_a_gap_is_recognised_in_every_language(any_language, gap, monkeypatch):
    source = f"def answer(a, b):\n    if a:\n        ...  # {gap}\n    return False\n"
    monkeypatch.setitem(linecache.cache, "cell", (0, None, source.splitlines(True), "cell"))
    names = {}
    exec(compile(source, "cell", "exec"), names)
    assert kl.check("legal-move", names["answer"]).status == "not attempted"


def test_a_histogram_has_its_labels_judged_in_every_language(any_language):
    def judge(x_label, y_label):
        must_be_labelled(Drawn(x_label, y_label), LENGTH, HOW_MANY)

    judge("casillas alcanzadas", "número de paseos")
    for x_label in "total of two dice", "suma de dos dados", "Number of walks", "Número de paseos":
        with pytest.raises(Wrong):
            judge(x_label, "y")
    for y_label in "number of rolls", "número de tiradas":
        with pytest.raises(Wrong):
            judge("x", y_label)


def test_a_map_has_its_labels_judged_in_every_language(any_language):
    def judge(x_label, y_label, colours):
        drawn = Drawn(x_label, y_label, cells=[[1, 2]], has_colour_bar=True, colour_label=colours)
        must_be_explained(drawn)

    judge("columna", "fila", "longitud")
    for labels in ("Fila", "Columna", ""), ("row", "col", ""), ("x", "y", "vecinas"):
        with pytest.raises(Wrong):
            judge(*labels)


def test_settings_and_saved_answers_are_the_same_in_every_language():
    answers = [12, (3, 4), 10**400, kl.squares_reached(3, walks=10), [kl.walk(3, seed=0)]]

    def saved():
        work = kl.homework(GREEDY, "Ñu Uno", term="2027")
        return work.settings_text(), [work.check("fixed-reach", each).given for each in answers]

    with speaking("es"):
        in_spanish = saved()
    assert in_spanish == saved()
