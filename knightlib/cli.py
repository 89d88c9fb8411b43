"""The `knightlib` command. Each subcommand imports only what it needs, to start quickly."""

import argparse
import io
import sys
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

from knightlib import __version__
from knightlib.board import Board
from knightlib.course import (
    Reader,
    copy_course,
    copy_lesson,
    is_older,
    language_of,
    notebooks,
    short_name,
)
from knightlib.files.tables import write_csv
from knightlib.files.writing import DiskFull
from knightlib.support.translation import ENGLISH, languages, speaking, tr

FOLDER = "knights-tour"


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command. Returns 0 on success, 1 if a check found a fault, and 2 on an error."""
    words = _command_first(list(sys.argv[1:] if arguments is None else arguments))
    for_jupyter: list[str] = []
    if words[0] == "open" and "--" in words:
        words, for_jupyter = words[: words.index("--")], words[words.index("--") + 1 :]
    options = _parser().parse_args(words, argparse.Namespace(for_jupyter=for_jupyter))
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # an old Windows console lacks some characters
    is_for_students = options.run in (_open, _copy)
    with speaking(options.language if is_for_students and options.language else ENGLISH):
        return _run(options)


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
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(run: object, name: str, text: str) -> argparse.ArgumentParser:
        sub = commands.add_parser(name, help=text, description=text)
        sub.set_defaults(run=run)
        return sub

    def writes_table(sub: argparse.ArgumentParser, default: str | None) -> None:
        text = "write the table here" + (f" (default: {default})" if default else "")
        sub.add_argument("--csv", type=Path, metavar="FILE", default=default, help=text)
        sub.add_argument("--replace", action="store_true", help="allow FILE to be replaced")

    def installs(sub: argparse.ArgumentParser) -> None:
        text = "for Colab: begin with a cell that installs knightlib from this wheel or git URL"
        sub.add_argument("--install-from", metavar="URL", help=text)

    def translates(sub: argparse.ArgumentParser) -> None:
        sub.add_argument("--language", choices=languages(), help="the language that students read")

    sub = command(_open, "open", "Copy the notebooks to a folder and open JupyterLab there.")
    sub.epilog = "Anything after -- goes to JupyterLab, as in: knightlib open -- --port 9000"
    sub.add_argument("folder", type=Path, nargs="?", metavar="FOLDER", help=f"default: {FOLDER}")
    translates(sub)

    sub = command(_copy, "copy", "Copy the notebooks to a folder, keeping any that are there.")
    sub.add_argument("folder", type=Path, metavar="FOLDER")
    sub.add_argument("--solutions", action="store_true", help="add the solved edition")
    sub.add_argument("--lesson", metavar="N", help="one lesson or homework-N, under a new name")
    installs(sub)
    translates(sub)

    command(_doctor, "doctor", "Check that this computer can run the course.")

    sub = command(_check, "check", "Say whether printed walks are legal, and how they end.")
    sub.add_argument("files", nargs="*", metavar="FILE", help="or a folder; none, or -, for stdin")
    sub.add_argument("--board", type=_board, help="the board's size, such as 8 or 3x4")
    sub.add_argument("--first", type=int, choices=(0, 1), help="what the numbering starts from")
    sub.add_argument("--layout", metavar="NAME", help="the only layout to try, such as grid")
    writes_table(sub, None)

    def takes(sub: argparse.ArgumentParser, *flags: str) -> None:
        if "handout" in flags:
            text = "your solved notebook, or the hand-out if you edited it by hand"
            sub.add_argument("--handout", type=Path, metavar="FILE", help=text)
        if "term" in flags:
            sub.add_argument("--term", help="a word for the term, which changes homework settings")

    sub = command(_mark, "mark", "Mark a class's notebooks, and fill in the grade book.")
    sub.add_argument(
        "downloads", type=Path, nargs="*", metavar="DOWNLOAD", help="a zip or a folder"
    )
    sub.add_argument("--roster", type=Path, metavar="FILE", help="a grade file, or any class list")
    sub.add_argument("--out", type=Path, metavar="FOLDER", default="marks", help="default: marks")
    sub.add_argument("--column", metavar="HEADING", help="the roster's column for the grades")
    sub.add_argument("--lesson", metavar="NAME", help="which to mark, if the download has several")
    sub.add_argument(
        "--platform", choices=("moodle", "canvas", "folder"), help="default: work it out"
    )
    takes(sub, "handout", "term")
    for flag, text in (
        ("--completion", "give the marks for working and writing wherever they are present"),
        ("--run", "check lessons again. This runs students' code with your own rights"),
        ("--overwrite", "replace grades that are already in the roster"),
        ("--answers", "put the expected answers on the feedback pages"),
        ("--sample", "try it on a made-up class"),
    ):
        sub.add_argument(flag, action="store_true", dest=f"{flag[2:]}_wanted", help=text)

    sub = command(_collect, "collect", "Gather handed-in notebooks into one table, running none.")
    sub.add_argument("folder", type=Path, metavar="DOWNLOAD", help="a zip or a folder")
    takes(sub, "handout")
    writes_table(sub, "collected.csv")

    sub = command(_key, "key", "Work out the homework answers for a class.")
    sub.add_argument("class_list", type=Path, metavar="ROSTER", help="a grade file or a class list")
    takes(sub, "term")
    writes_table(sub, "key.csv")

    sub = command(_handout, "handout", "Make the student edition of a solved notebook.")
    sub.add_argument("notebook", type=Path, metavar="NOTEBOOK")
    sub.add_argument(
        "--out", type=Path, metavar="FOLDER", default="handouts", help="default: handouts"
    )
    sub.add_argument("--replace", action="store_true", help="allow an old hand-out to be replaced")
    installs(sub)
    translates(sub)
    takes(sub, "term")

    sub = command(_site, "site", "Build the course as a web site that needs no install.")
    sub.add_argument("folder", type=Path, metavar="FOLDER")
    sub.add_argument("--notebooks", type=Path, metavar="FOLDER", help="your own, in place of ours")
    sub.add_argument("--pyodide", type=Path, metavar="PATH", help="a copy to use, not its CDN")
    translates(sub)

    sub = command(_preview, "preview", "Serve a site on this computer, to try it.")
    sub.add_argument("folder", type=Path, metavar="FOLDER")
    sub.add_argument("--port", type=int, default=8000, help="default: 8000")
    return parser


def _board(text: str) -> Board:
    from knightlib.printouts.walk_reader import board_named

    try:
        return board_named(text)
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def _say(text: str) -> None:
    """Print one line. Control characters in a student's file must not reach the terminal."""
    print("".join(c if c.isprintable() else repr(c)[1:-1] for c in text), flush=True)


