"""A game outlives its kernel in a hidden file, because Jupyter saves nothing of a widget."""

from collections.abc import Mapping
from hashlib import sha256
from pathlib import Path
from typing import TypeAlias

from knightlib.board import Board, Square
from knightlib.files.writing import write_quickly
from knightlib.support.notebook import games_folder, running_cell, running_notebook
from knightlib.walks import Walk

History: TypeAlias = list[list[Square]]  # each path so far, for Undo


def as_line(board: Board, path: list[Square]) -> str:
    """
    >>> as_line(Board(8), [(0, 0), (2, 1)])
    '8x8: a8 b6'
    """
    return f"{board.rows}x{board.cols}: {' '.join(map(board.name, path))}"


def from_line(line: str) -> tuple[Board, list[Square]]:
    size, names = line.split(":", 1)
    rows, cols = size.split("x")
    board = Board(int(rows), int(cols))
    return board, list(Walk(board, names.split())) if names.strip() else []


def game_file(settings: str) -> Path:
    """Each notebook, each cell and each call of `play` has its own."""
    digest = sha256(f"{running_cell()} {settings}".encode()).hexdigest()
    return games_folder(running_notebook()) / f"{digest[:16]}.txt"


def write_game(file: Path, histories: Mapping[Board, History], shown: Board) -> None:
    """A line for each path. Those of the board on show come last."""
    boards = sorted(histories, key=lambda board: board == shown)
    lines = [as_line(board, path) for board in boards for path in histories[board]]
    file.parent.mkdir(parents=True, exist_ok=True)
    write_quickly(file, "\n".join(lines).encode())


def read_game(file: Path) -> tuple[dict[Board, History], Board]:
    """The histories, and the board that was on show."""
    histories: dict[Board, History] = {}
    for line in file.read_text(encoding="utf-8").split("\n"):
        board, path = from_line(line)
        histories.setdefault(board, []).append(path)
    return histories, board
