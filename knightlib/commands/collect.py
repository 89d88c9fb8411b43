"""`knightlib collect`: one table of what handed-in notebooks say."""

from argparse import Namespace
from pathlib import Path

from knightlib.commands.shared import Commands, add_command, add_csv, add_handout, say
from knightlib.files.tables import write_csv


def add_to(commands: Commands) -> None:
    text = "Gather handed-in notebooks into one table, running none."
    command = add_command(commands, "collect", _collect, text)
    command.add_argument("folder", type=Path, metavar="DOWNLOAD", help="a zip or a folder")
    add_handout(command)
    add_csv(command, "collected.csv")


def _collect(options: Namespace) -> None:
    from knightlib.classroom.marking.reports.summary_table import collect

    rows = collect(options.folder, options.handout)
    header = list(dict.fromkeys(column for row in rows for column in row))
    table = [[row.get(column, "") for column in header] for row in rows]
    write_csv(options.csv, header, table, replace=options.replace)
    for row in rows:
        if row["notes"]:
            say(f"{row['file']}: {row['notes']}")
    say(f"Rows written to {options.csv}: {len(rows)}. The statuses are self-reported.")
