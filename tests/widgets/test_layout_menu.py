import knightlib as kl


def test_the_menu_shows_its_default_and_settles_a_text_that_was_refused():
    box = kl.paste_board("0 10 20 14 31 46 63 53")
    assert (box.layouts.index, box.walk) == (0, None)
    box.layouts.value = "square_numbers"
    assert box.walk.squares[:2] == ((0, 0), (1, 2))
