import pytest

import knightlib as kl
from knightlib.plots.boards import still
from knightlib.plots.chart_layers import number_text
from knightlib.plots.lettering import shape_of
from knightlib.support.translation import current_language, speaking
from tests.widgets.driving import click, control, layers, status


def test_a_widget_stays_in_the_language_that_it_was_made_in():
    english = kl.play(8)
    with speaking("es"):
        spanish = kl.play(8)
        click(english.view, 0, 0)
    click(spanish.view, 0, 0)
    assert status(english) == "1 of 64 squares so far."
    assert "1 de 64 casillas" in status(spanish)
    assert [game.view.words["language"] for game in (english, spanish)] == ["en", "es"]
    assert current_language() == "en"


def test_the_browser_gets_its_counted_sentences_with_their_gaps_open():
    standing = kl.play(8).view.words["standing"]
    assert standing["1"] == "Step {step}: on {square}, {count} open move."
    assert standing["2"] == "Step {step}: on {square}, {count} open moves."


def test_the_menu_has_every_symmetry_with_a_translated_label_over_its_name():
    with speaking("es"):
        menu = control(kl.side_by_side(5), "Simetría")
    assert [name for _, name in menu.options] == list(kl.symmetries(5))
    assert (menu.label, menu.value) == ("reflejar arriba-abajo", "flip top-bottom")


def test_a_remembered_count_does_not_keep_its_language():
    labels = set()
    for code in "en", "es":
        with speaking(code):
            explorer = kl.knuth_explorer(5, walks=100)
        explorer.finish()
        labels.add(layers(explorer.chart, "level")[0].label)
    assert len(labels) == 2


def test_spanish_ticks_have_no_commas():
    with speaking("es"):
        assert [number_text(1500), number_text(0.001)] == ["1\u00a0500", "1 en 1\u00a0000"]


def test_an_accent_does_not_move_a_letter_off_the_baseline():
    assert shape_of("á").get_extents().y0 == shape_of("a").get_extents().y0


@pytest.mark.parametrize("make", [kl.order_explorer, kl.patience_explorer])
def test_long_titles_and_legends_stay_inside_a_still_picture(make):
    with speaking("es"):
        explorer = make(5)
        explorer.finish()
        figure = still(*explorer.pictured())
        figure.png()
        drawn = figure.get_tightbbox()
    assert drawn.x1 <= figure.get_figwidth()
    assert drawn.y1 <= figure.get_figheight() + 0.03  # inches: the blank above the letters
