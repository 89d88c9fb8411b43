"""Classes with known grades, sent through every layout with mishaps mixed in.

Each student must end with their true grade, or with a hold that names the cause.
"""

import csv
import io
import random
import shutil
import unicodedata
import zipfile
from dataclasses import dataclass
from pathlib import Path

import pytest

from knightlib.classroom.marking.pipeline import Options, mark
from knightlib.classroom.marking.reports.summary import unused_files
from knightlib.files.tables import csv_bytes
from tests.classroom.marking.classes import FILE, grades, homework, run_in_style, zipped

NAMES = ["Uno Peón", "Łukasz Dos", "Tres de la Torre", "สมชาย ใจดี", "Rey 2nd", "Dama O'Peón"]
QUESTIONS = ("fixed-reach", "last-square", "tours-found")  # each has working, so is worth 2
RUN = NAMES[0]  # a kernel really runs this student's notebooks
OTHER = "homework-3-parity-and-symmetry"
# Each mishap, with words that its hold must have. With none, it must cause no hold.
MISHAPS = {
    "absent": "",
    "own zip": "",
    "extra file": "",
    "graded by hand": "",
    "older version": "nothing shows which is later|two senders",
    "copy": "name in this notebook|same name|two senders",
    "damaged": "damaged",
    "other assignment": OTHER,
    "draft": "draft",
    "odd status": "cannot be read",
    "resubmitted": "",
}


@dataclass
class Person:
    name: str
    place: int
    wrong: int
    mishap: str
    style: str = ""  # of a notebook that a kernel ran

    def work(self, wrong=None):
        if self.style and wrong is None:
            return run_in_style(self.name, self.style)
        return homework(self.name, QUESTIONS[: self.wrong if wrong is None else wrong])

    @property
    def in_moodle(self):
        return self.name.replace("'", "")

    @property
    def run_together(self):
        return "".join(self.in_moodle.lower().split()[::-1])


LAYOUTS = {
    "moodle": lambda p, file, n: f"{p.in_moodle}_{p.place}_assignsubmission_file/{file}",
    "moodle flat": lambda p, file, n: f"{p.in_moodle}_{p.place}_assignsubmission_file_{file}",
    "moodle blind": lambda p, file, n: f"Participant_{p.place}_assignsubmission_file/{file}",
    # Each group's id is that of another student.
    "moodle groups": lambda p, file, n: (
        f"Rooks amp; pawns{p.place}_{p.place + 1}_assignsubmission_file/{file}"
    ),
    "canvas": lambda p, file, n: f"{p.run_together}_{p.place}_{900 + n}_{file}",
    "canvas, plain list": lambda p, file, n: f"{p.run_together}_LATE_{p.place}_{900 + n}_{file}",
    "folders": lambda p, file, n: f"submissions_2026_10_05/{p.name}/{file}",
    "numbers": lambda p, file, n: f"homework_2_{10000 + p.place}_{file}",
    "emails": lambda p, file, n: f"email_{p.place}_{file}",
}


def files_from(person, people):
    match person.mishap:
        case "absent":
            return {}
        case "own zip":
            zipped({f"{FILE}.json": person.work()}, content := io.BytesIO())
            return {"work.zip": content.getvalue()}
        case "extra file":
            return {FILE: person.work(), "notes.pdf": b"%PDF"}
        case "older version":
            return {"version z.ipynb": person.work((person.wrong + 1) % 4), FILE: person.work()}
        case "copy":
            return {FILE: people[0].work()}
        case "damaged":
            return {FILE: person.work()[:999]}
        case "other assignment":
            return {FILE: homework(person.name, title=OTHER)}
    return {FILE: person.work()}


def roster_for(layout, people):
    rows = []
    for person in people:
        grade = "EX" if person.mishap == "graded by hand" else ""
        if layout.startswith("moodle"):
            statuses = {"draft": "Draft (not submitted)", "odd status": "Brouillon"}
            row = {"Identifier": f"Participant {person.place}"}
            row |= {} if "blind" in layout else {"Full name": person.name}
            row |= {"Status": statuses.get(person.mishap, "Submitted")}
            row |= {"Group": f"Rooks & pawns/{person.place}"} if "groups" in layout else {}
            rows.append(row | {"Grade": grade, "Maximum grade": "1,400.00"})
        elif layout == "canvas":
            row = {"Student": person.name, "ID": person.place, "SIS Login ID": "", "Section": "A"}
            rows.append(row | {"Knights (2)": grade})
        else:
            row = {"Name": person.name, "Student number": 10000 + person.place}
            rows.append(row | {"Grade": grade, "Maximum grade": 1400})
    possible = [["Points Possible", "", "", "", "1,400.00"]] if layout == "canvas" else []
    return csv_bytes([rows[0], *possible, *(row.values() for row in rows)])


