"""The files in a folder or a platform's zip, and whose they are. Nothing is ever unpacked."""

import io
import re
import zipfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath

from knightlib.files.text import HIDDEN, files_in, read_bytes

MAX_BYTES, MAX_ZIP_BYTES, MAX_FILES = 100_000_000, 2_000_000_000, 5000
MOODLE = re.compile(r"(?P<name>[^/]+)_(?P<id>[0-9]+)_assignsubmission_[a-z]+_?/?(?P<original>.+)")
CANVAS = re.compile(
    r"(?:(?P<name>[^\W\d_]+)_(?P<late>LATE_)?|(?P<late_too>LATE_)?anon_)"
    r"(?P<id>(?(name)[0-9]+|[^\W_]+))_(?P<attempt>[0-9]+)_(?P<original>[^/]+)$"
)


@dataclass(frozen=True)
class File:
    """`name` and `id` are the sender's, where the platform's path gives them."""

    path: str
    read: Callable[[], bytes]
    when: tuple[float, ...]  # only for telling which of two is later
    original: str
    platform: str = ""
    name: str = ""
    id: str = ""
    late: bool = False


def files_of(download: Path) -> list[File]:
    if download.is_file():
        try:
            found = list(_in_zip(zipfile.ZipFile(download)))
        except zipfile.BadZipFile:
            raise ValueError(f"{download} is neither a folder nor a whole zip file.") from None
    else:
        found = [
            _file(name, partial(read_bytes, path, MAX_BYTES), (path.stat().st_mtime,))
            for name, path in files_in(download).items()
        ]
    if not found:
        raise ValueError(f"There are no files in {download}.")
    return [inner for file in found for inner in _unwrapped(file)]


def _in_zip(archive: zipfile.ZipFile, prefix: str = "") -> Iterator[File]:
    entries = [entry for entry in archive.infolist() if not entry.is_dir()]
    if len(entries) > MAX_FILES or sum(entry.file_size for entry in entries) > MAX_ZIP_BYTES:
        raise ValueError(
            f"A zip may hold {MAX_FILES:,} files and {MAX_ZIP_BYTES / 1e9:g} GB. This has more."
        )

    def read(entry: zipfile.ZipInfo) -> bytes:
        if entry.file_size > MAX_BYTES:
            raise ValueError(f"This is too big: the limit is {MAX_BYTES / 1e6:g} MB.")
        try:
            with archive.open(entry) as file:
                return file.read(entry.file_size)
        except Exception as error:  # each kind of compression has errors of its own
            raise OSError(f"it is damaged or has a password: {error}") from None

    for entry in entries:
        name = entry.filename.replace("\\", "/")
        if not any(HIDDEN.match(part) for part in name.split("/") if part.strip(".")):
            yield _file(prefix + name, partial(read, entry), entry.date_time)


def _unwrapped(file: File) -> list[File]:
    """The notebooks in a student's own zip, or else the file itself."""
    if file.path.lower().endswith(".zip"):
        try:
            inside = _in_zip(zipfile.ZipFile(io.BytesIO(file.read())), f"{file.path}/")
            return [inner for inner in inside if inner.path.endswith(".ipynb")][:20] or [file]
        except (zipfile.BadZipFile, OSError, ValueError, NotImplementedError):
            pass
    return [file]


def _file(path: str, read: Callable[[], bytes], when: tuple[float, ...]) -> File:
    last = PurePosixPath(path).name
    if sender := MOODLE.search(path):
        original = PurePosixPath(sender["original"]).name
        return File(path, read, when, original, "Moodle", sender["name"], sender["id"])
    if sender := next(filter(None, map(CANVAS.match, path.split("/"))), None):
        original = sender["original"] if sender[0] == last else last
        original = re.sub(r"-[0-9]+(?=\.ipynb$)", "", original)  # Canvas numbers a second try
        late, when = bool(sender["late"] or sender["late_too"]), (int(sender["attempt"]),)
        return File(path, read, when, original, "Canvas", sender["name"] or "", sender["id"], late)
    return File(path, read, when, last)
