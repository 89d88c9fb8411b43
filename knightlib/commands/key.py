"""`knightlib key`: the homework answers for a class."""

from argparse import Namespace
from collections import Counter
from pathlib import Path

from knightlib.commands.shared import Commands, add_command, add_csv, add_handout, add_term, say
from knightlib.files.tables import write_csv


def add_to(commands: Commands) -> None:
    text = "Work out the homework answers for a class."
    command = add_command(commands, "key", _key, text)
    command.add_argument(
        "class_list", type=Path, metavar="ROSTER", help="a grade file or a class list"
    )
    add_term(command)
    add_handout(command)
    add_csv(command, "key.csv")


def _key(options: Namespace) -> None:
    from knightlib.classroom.marking.intake.handouts import read_handout
    from knightlib.classroom.marking.intake.roster import Roster
    from knightlib.classroom.marking.reports.answer_key import KEY_COLUMNS, key_rows
    from knightlib.course.homework.names import plain_name
    from knightlib.course.homework.problems import PROBLEMS, VERSION

    students = [student.name for student in Roster(options.class_list).students]
    for name, times in Counter(map(plain_name, students)).items():
        if times > 1:
            say(f"{times} students are called {name!r}, so they get the same settings.")
    if options.handout:
        given = read_handout(options.handout)
        if given.based_on not in PROBLEMS:
            raise ValueError(f"{options.handout} is not a homework with settings.")
        rows = key_rows(students, options.term or given.term, given.version, [given.based_on])
    else:
        rows = key_rows(students, options.term or "")
        say(f"This key is for notebooks that say version={VERSION}. For others, add --handout.")
    write_csv(options.csv, KEY_COLUMNS, rows, replace=options.replace)
    say(f"Students in {options.csv}: {len(students)}, from {students[0]} to {students[-1]}.")
    say("A number or another spelling gives other settings, which only knightlib mark follows.")
