"""`knightlib copy`, and `knightlib open`, which copies and then starts JupyterLab."""

from argparse import Namespace
from pathlib import Path

from packaging.version import Version

from knightlib import __version__
from knightlib.commands.shared import Commands, add_command, add_install_from, add_language, say
from knightlib.course.contents import notebooks
from knightlib.course.editions.copying import Reader, copy_course, copy_lesson, short_name
from knightlib.support.translation import ENGLISH, tr

FOLDER = "knights-tour"


def add_to(commands: Commands) -> None:
    text = "Copy the notebooks to a folder and open JupyterLab there."
    command = add_command(commands, "open", _open, text)
    command.epilog = "Anything after -- goes to JupyterLab, as in: knightlib open -- --port 9000"
    command.add_argument(
        "folder", type=Path, nargs="?", metavar="FOLDER", help=f"default: {FOLDER}"
    )
    command.set_defaults(is_for_students=True, install_from=None, solutions=False)
    add_language(command)

    text = "Copy the notebooks to a folder, keeping any that are there."
    command = add_command(commands, "copy", _copy, text)
    command.add_argument("folder", type=Path, metavar="FOLDER")
    command.add_argument("--solutions", action="store_true", help="add the solved edition")
    command.add_argument("--lesson", metavar="N", help="one lesson or homework-N, under a new name")
    command.set_defaults(is_for_students=True)
    add_install_from(command)
    add_language(command)


def _open(options: Namespace) -> None:
    from knightlib.course.launching import launch

    # The notebooks have the same names in every language, so each language has its own folder.
    ending = "" if options.language in (ENGLISH, None) else f"-{options.language}"
    folder = options.folder or Path(FOLDER + ending)
    _copy_all(folder, options)
    launch(folder, notebooks()[0].name, options.for_jupyter)


def _copy(options: Namespace) -> None:
    if options.lesson is None:
        _copy_all(options.folder, options)
    else:
        path = copy_lesson(options.folder, options.lesson, options.solutions, _reader(options))
        say(tr("Copied to {file}. Your other files were kept as they are.", file=path))


def _reader(options: Namespace) -> Reader:
    """How a notebook of the course is read for copying."""
    address, language = options.install_from, options.language or ENGLISH
    if address is None and language == ENGLISH:
        return Path.read_bytes

    from knightlib.course.editions.languages import edition_in
    from knightlib.course.editions.notebook_files import notebook_bytes
    from knightlib.course.editions.self_installing import check_address, self_installing

    def read(path: Path) -> bytes:
        notebook = edition_in(language, path)
        return notebook_bytes(notebook if address is None else self_installing(notebook, address))

    if address is not None:
        check_address(address)
    return read


def _copy_all(folder: Path, options: Namespace) -> None:
    copied, kept = copy_course(folder, options.solutions, _reader(options))
    say(tr("Notebooks copied to {folder}: {count}.", folder=folder, count=len(copied)))
    for path in kept:
        say(tr("Kept your {file}", file=path.relative_to(folder)))
        if advice := _advice_on(path, folder, options.language):
            say(advice)


def _advice_on(kept: Path, folder: Path, wanted_language: str | None) -> str:
    """How to get a fresh copy, if the student's own is in another language or is older."""
    from knightlib.course.editions.notebook_files import read_notebook
    from knightlib.course.editions.outline import language_in, stamp_of

    try:
        notebook = read_notebook(kept)
        release = Version(str(stamp_of(notebook).get("release", "1.0")))  # 1.0 stamped none
    except (OSError, ValueError):
        return ""
    language = language_in(notebook.cells)
    if wanted_language not in (None, language):
        command = _fresh_copy_command(folder, kept, wanted_language)
        return tr("  It is in another language. For a new one: {command}", command=command)
    if stamp_of(notebook) and release < Version(__version__):
        command = _fresh_copy_command(folder, kept, language)
        return tr("  It is from an older release. For the new one: {command}", command=command)
    return ""


def _fresh_copy_command(folder: Path, notebook: Path, language: str | None) -> str:
    command = f'knightlib copy "{folder}" --lesson {short_name(notebook)}'
    if notebook.parent != folder:
        command += " --solutions"
    if language != ENGLISH:
        command += f" --language {language}"
    return command
