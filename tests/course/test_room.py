import random
import re
import subprocess
import sys
import threading

import numpy as np
import pytest

import knightlib as kl
from knightlib.course.checks import checking, registry
from knightlib.course.checks.ledger import Ledger
from knightlib.course.editions.notebook_files import read_notebook
from knightlib.course.editions.outline import checked_in
from knightlib.course.room import gathering, lines, posting, sharing
from knightlib.course.room.lines import Line, Walks, lines_in
from knightlib.support.translation import speaking
from tests.our_notebooks import LESSONS


@pytest.fixture(autouse=True)
def student(monkeypatch):
    """Calling it gives the kernel to another student."""

    def become(number):
        monkeypatch.setattr(checking, "_ledger", Ledger())
        monkeypatch.setattr(checking, "listeners", {})
        monkeypatch.setattr(sharing, "_walks", None)
        monkeypatch.setattr(sharing, "_student", lambda: number)

    become(2**48 - 1)
    return become


def lengths(seed, **settings):
    return kl.squares_reached(8, walks=1000, seed=seed, **settings).lengths


def written():
    for thread in threading.enumerate():
        if "_write" in thread.name:
            thread.join()


def face(room, name):
    room.face.value = name
    assert room.message.value == ""
    return room.page.value


def test_a_room_adds_up_guesses_progress_and_walks_in_any_language(student):
    chat = []
    for number, (code, jump) in enumerate([("en", False), ("es", False), ("en", True)]):
        student(number)
        with speaking(code):
            kl.check("mean-guess", 20 + 10 * jump)
            kl.check("legal-move", lambda a, b, jump=jump: jump)
            kl.check("tour-checker", ...)
            chat.append(f"[9:0{number}] Someone: **{kl.share(lengths(number))}** <b>done</b>")
    room = kl.room("\n".join(chat))
    assert room.tally.mean == pytest.approx(np.mean([lengths(number) for number in range(3)]))
    assert room.table[["exercise", "right", "wrong", "not_yet"]].to_numpy().tolist() == [
        ["legal-move", 0, 3, 0],
        ["tour-checker", 0, 0, 3],
    ]
    assert "2 × A knight can jump from a to b." in face(room, "Progress")
    assert re.findall(r"<th>(\d+)</th>.*?</span> (\d)", face(room, "Guesses")) == [
        ("20", "2"),
        ("30", "1"),
    ]
    assert "36 squares" not in room.page.value
    room.reveal.value = True
    assert "36 squares" in room.page.value
    with speaking("es"):
        assert "caballo" in kl.room("\n".join(chat)).table["commonest_mistake"][0]


def test_a_student_counts_once_by_their_latest_line_in_any_order():
    kl.check("mean-guess", 10)
    first = kl.share(lengths(1))
    kl.check("mean-guess", 50)
    room = kl.room(f"{kl.share()}\n{first}\n{first}")
    assert (room.gathering.guesses(), room.tally.walks) == ({"mean-guess": [50]}, 1000)


def test_the_id_outlasts_the_kernel_and_differs_between_folders(tmp_path, monkeypatch):
    def id_in(folder):
        (tmp_path / folder).mkdir(exist_ok=True)
        code = [sys.executable, "-c", "import knightlib as kl; print(kl.share())"]
        (line,), _ = lines_in(subprocess.check_output(code, cwd=tmp_path / folder, text=True))
        return line.student

    for name in "HOME", "USERPROFILE":
        monkeypatch.setenv(name, str(tmp_path))
    assert id_in("a") == id_in("a") != id_in("b")


@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
def test_a_line_is_short_and_plain_with_every_exercise_of_a_lesson_wrong(path):
    for id in checked_in(read_notebook(path).cells):
        checking.entries()[id] = checking.Entry("wrong", None, ("One.", "Two."))
    assert re.fullmatch("[A-Z0-9]{50,500}", str(kl.share(lengths(1))))


def test_no_two_exercises_or_sentences_have_one_number():
    assert len(gathering._exercises_by_number()) == len(registry.exercises())
    assert len(gathering._sentences()) > 400


