"""A game comes back in a new kernel, to the student who played it and to no other."""

from pathlib import Path

import pytest

import knightlib as kl
from knightlib.course.editions.copying import copy_course
from knightlib.widgets import by_hand, kept_games
from tests.widgets.driving import click, control

LESSON = "01-the-knight.ipynb"


@pytest.fixture(autouse=True)
def in_a_notebook(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(by_hand, "shell", lambda: True)
    monkeypatch.setenv("JPY_SESSION_NAME", str(tmp_path / LESSON))


def played(*squares, board=8):
    game = kl.play(board, (0, 0))
    for square in squares:
        click(game.view, *square)
    return game


def test_an_unfinished_game_comes_back_on_its_board_with_all_that_can_be_undone():
    game = played((1, 2), (2, 4))
    control(game, "Start again").click()
    control(game, "Board size").value = 5
    click(game.view, 2, 2)
    again = played()
    assert (again.board, again.path) == (kl.Board(5), [(2, 2)])
    control(again, "Board size").value = 8
    control(again, "Undo").click()
    assert played().path == [(0, 0), (1, 2), (2, 4)]


def test_a_rectangle_and_an_empty_board_come_back():
    game = played(board=(3, 4))
    control(game, "Board width").value = 7
    again = played(board=(3, 4))
    assert (again.board, again.path) == (kl.Board(3, 7), [])


def test_running_writes_nothing_and_playing_nothing_visible():
    played()
    assert list(Path().iterdir()) == []
    played((1, 2))
    assert list(Path().iterdir()) == [Path(".ipynb_checkpoints")]


def test_another_call_cell_or_notebook_has_a_game_of_its_own(monkeypatch):
    played((1, 2))
    assert (len(played(board=7).path), kl.play(8).path) == (1, [])
    with monkeypatch.context() as patch:
        patch.setattr(kept_games, "running_cell", lambda: "another")
        assert len(played().path) == 1
    with monkeypatch.context() as patch:
        patch.setenv("JPY_SESSION_NAME", "a classmate's.ipynb")
        assert len(played().path) == 1
    assert len(played().path) == 2


def test_the_next_students_fresh_copy_has_no_game():
    copy_course(Path())
    played((1, 2))
    copy_course(Path())
    assert len(played().path) == 2
    Path(LESSON).unlink()
    copy_course(Path())
    assert len(played().path) == 1


@pytest.mark.parametrize("damage", [b"", b"8x8: a8 a7", b"8x8", b"\xff", b"0x0:", b"99x99: a1"])
def test_a_damaged_game_is_named_and_left_until_the_next_move(damage):
    played((1, 2))
    (file,) = Path().rglob("*.txt")
    file.write_bytes(damage)
    game = played()
    assert (game.board, game.path) == (kl.Board(8), [(0, 0)])
    assert (file.name in game.message.value, file.read_bytes()) == (True, damage)


def test_a_game_that_cannot_be_kept_says_so_and_goes_on():
    Path(".ipynb_checkpoints").touch()
    game = played((1, 2))
    assert (len(game.path), "cannot be kept" in game.message.value) == (2, True)
    assert "<code>8x8: a8 c7</code>" in game.advice.value
