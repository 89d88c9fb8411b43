import csv
import io
import json
import os
import re
import shlex
import sys
import zipfile
from pathlib import Path

import pytest

import knightlib as kl
from knightlib.commands import main
from knightlib.course import launching
from knightlib.course.homework.problems import PROBLEMS, VERSION
from tests.our_notebooks import SOLVED

TOUR = str(kl.walk(5, rule=kl.rules.warnsdorff))


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def rows(name):
    with Path(name).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_copy_keeps_a_students_file_and_says_so(capsys):
    assert main(["copy", "mi año"]) == 0
    assert not Path("mi año/solutions").exists()
    mine = Path("mi año/02-random-walk.ipynb")
    mine.write_text("my work")
    assert main(["copy", "mi año", "--solutions"]) == 0
    assert mine.read_text() == "my work"
    assert "Kept your 02-random-walk.ipynb" in capsys.readouterr().out
    assert len(list(Path("mi año/solutions").iterdir())) == len(SOLVED)


def test_one_lesson_always_gets_a_new_name():
    for extra in [], [], ["--solutions"]:
        assert main(["copy", ".", "--lesson", "5", *extra]) == 0
    assert sorted(path.stem for path in Path().iterdir()) == [
        "05-parity-fresh",
        "05-parity-fresh-2",
        "05-parity-solution",
    ]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["copy", "x", "--lesson", "99"], "no lesson 99"),
        (["copy", "taken/inside"], "cannot use"),
        (["open", "taken"], "cannot use"),
        (["collect", "nowhere"], "no folder"),
        (["key", "nowhere.txt"], "cannot use"),
        (["key", "taken"], "no students"),
        (["check", "taken", "--csv", "taken"], "exists already"),
    ],
)
def test_mistakes_get_one_clear_line(words, message, capsys):
    Path("taken").write_text("\n")
    assert main(words) == 2
    assert message in capsys.readouterr().err
    assert Path("taken").read_text() == "\n"


def test_a_read_only_folder_is_refused_before_any_work_is_lost(monkeypatch, capsys):
    main(["copy", "class"])
    monkeypatch.setattr(os, "access", lambda *_: False)
    assert main(["open", "class"]) == 2
    assert "read-only" in capsys.readouterr().err


@pytest.mark.parametrize(("words", "extra"), [([], []), (["--", "--port", "9"], ["--port", "9"])])
def test_the_bare_command_opens_lesson_one(words, extra, monkeypatch):
    calls = []
    monkeypatch.setattr(launching, "launch", lambda *arguments: calls.append(arguments))
    assert main(words) == 0
    assert calls == [(Path("knights-tour"), "01-the-knight.ipynb", extra)]
    assert Path("knights-tour/01-the-knight.ipynb").exists()


def test_a_users_jupyter_setting_replaces_ours():
    assert "--ServerApp.ip=127.0.0.1" in launching.jupyter_arguments(Path(), "a", [])
    arguments = launching.jupyter_arguments(Path(), "a", ["--ip", "localhost", "--allow-root"])
    assert not [word for word in arguments if ".ip=" in word or "allow_root" in word]


def test_check_goes_on_past_bad_files(capsys):
    Path("good.txt").write_text(TOUR, encoding="utf-16")
    Path("=bad.txt").write_text("a1 b3 b4")
    assert main(["check", "good.txt"]) == 0
    assert main(["check", "=bad.txt", "gone.txt", "good.txt", "--csv", "marks.csv"]) == 1
    lines = capsys.readouterr().out.splitlines()[1:]
    assert [line.split(": ")[1][:4] for line in lines] == ["Ille", "Unre", "tour"]
    assert [row["file"] for row in rows("marks.csv")] == ["'=bad.txt", "gone.txt", "good.txt"]


def test_check_reads_folders_wildcards_and_standard_input(monkeypatch, capsys):
    Path("in").mkdir()
    Path("in/a.txt").write_text(TOUR)
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"a1 b3")))
    assert main(["check", "in", "in/*.txt", "-", "--board", "5x5"]) == 0
    out = capsys.readouterr().out
    assert out.count("a.txt: tour") == 2
    assert "standard input: stopped after 2 with a move still open" in out


def test_the_key_has_every_question_for_every_student(capsys):
    Path("class.txt").write_text("Ñu Uno\r\n\r\n=1+1\r\nuno, nu\r\n", encoding="cp1252")
    assert main(["key", "class.txt"]) == 0
    said = capsys.readouterr().out
    assert "same settings" in said
    assert "another spelling gives other settings" in said
    key = rows("key.csv")
    first, second, third = key[:: sum(len(kl.homework(title).questions) for title in PROBLEMS)]
    assert [row["student"] for row in (first, second, third)] == ["Ñu Uno", "'=1+1", "uno, nu"]
    assert first["settings"] == third["settings"] != second["settings"]


def test_the_key_follows_a_term_and_reads_a_roster():
    Path("class.csv").write_text(
        "Surname,First name,Email\nUno,Ñu,u@example.org\n", encoding="utf-8"
    )
    assert main(["key", "class.csv", "--term", "spring"]) == 0
    key = rows("key.csv")
    assert {row["student"] for row in key} == {"Uno Ñu"}
    work = kl.homework(key[0]["homework"], "Ñu Uno", term="spring", version=VERSION)
    assert key[0]["settings"] == work.settings_text()


def test_the_key_to_an_earlier_hand_out_has_its_settings(capsys):
    title = "homework-1-random-walks"
    with zipfile.ZipFile(Path(__file__).parents[1] / "released/2bbc6cd/handouts.zip") as archive:
        homework, lesson = archive.extract(f"{title}.ipynb"), archive.extract("05-parity.ipynb")
    Path("class.txt").write_text("Uno")
    assert main(["key", "class.txt", "--handout", homework]) == 0
    found = {(row["homework"], row["settings"]) for row in rows("key.csv")}
    assert found == {(title, kl.homework(title, "Uno").settings_text())}
    assert main(["key", "class.txt", "--handout", lesson, "--replace"]) == 2
    assert "not a homework" in capsys.readouterr().err


def test_copy_points_out_an_older_lesson_and_how_to_get_the_new_one(capsys):
    main(["copy", "mine"])
    Path("mine/homework-1-random-walks.ipynb").write_text(
        '{"cells": [], "metadata": {"knightlib": {"format": 1}}}'
    )
    main(["copy", "mine"])
    (advice,) = re.findall(r"older release.*: knightlib (.*)", capsys.readouterr().out)
    assert main(shlex.split(advice)) == 0
    fresh = json.loads(Path("mine/homework-1-random-walks-fresh.ipynb").read_bytes())
    with pytest.raises(SystemExit):
        main(["--version"])
    assert capsys.readouterr().out.split()[-1] == fresh["metadata"]["knightlib"]["release"]
