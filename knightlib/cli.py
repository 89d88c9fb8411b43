"""The `knightlib` command. Each subcommand imports only what it needs, to start quickly."""

import argparse
import io
import sys
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

from knightlib.board import Board
from knightlib.course import copy_course, copy_lesson, notebooks
from knightlib.files.tables import write_csv
from knightlib.files.writing import DiskFull


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command. Returns 0 on success, 1 if `check` found a fault, and 2 on an error."""
    words = list(sys.argv[1:] if arguments is None else arguments)
    for_jupyter: list[str] = []
    if words[:1] in ([], ["--"]):
        words.insert(0, "open")
    if words[0] == "open" and "--" in words:
        words, for_jupyter = words[: words.index("--")], words[words.index("--") + 1 :]
    options = _parser().parse_args(words, argparse.Namespace(for_jupyter=for_jupyter))
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # an old Windows console lacks some characters
    try:
        table = getattr(options, "csv", None)
        if table and table.exists() and not options.replace:
            raise ValueError(f"{table} exists already. Choose another name, or add --replace.")
        return options.run(options) or 0
    except (ValueError, DiskFull) as error:
        print(f"knightlib: {error}", file=sys.stderr)
    except OSError as error:
        print(
            f"knightlib: cannot use {error.filename or 'a file'}: {error.strerror or error}. "
            "Check the name, and that you are allowed to read and write there.",
            file=sys.stderr,
        )
    except KeyboardInterrupt:
        return 130
    return 2


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="knightlib", description="The knight's tour course. With no command, it opens."
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(run: object, name: str, text: str) -> argparse.ArgumentParser:
        sub = commands.add_parser(name, help=text, description=text)
        sub.set_defaults(run=run)
        return sub

    def writes_table(sub: argparse.ArgumentParser, default: str | None) -> None:
        text = "write the table here" + (f" (default: {default})" if default else "")
        sub.add_argument("--csv", type=Path, metavar="FILE", default=default, help=text)
        sub.add_argument("--replace", action="store_true", help="allow FILE to be replaced")

    sub = command(_open, "open", "Copy the notebooks to a folder and open JupyterLab there.")
    sub.epilog = "Anything after -- goes to JupyterLab, as in: knightlib open -- --port 9000"
    sub.add_argument("folder", type=Path, nargs="?", default="knights-tour", metavar="FOLDER")

    sub = command(_copy, "copy", "Copy the notebooks to a folder, keeping any that are there.")
    sub.add_argument("folder", type=Path, metavar="FOLDER")
    sub.add_argument("--solutions", action="store_true", help="add the solved edition")
    sub.add_argument("--lesson", type=int, metavar="N", help="one lesson, under a new name")

    sub = command(_check, "check", "Say whether printed walks are legal, and how they end.")
    sub.add_argument("files", nargs="*", metavar="FILE", help="or a folder; none, or -, for stdin")
    sub.add_argument("--board", type=_board, help="the board's size, such as 8 or 3x4")
    sub.add_argument("--first", type=int, choices=(0, 1), help="what the numbering starts from")
    writes_table(sub, None)

    sub = command(_collect, "collect", "Gather handed-in notebooks into one table, running none.")
    sub.add_argument("folder", type=Path, metavar="FOLDER")
    writes_table(sub, "collected.csv")

    sub = command(_key, "key", "Work out the homework answers for a class.")
    sub.add_argument("class_list", type=Path, metavar="CLASS_LIST", help="one student on each line")
    writes_table(sub, "key.csv")
    return parser


def _board(text: str) -> Board:
    from knightlib.printouts.reader import board_named

    try:
        return board_named(text)
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def _say(text: str) -> None:
    """Print one line. Control characters in a student's file must not reach the terminal."""
    print("".join(c if c.isprintable() else repr(c)[1:-1] for c in text), flush=True)


def _copy_and_tell(folder: Path, solutions: bool) -> None:
    copied, kept = copy_course(folder, solutions)
    _say(f"Notebooks copied to {folder}: {len(copied)}.")
    for path in kept:
        _say(f"Kept your {path.relative_to(folder)}")


def _open(options: argparse.Namespace) -> None:
    from knightlib.launching import launch

    _copy_and_tell(options.folder, solutions=False)
    launch(options.folder, notebooks()[0].name, options.for_jupyter)


def _copy(options: argparse.Namespace) -> None:
    if options.lesson is None:
        _copy_and_tell(options.folder, options.solutions)
    else:
        path = copy_lesson(options.folder, options.lesson, options.solutions)
        _say(f"Copied to {path}. Your other files were kept as they are.")


def _check(options: argparse.Namespace) -> int:
    from knightlib.files.text import files_in
    from knightlib.printouts.reader import MAX_BYTES
    from knightlib.printouts.verdicts import Verdict, check_walk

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
            verdict = check_walk(source, name, board=options.board, first=options.first)
            _say(
                f"{name}: {verdict.result}" + (f"  [{verdict.assumed}]" if verdict.assumed else "")
            )
            verdicts.append(verdict)
    if options.csv:
        write_csv(options.csv, Verdict._fields, verdicts, replace=options.replace)
    return 0 if all(verdict.legal for verdict in verdicts) else 1


def _collect(options: argparse.Namespace) -> None:
    from knightlib.teacher.hand_ins import collect

    rows = collect(options.folder, notebooks())
    header = list(dict.fromkeys(column for row in rows for column in row))
    table = [[row.get(column, "") for column in header] for row in rows]
    write_csv(options.csv, header, table, replace=options.replace)
    for row in rows:
        if row["notes"]:
            _say(f"{row['file']}: {row['notes']}")
    _say(f"Rows written to {options.csv}: {len(rows)}. The statuses are self-reported.")


def _key(options: argparse.Namespace) -> None:
    from knightlib.exercises.homework import plain_name
    from knightlib.files.text import read_text
    from knightlib.teacher.key import KEY_COLUMNS, key_rows

    lines = read_text(options.class_list, 1_000_000).splitlines()
    students = [line.strip(' \t",;') for line in lines if plain_name(line)]
    if not students:
        raise ValueError(f"{options.class_list} has no students. Put one name on each line.")
    for name, times in Counter(map(plain_name, students)).items():
        if times > 1:
            _say(f"{times} students are called {name!r}, so they get the same settings.")
    write_csv(options.csv, KEY_COLUMNS, key_rows(students), replace=options.replace)
    _say(f"Students in {options.csv}: {len(students)}.")