def test_a_line_that_is_cut_or_altered_is_unreadable_and_never_misread():
    kl.check("mean-guess", 30)
    line, rng = str(kl.share(lengths(1))), random.Random(1)
    for place in range(len(lines.HEAD), len(line) - 20):
        other = rng.choice([letter for letter in "AB27" if letter != line[place]])
        head, tail = line[:place], line[place + 1 :]
        for damaged in head, tail, head + tail, head + other + tail, f"{head}\n{line[place:]}":
            found, unreadable = lines_in(f"hello {damaged} bye")
            assert (found, len(unreadable)) == ([], 1)
    assert lines_in(line.lower()) == lines_in(f"{line[:50]}\u200b{line[50:]}9:41") == lines_in(line)


def test_a_forged_line_cannot_break_the_view():
    odd = [
        Line(1, 0, {5: lines.Answer(lines.WRONG, (7,))}),
        Line(2, 0, {lines.exercise_number("mean-guess"): lines.Answer(lines.GUESSED, (2**55,))}),
        Line(3, 0, {}, Walks(kl.Board(31), (0, 0), (1,) * 961)),
        Line(4, 0, {}, Walks(kl.Board(3), (5, 5), (1,) * 9)),
    ]
    room = kl.room("\n".join(map(str, odd)))
    assert "Students: 2. Unreadable lines: 2." in room.count.value
    assert all(face(room, name) for name in ("Guesses", "Progress", "Walks"))


def test_unfair_copied_and_other_walks_stay_out_of_the_pool(student):
    other_board = kl.squares_reached(5, walks=1000, seed=1)
    chat = []
    for number, walks in enumerate([lengths(1), lengths(1), lengths(2, patience=100), other_board]):
        student(number)
        chat.append(str(kl.share(walks)))
    room = kl.room(" ".join(chat))
    assert room.tally.counts.equals(kl.Tally.from_lengths(lengths(1)).counts)
    assert "not fair: 1. Left out as copies: 1. On another board or start: 1." in face(
        room, "Walks"
    )


def test_five_hundred_fair_students_are_nearly_all_pooled():
    rng, true = np.random.default_rng(1), kl.squares_reached(walks=10**6, seed=1)
    runs = rng.multinomial(1000, true.count_array / true.walks, 500).tolist()
    made = [Line(n, 0, {}, Walks(kl.Board(8), (0, 0), tuple(run))) for n, run in enumerate(runs)]
    assert kl.room("\n".join(map(str, made))).tally.walks >= 499_000


def test_a_paste_is_taken_out_of_the_box_and_a_huge_one_is_refused():
    room = kl.room()
    room.box.value = f"Ana: {kl.share()}"
    assert (room.box.value, room.count.value, room.tally) == ("", "Students: 1.", None)
    room.box.value = "x" * (gathering.MOST_LETTERS + 1)
    assert (room.box.value, "Paste it in parts" in room.message.value) == ("", True)


def test_a_folder_follows_each_check(tmp_path):
    room = kl.room(tmp_path)
    (tmp_path / "notes.txt").write_text("Nothing of ours.")
    kl.join(tmp_path)
    for answer, right in (1, 0), (3, 1):
        kl.check("walk-or-not", answer)
        written()
        assert room.table["right"].tolist() == [right]
    with pytest.raises(ValueError, match="no folder"):
        kl.room(str(tmp_path / "nowhere"))


def test_a_missing_folder_is_mentioned_once_and_fails_no_check(tmp_path, capsys):
    kl.join(tmp_path / "nowhere")
    for _ in range(3):
        written()
        assert kl.check("walk-or-not", 3).status == "right"
    assert capsys.readouterr().out.count("missing, slow or read-only") == 1


def test_a_folder_that_hangs_holds_up_no_check(tmp_path, monkeypatch, capsys):
    begun, released, texts = threading.Event(), threading.Event(), []

    def hang(path, content, replace):
        begun.set()
        released.wait()
        texts.append(content.decode())

    monkeypatch.setattr(posting, "write_file", hang)
    monkeypatch.setattr(posting, "SLOW", -1)
    kl.join(tmp_path)
    begun.wait()
    assert [kl.check("walk-or-not", n).status for n in (1, 2, 3)] == ["wrong", "wrong", "right"]
    released.set()
    written()
    assert capsys.readouterr().out.count("slow") == 1
    assert (len(texts), kl.room(texts[-1]).table["right"].tolist()) == (2, [1])


def test_the_made_up_class_has_something_on_every_face():
    room = kl.room(sample=True)
    assert not [name for name in ("Guesses", "Progress", "Walks") if "Nothing" in face(room, name)]
    assert "could still move" in face(room, "Progress")
