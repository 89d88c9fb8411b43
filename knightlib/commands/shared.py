"""The options that several commands take, and the way that they all print."""

from argparse import ArgumentParser, Namespace, _SubParsersAction
from collections.abc import Callable
from pathlib import Path
from typing import TypeAlias

from knightlib.support.translation import languages

Commands: TypeAlias = "_SubParsersAction[ArgumentParser]"


def add_command(
    commands: Commands, name: str, run: Callable[[Namespace], int | None], text: str
) -> ArgumentParser:
    command = commands.add_parser(name, help=text, description=text)
    command.set_defaults(run=run)
    return command


def add_csv(command: ArgumentParser, default: str | None) -> None:
    text = "write the table here" + (f" (default: {default})" if default else "")
    command.add_argument("--csv", type=Path, metavar="FILE", default=default, help=text)
    command.add_argument("--replace", action="store_true", help="allow FILE to be replaced")


def add_install_from(command: ArgumentParser) -> None:
    text = "for Colab: begin with a cell that installs knightlib from this wheel or git URL"
    command.add_argument("--install-from", metavar="URL", help=text)


def add_language(command: ArgumentParser) -> None:
    command.add_argument("--language", choices=languages(), help="the language that students read")


def add_handout(command: ArgumentParser) -> None:
    text = "your solved notebook, or the hand-out if you edited it by hand"
    command.add_argument("--handout", type=Path, metavar="FILE", help=text)


def add_term(command: ArgumentParser) -> None:
    command.add_argument("--term", help="a word for the term, which changes homework settings")


def say(text: str) -> None:
    """Print one line. Control characters in a student's file must not reach the terminal."""
    print("".join(c if c.isprintable() else repr(c)[1:-1] for c in text), flush=True)
