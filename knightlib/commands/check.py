"""`knightlib check`: verdicts on the walks that other programs print."""

import sys
from argparse import ArgumentTypeError, Namespace
from collections.abc import Iterable
from pathlib import Path

from knightlib.board import Board
from knightlib.commands.shared import (
    Commands,
    add_command,
    add_csv,
    say,
)
from knightlib.files.tables import write_csv


def add_to(commands: Commands) -> None:
    text = "Say whether printed walks are legal, and how they end."
    command = add_command(commands, "check", _check, text)
    command.add_argument(
        "files", nargs="*", metavar="FILE", help="or a folder; none, or -, for stdin"
    )
    command.add_argument("--board", type=_board, help="the board's size, such as 8 or 3x4")
    command.add_argument("--first", type=int, choices=(0, 1), help="what the numbering starts from")
    command.add_argument("--layout", metavar="NAME", help="the only layout to try, such as grid")
    add_csv(command, None)


def _check(options: Namespace) -> int:
    from knightlib.classroom.printouts.verdicts import Verdict, check_walks
    from knightlib.classroom.printouts.walk_reader import MAX_BYTES
    from knightlib.files.text import files_in

    verdicts = []
    for word in options.files or ["-"]:
        sources: Iterable[Path | bytes] = [Path(word)]
        if word == "-":
            sources = [sys.stdin.buffer.read(MAX_BYTES + 1)]
        elif Path(word).is_dir():
            sources = files_in(word).values() or sources
        elif "*" in Path(word).name:  # Windows leaves wildcards to the program
            sources = sorted(Path(word).parent.glob(Path(word).name)) or sources
        for source in sources:
            name = str(source) if isinstance(source, Path) else "standard input"
            for verdict in check_walks(
                source, name, board=options.board, first=options.first, layout=options.layout
            ):
                assumed = f"  [{verdict.assumed}]" if verdict.assumed else ""
                say(f"{verdict.file}: {verdict.result}{assumed}")
                verdicts.append(verdict)
    if options.csv:
        write_csv(options.csv, Verdict._fields, verdicts, replace=options.replace)
    return 0 if all(verdict.legal for verdict in verdicts) else 1


def _board(text: str) -> Board:
    from knightlib.classroom.printouts.walk_reader import board_named

    try:
        return board_named(text)
    except ValueError as error:
        raise ArgumentTypeError(str(error)) from None
