import errno
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import knightlib as kl
from knightlib.commands import main
from knightlib.files.writing import DiskFull, write_file

WRITERS = {
    "a.csv": lambda path: kl.save_tally(kl.squares_reached(3), path, replace=True),
    "a.png": lambda path: kl.plots.save(kl.walk(3), path, replace=True),
}


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.fixture
def full_disk(monkeypatch):
    def fail(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", fail)


@pytest.mark.usefixtures("full_disk")
@pytest.mark.parametrize("name", WRITERS)
def test_a_failed_write_leaves_no_stub_and_keeps_the_old_file(name, tmp_path):
    for before in {}, {name: b"old"}:
        if before:
            (tmp_path / name).write_bytes(b"old")
        with pytest.raises(DiskFull, match=f"disk is full.*{name}"):
            WRITERS[name](tmp_path / name)
        assert contents(tmp_path) == before


@pytest.mark.usefixtures("full_disk")
def test_copying_to_a_full_disk_leaves_no_half_notebook(tmp_path, capsys):
    assert main(["copy", str(tmp_path)]) == 2
    assert "The disk is full" in capsys.readouterr().err
    assert contents(tmp_path) == {}


@pytest.mark.skipif(os.name != "posix", reason="needs ulimit")
def test_a_real_limit_on_file_size(tmp_path):
    (tmp_path / "t.csv").write_bytes(b"old")
    script = 'ulimit -f 0; echo a1 b3 | "$0" -B -m knightlib check --csv t.csv --replace'
    done = subprocess.run(["sh", "-c", script, sys.executable], cwd=tmp_path, capture_output=True)
    assert (done.returncode, b"The disk is full" in done.stderr) == (2, True)
    assert contents(tmp_path) == {"t.csv": b"old"}


@pytest.mark.skipif(os.name != "posix", reason="needs links and modes")
def test_replacing_keeps_a_link_and_who_may_read(tmp_path):
    marks, link = tmp_path / "marks", tmp_path / "link"
    marks.touch(mode=0o600)
    link.symlink_to(marks)
    write_file(link, b"new", replace=True)
    assert (link.is_symlink(), marks.read_bytes()) == (True, b"new")
    assert marks.stat().st_mode & 0o777 == 0o600


def test_an_error_names_the_users_file(tmp_path):
    with pytest.raises(FileNotFoundError, match=r"mine\.csv"):
        write_file(tmp_path / "nowhere/mine.csv", b"")


def test_nothing_else_in_the_package_writes_a_file():
    writes = re.compile(
        r"""write_text|write_bytes|to_csv\(|nbformat.write\(|open\([^)]*["'][wxa]"""
    )
    sources = Path(kl.__file__).parent.rglob("*.py")
    assert [p.name for p in sources if writes.search(p.read_text("utf-8"))] == ["writing.py"]
