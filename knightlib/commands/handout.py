"""`knightlib handout`: the student edition of a teacher's notebook."""

from argparse import Namespace
from pathlib import Path

from knightlib.commands.shared import (
    Commands,
    add_command,
    add_install_from,
    add_language,
    add_term,
    say,
)


def add_to(commands: Commands) -> None:
    text = "Make the student edition of a solved notebook."
    command = add_command(commands, "handout", _handout, text)
    command.add_argument("notebook", type=Path, metavar="NOTEBOOK")
    command.add_argument(
        "--out", type=Path, metavar="FOLDER", default="handouts", help="default: handouts"
    )
    command.add_argument(
        "--replace", action="store_true", help="allow an old hand-out to be replaced"
    )
    add_install_from(command)
    add_language(command)
    add_term(command)


def _handout(options: Namespace) -> None:
    from knightlib.course.editions.handout import hand_out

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
        say(note)
    say(f"The student edition is {target}.")
