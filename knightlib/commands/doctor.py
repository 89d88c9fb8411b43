"""`knightlib doctor`: can this computer run the course?"""

from argparse import Namespace

from knightlib.commands.shared import Commands, add_command, say


def add_to(commands: Commands) -> None:
    text = "Check that this computer can run the course."
    add_command(commands, "doctor", _doctor, text)


def _doctor(_: Namespace) -> int:
    from knightlib.course.doctor import findings

    faults = 0
    for finding in findings():
        say(f"{'FAULT' if finding.remedy else 'ok':6}{finding.text}")
        if finding.remedy:
            say(f"      {finding.remedy}")
            faults += 1
    if faults:
        say("If that does not help, send all of this to your teacher.")
        return 1
    say("This computer is ready for the course.")
    return 0
