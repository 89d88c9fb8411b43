"""The `knightlib` command. Each subcommand imports what it needs as it runs, to start quickly."""

import argparse
import io
import sys
from collections.abc import Sequence

from knightlib import __version__
from knightlib.commands import check, collect, copy, doctor, handout, key, mark, site
from knightlib.files.writing import DiskFull
from knightlib.support.translation import ENGLISH, speaking, tr


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command. Returns 0 on success, 1 if a check found a fault, and 2 on an error."""
    options = options_in(sys.argv[1:] if arguments is None else arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # an old Windows console lacks some characters
    with speaking(options.language if options.is_for_students and options.language else ENGLISH):
        return _run(options)


def options_in(arguments: Sequence[str]) -> argparse.Namespace:
    words = _command_first(list(arguments))
    for_jupyter: list[str] = []
    if words[0] == "open" and "--" in words:
        words, for_jupyter = words[: words.index("--")], words[words.index("--") + 1 :]
    return _parser().parse_args(words, argparse.Namespace(for_jupyter=for_jupyter))


def _command_first(words: list[str]) -> list[str]:
    """With no command, it opens. --language may come before the command, or stand alone."""
    length = 0
    if words and words[0].startswith("--language"):
        length = 1 if "=" in words[0] else 2
    language, rest = words[:length], words[length:]
    if rest[:1] in ([], ["--"]):
        rest.insert(0, "open")
    return [rest[0], *language, *rest[1:]]


def _run(options: argparse.Namespace) -> int:
    try:
        table = getattr(options, "csv", None)
        if table and table.exists() and not options.replace:
            raise ValueError(f"{table} exists already. Choose another name, or add --replace.")
        return options.run(options) or 0
    except (ValueError, DiskFull) as error:
        print(f"knightlib: {error}", file=sys.stderr)
    except OSError as error:
        message = tr(
            "cannot use {file}: {why}. "
            "Check the name, and that you are allowed to read and write there.",
            file=error.filename or tr("a file"),
            why=error.strerror or error,
        )
        print(f"knightlib: {message}", file=sys.stderr)
    except KeyboardInterrupt:
        return 130
    return 2


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="knightlib",
        description="The knight's tour course. With no command, it opens.",
        epilog="For the course in Spanish: knightlib --language es",
    )
    parser.add_argument("--version", action="version", version=f"knightlib {__version__}")
    parser.set_defaults(is_for_students=False)
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for module in copy, doctor, check, mark, collect, key, handout, site:
        module.add_to(commands)
    return parser