def _reader(options: argparse.Namespace) -> Reader:
    """How a notebook of the course is read for copying."""
    address, language = getattr(options, "install_from", None), options.language or ENGLISH
    if address is None and language == ENGLISH:
        return Path.read_bytes

    def read(path: Path) -> bytes:
        from knightlib.teacher.handout.editions import edition_in
        from knightlib.teacher.handout.self_installing import self_installing
        from knightlib.teacher.handout.student_edition import notebook_bytes

        notebook = edition_in(language, path)
        return notebook_bytes(notebook if address is None else self_installing(notebook, address))

    if address is not None:
        from knightlib.teacher.handout.self_installing import check_address

        check_address(address)
    return read


def _copy_and_tell(folder: Path, solutions: bool, options: argparse.Namespace) -> None:
    copied, kept = copy_course(folder, solutions, _reader(options))
    _say(tr("Notebooks copied to {folder}: {count}.", folder=folder, count=len(copied)))
    for path in kept:
        _say(tr("Kept your {file}", file=path.relative_to(folder)))
        if options.language and language_of(path) not in (options.language, None):
            command = _fresh_copy_command(folder, path, options.language)
            _say(tr("  It is in another language. For a new one: {command}", command=command))
        elif is_older(path):
            command = _fresh_copy_command(folder, path, language_of(path))
            _say(tr("  It is from an older release. For the new one: {command}", command=command))


def _fresh_copy_command(folder: Path, notebook: Path, language: str | None) -> str:
    command = f'knightlib copy "{folder}" --lesson {short_name(notebook)}'
    if notebook.parent != folder:
        command += " --solutions"
    if language not in (ENGLISH, None):
        command += f" --language {language}"
    return command


def _open(options: argparse.Namespace) -> None:
    from knightlib.launching import launch

    # The notebooks have the same names in every language, so each language has its own folder.
    ending = "" if options.language in (ENGLISH, None) else f"-{options.language}"
    folder = options.folder or Path(FOLDER + ending)
    _copy_and_tell(folder, solutions=False, options=options)
    launch(folder, notebooks()[0].name, options.for_jupyter)


