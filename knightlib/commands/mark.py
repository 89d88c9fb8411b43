"""`knightlib mark`: from a download of hand-ins to grades."""

from argparse import Namespace
from dataclasses import fields
from pathlib import Path

from knightlib.commands.shared import Commands, add_command, add_handout, add_term, say

FLAGS = {
    "completion": "accept a lesson's saved verdicts, and mark working and writing without "
    "reading it where the marks are plainly earned",
    "run": "check lessons again. This runs students' code with your own rights",
    "overwrite": "replace grades that are already in the roster",
    "answers": "put the expected answers on the feedback pages",
    "sample": "try it on a made-up class",
}


def add_to(commands: Commands) -> None:
    text = "Mark a class's notebooks, and fill in the grade book."
    command = add_command(commands, "mark", _mark, text)
    command.add_argument(
        "downloads", type=Path, nargs="*", metavar="DOWNLOAD", help="a zip or a folder"
    )
    command.add_argument(
        "--roster", type=Path, metavar="FILE", help="a grade file, or any class list"
    )
    command.add_argument(
        "--out", type=Path, metavar="FOLDER", default="marks", help="default: marks"
    )
    command.add_argument("--column", metavar="HEADING", help="the roster's column for the grades")
    command.add_argument(
        "--lesson", metavar="NAME", help="which to mark, if the download has several"
    )
    command.add_argument(
        "--platform", choices=("moodle", "canvas", "folder"), help="default: work it out"
    )
    add_handout(command)
    add_term(command)
    for flag, text in FLAGS.items():
        command.add_argument(f"--{flag}", action="store_true", dest=f"{flag}_wanted", help=text)


def _mark(options: Namespace) -> None:
    from knightlib.classroom.marking.pipeline import Options, mark
    from knightlib.classroom.marking.reports.summary import summary_lines
    from knightlib.classroom.marking.sample_class import write_sample

    if bool(options.downloads) == options.sample_wanted:
        raise ValueError("Name the zip or folder of hand-ins, or else use --sample.")
    if options.sample_wanted:
        download, options.roster = write_sample(options.out)
        options.downloads = [download]
    if options.run_wanted:
        say("Running students' code, with your own rights.")
    given = vars(options) | {flag: getattr(options, f"{flag}_wanted") for flag in FLAGS}
    marking = mark(Options(**{field.name: given[field.name] for field in fields(Options)}))
    for line in summary_lines(marking, options.out):
        say(line)