def as_macos_zips(name):
    """The same zip, without the flags that say that its names are UTF-8."""
    data = bytearray(Path(name).read_bytes())
    with zipfile.ZipFile(name) as archive:
        place = archive.start_dir
        for entry in archive.infolist():
            place = data.index(b"PK\x01\x02", place)
            data[place + 9] = data[entry.header_offset + 7] = 0
            place += 4
    Path(name).write_bytes(data)


def marked(files, on_a_mac, earlier=()):
    shutil.rmtree("marks", ignore_errors=True)
    downloads = (
        {"earlier.zip": earlier, "download.zip": files} if earlier else {"download.zip": files}
    )
    for name, content in downloads.items():
        form = "NFD" if on_a_mac else "NFC"
        zipped({unicodedata.normalize(form, path): data for path, data in content}, name)
        if on_a_mac:
            as_macos_zips(name)
    marking = mark(
        Options([*map(Path, downloads)], Path("marks"), Path("list.csv"), completion=True)
    )
    if "Knights (2)" not in grades()[0]:
        return marking, [row["Grade"] for row in grades()]
    rows = {row["Student"]: row["Knights (2)"] for row in grades()}
    assert all(rows.values())  # Canvas would take a blank for "remove the grade"
    with Path("list.csv").open(encoding="utf-8-sig") as file:
        on_canvas = {row["Student"]: row["Knights (2)"] for row in csv.DictReader(file)} | rows
    return marking, [on_canvas[name] for name in NAMES]


def deliver(layout, mishaps, rng):
    """The people, their files, and the files of an earlier download."""
    people = [Person(name, n + 1, rng.randrange(4), mishaps[n]) for n, name in enumerate(NAMES)]
    people[NAMES.index(RUN)].style = rng.choice(["roundabout", "junk"])
    files, earlier = [("index.html", b"<html>")], []
    for person in people:
        for n, (file, data) in enumerate(files_from(person, people).items()):
            files.append((LAYOUTS[layout](person, file, n), data))
        if person.mishap == "resubmitted":
            earlier.append((LAYOUTS[layout](person, FILE, -1), person.work((person.wrong + 1) % 4)))
    Path("list.csv").write_bytes(roster_for(layout, people))
    rng.shuffle(files)
    return people, files, earlier


def true_grade(person):
    """Only a reader can say what junk is worth."""
    return {"roundabout": "1400", "junk": "", "": str(100 * (9 - 2 * person.wrong))}[person.style]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_class_with_no_mishaps_has_no_holds(layout):
    people, files, _ = deliver(layout, [""] * len(NAMES), random.Random(layout))
    marking, found = marked(files, on_a_mac=True)
    assert found == [true_grade(person) for person in people]
    assert not [paper.notes for paper in marking.papers if paper.held]
    assert [hand_in.file.path for hand_in in unused_files(marking)] == ["index.html"]


SEEDS = [0, *(pytest.param(seed, marks=pytest.mark.exhaustive) for seed in range(1, 20))]


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_student_has_the_true_grade_or_a_hold_that_says_why(layout, seed):
    rng = random.Random(f"{layout} {seed}")
    mishaps = ["", *rng.sample(sorted(MISHAPS), len(NAMES) - 1)]
    people, files, earlier = deliver(layout, mishaps, rng)
    on_a_mac = rng.random() < 0.5
    marking, found = marked(files, on_a_mac, earlier)

    assert len(marking.papers) == len(people)
    used = {paper.chosen for paper in marking.papers} - {None}
    assert len(used) + len(unused_files(marking)) == len(files) + len(earlier)
    unused = " ".join(hand_in.file.path for hand_in in unused_files(marking))
    for person, paper, grade in zip(people, marking.papers, found, strict=True):
        notes, mishap = " ".join(paper.notes), person.mishap
        if person.place == 1 and "copy" in mishaps and paper.held:
            mishap = "copy"  # there is no telling the author from the one who copied
        if mishap in ("draft", "odd status") and not layout.startswith("moodle"):
            mishap = ""
        if mishap == "graded by hand":
            assert (grade, "was kept" in notes) == ("EX", True)
        elif mishap == "absent":
            assert (grade, paper.state) == ("", "absent")
        elif not MISHAPS.get(mishap):
            assert grade == true_grade(person), notes
        elif paper.state == "absent":  # only the name inside could have said who sent it
            assert (grade, layout) == ("", "emails")
            assert mishap == "copy" or f"email_{person.place}_" in unused
        else:
            assert (grade, paper.state) == ("", "held")
            assert any(cause in notes for cause in MISHAPS[mishap].split("|")), notes

    again, found_again = marked(files[::-1], on_a_mac, earlier)
    assert found_again == found
    assert [paper.notes for paper in again.papers] == [paper.notes for paper in marking.papers]