def _copy(options: argparse.Namespace) -> None:
    if options.lesson is None:
        _copy_and_tell(options.folder, options.solutions, options)
    else:
        path = copy_lesson(options.folder, options.lesson, options.solutions, _reader(options))
        _say(tr("Copied to {file}. Your other files were kept as they are.", file=path))


def _check(options: argparse.Namespace) -> int:
    from knightlib.files.text import files_in
    from knightlib.printouts.verdicts import Verdict, check_walks
    from knightlib.printouts.walk_reader import MAX_BYTES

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
                _say(f"{verdict.file}: {verdict.result}{assumed}")
                verdicts.append(verdict)
    if options.csv:
        write_csv(options.csv, Verdict._fields, verdicts, replace=options.replace)
    return 0 if all(verdict.legal for verdict in verdicts) else 1


def _mark(options: argparse.Namespace) -> None:
    from knightlib.teacher.marking.pipeline import mark
    from knightlib.teacher.reports.summary import summary_lines
    from knightlib.teacher.sample_class import write_sample

    if bool(options.downloads) == options.sample_wanted:
        raise ValueError("Name the zip or folder of hand-ins, or else use --sample.")
    if options.sample_wanted:
        download, options.roster = write_sample(options.out)
        options.downloads = [download]
    if options.run_wanted:
        _say("Running students' code, with your own rights.")
    marking = mark(
        options.downloads,
        options.out,
        roster=options.roster,
        column=options.column,
        handout=options.handout,
        lesson=options.lesson,
        platform=options.platform,
        overwrite=options.overwrite_wanted,
        term=options.term,
        completion=options.completion_wanted,
        run=options.run_wanted,
        show_answers=options.answers_wanted,
    )
    for line in summary_lines(marking, options.out):
        _say(line)


def _collect(options: argparse.Namespace) -> None:
    from knightlib.teacher.reports.summary_table import collect

    rows = collect(options.folder, options.handout)
    header = list(dict.fromkeys(column for row in rows for column in row))
    table = [[row.get(column, "") for column in header] for row in rows]
    write_csv(options.csv, header, table, replace=options.replace)
    for row in rows:
        if row["notes"]:
            _say(f"{row['file']}: {row['notes']}")
    _say(f"Rows written to {options.csv}: {len(rows)}. The statuses are self-reported.")


def _key(options: argparse.Namespace) -> None:
    from knightlib.exercises.names import plain_name
    from knightlib.teacher.handout.answer_key import KEY_COLUMNS, key_rows
    from knightlib.teacher.intake.roster import Roster

    students = [student.name for student in Roster(options.class_list).students]
    for name, times in Counter(map(plain_name, students)).items():
        if times > 1:
            _say(f"{times} students are called {name!r}, so they get the same settings.")
    rows = key_rows(students, options.term or "")
    write_csv(options.csv, KEY_COLUMNS, rows, replace=options.replace)
    _say(f"Students in {options.csv}: {len(students)}, from {students[0]} to {students[-1]}.")
    _say("A number or another spelling gives other settings, which only knightlib mark follows.")


def _handout(options: argparse.Namespace) -> None:
    from knightlib.teacher.handout.student_edition import hand_out

    target = options.out / options.notebook.name
    if target.exists() and not options.replace:
        raise ValueError(f"{target} exists already. Choose another folder, or add --replace.")
    notes = hand_out(
        options.notebook,
        target,
        term=options.term,
        replace=options.replace,
        install_from=options.install_from,
        language=options.language,
    )
    for note in notes:
        _say(note)
    _say(f"The student edition is {target}.")


def _site(options: argparse.Namespace) -> None:
    from knightlib.site.building import build_site

    for note in build_site(options.folder, options.notebooks, options.pyodide, options.language):
        _say(note)
    _say(f'The site is in {options.folder}. To try it, run: knightlib preview "{options.folder}"')


def _preview(options: argparse.Namespace) -> None:
    from knightlib.site.preview import server_for

    with server_for(options.folder, options.port) as server:
        _say(f"Open http://localhost:{server.server_port} in a browser. Ctrl+C stops this.")
        server.serve_forever()


def _doctor(_: argparse.Namespace) -> int:
    from knightlib.doctor import findings

    faults = 0
    for finding in findings():
        _say(f"{'FAULT' if finding.remedy else 'ok':6}{finding.text}")
        if finding.remedy:
            _say(f"      {finding.remedy}")
            faults += 1
    if faults:
        _say("If that does not help, send all of this to your teacher.")
        return 1
    _say("This computer is ready for the course.")
    return 0
