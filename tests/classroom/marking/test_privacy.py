"""What is for one student stays off a group's page, and a blind marker sees no name."""

import base64
import io
import json
import re
import zipfile
from pathlib import Path

import openpyxl
import pytest
from PIL import Image

from tests.classroom.marking.classes import FILE, WORDS, enter, grades, homework, mark, moodle

GROUP = (
    "Identifier,Full name,Status,Group,Grade,Maximum grade,Feedback comments\n"
    "Participant 1,Ana,Submitted,Team,,14,\nParticipant 2,Beto,Submitted,Team,,14,Earlier.\n"
)
FILES = {moodle("Team", 9): homework("Ana", writing=WORDS)}


def pages():
    with zipfile.ZipFile("marks/feedback.zip") as archive:
        return " ".join(archive.read(name).decode() for name in archive.namelist())


def test_a_groups_page_has_what_they_share_and_each_row_has_its_own_comment():
    mark(FILES, "--completion", roster=GROUP)
    enter("Students", "Ana", "Adjustment", -3)
    enter("Students", "Ana", "Comment", "=Late <again>.")
    enter("greedy-promise", "Beto", "Comment", "Speak up.")
    for name in "Ana", "Beto":
        enter("ties-met", name, "Comment", "Well counted.")
    mark(FILES, "--completion", roster=GROUP)
    assert ("13 out of 14" in pages(), "Well counted." in pages()) == (True, True)
    assert not re.search("Late|Speak up|adjustment|10 (out )?of 14", pages())
    expected = [
        ("10", "<p>=Late &lt;again&gt;.</p>"),
        ("13", "Earlier.<p>greedy-promise: Speak up.</p>"),
    ]
    assert [(row["Grade"], row["Feedback comments"]) for row in grades()] == expected
    mark(FILES, "--completion", roster=Path("marks/grades.csv").read_bytes())
    assert [(row["Grade"], row["Feedback comments"]) for row in grades()] == expected


def test_marks_that_differ_stay_off_the_page_and_a_comment_with_no_column_is_named():
    roster = GROUP.replace("Feedback comments", "Other")
    mark(FILES, "--completion", roster=roster)
    enter("greedy-promise", "Ana", "Mark", 0.5)
    enter("greedy-promise", "Beto", "Mark", 1.5)
    enter("Students", "Beto", "Comment", "See me.")
    rows = mark(FILES, "--completion", roster=roster)
    assert not re.search(r"\.5 (out )?of|See me|not marked", pages())
    assert ["Send them yourself" in row["Notes"] for row in rows.values()] == [False, True]


def signed(name):
    """The name is in the first cell, which is quoted, and in a heading, a plot and an answer."""
    notebook = json.loads(homework(name, writing=f"{WORDS} By UNO PEON, or just Peón."))
    Image.new("RGB", (9, 9)).save(png := io.BytesIO(), "PNG")
    plot = {"image/png": base64.b64encode(png.getvalue()).decode()}
    for cell in notebook["cells"]:
        cell["source"] = "".join(cell["source"]).replace("## 3.", f"## {name} 3.")
        if "kl.homework" in cell["source"]:
            cell["source"] += "\nstart = work.start"
        elif 'check("ties-met"' in cell["source"]:
            cell["source"] = f"peon_start = start\nplt.title(work.student)\n{cell['source']}"
            cell["outputs"].append({"output_type": "display_data", "data": plot})
    return json.dumps(notebook)


@pytest.mark.parametrize(
    ("prefix", "roster"),
    [
        ("Participant_7_assignsubmission_file/", None),
        ("anon_x7Yz_901_", None),
        (
            "Team_2_assignsubmission_file/",
            "Identifier,Status,Group,Grade,Maximum grade\nParticipant 7,Submitted,Team,,14",
        ),
    ],
)
def test_the_typed_name_appears_nowhere_in_blind_marking(prefix, roster, capsys):
    mark({prefix + FILE: signed("Uno Peón"), f"{prefix}notes.Uno Peón": ""}, roster=roster)
    book = openpyxl.load_workbook("marks/marks.xlsx")
    cells = [list(sheet.values) for sheet in book if sheet.title != "Record"]
    seen = f"{cells}{pages()}{grades()}{capsys.readouterr().out}"
    assert "student='[name]'" in seen.replace("\\", "")
    assert not re.search(r"(?i)\buno\b|pe[oó]n", seen)
    assert not book["ties-met working"]._images
