"""The files in a folder or a zip. Nothing is ever unpacked."""

import io
import zipfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from knightlib.course.editions.notebook_files import MAX_BYTES
from knightlib.files.text import HIDDEN, files_in, read_bytes

MAX_ZIP_BYTES, MAX_FILES = 2_000_000_000, 5000
MOST_IN_OWN_ZIP = 20


@dataclass(frozen=True)
class File:
    """`outer_path` is where it is in the download: for a file in a student's zip, that zip."""

    path: str
    outer_path: str
    size: int
    read: Callable[[], bytes]
    download: str = ""  # its name, if there are several

    @property
    def is_named_as_notebook(self) -> bool:
        """Some browsers add .json to a notebook that they download."""
        return self.path.lower().removesuffix(".json").endswith(".ipynb")


def files_of(download: Path) -> list[File]:
    """Every file, in order of its path. A student's own zip gives the notebooks inside it."""
    if download.is_file():
        try:
            found = list(_in_zip(download))
        except zipfile.BadZipFile:
            raise ValueError(f"{download} is neither a folder nor a whole zip file.") from None
    else:
        found = [
            File(name, name, path.stat().st_size, partial(read_bytes, path, MAX_BYTES))
            for name, path in files_in(download).items()
        ]
    if not found:
        raise ValueError(f"There are no files in {download}.")
    files = [inner for file in found for inner in _unwrapped(file)]
    return sorted(files, key=lambda file: file.path)


def _in_zip(source: Path | io.BytesIO, inside: str = "") -> Iterator[File]:
    try:  # macOS writes names in UTF-8, without the flag that says so
        archive = zipfile.ZipFile(source, metadata_encoding="utf-8")
    except UnicodeDecodeError:
        archive = zipfile.ZipFile(source)
    entries = [entry for entry in archive.infolist() if not entry.is_dir()]
    if len(entries) > MAX_FILES or sum(entry.file_size for entry in entries) > MAX_ZIP_BYTES:
        raise ValueError(
            f"A zip may hold {MAX_FILES:,} files and {MAX_ZIP_BYTES / 1e9:g} GB. This has more."
        )

    def read(entry: zipfile.ZipInfo) -> bytes:
        try:
            with archive.open(entry) as file:
                return file.read(min(entry.file_size, MAX_BYTES))
        except Exception as error:  # each kind of compression has errors of its own
            raise OSError(f"it is damaged or has a password: {error}") from None

    for entry in entries:
        name = entry.filename.replace("\\", "/")
        if not any(HIDDEN.match(part) for part in name.split("/") if part.strip(".")):
            path = f"{inside}/{name}" if inside else name
            yield File(path, inside or name, entry.file_size, partial(read, entry))


def _unwrapped(file: File) -> list[File]:
    """The notebooks in a student's own zip, or else the file itself."""
    if not file.path.lower().endswith(".zip") or file.size > MAX_BYTES:
        return [file]
    try:
        inside = list(_in_zip(io.BytesIO(file.read()), file.path))
    except (zipfile.BadZipFile, OSError, ValueError, NotImplementedError):
        return [file]
    notebooks = [inner for inner in inside if inner.is_named_as_notebook]
    return notebooks if 1 <= len(notebooks) <= MOST_IN_OWN_ZIP else [file]
