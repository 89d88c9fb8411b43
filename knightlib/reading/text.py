"""Text, however the computer that saved it chose to spell it in bytes."""

import codecs
import re
from pathlib import Path
from typing import TypeAlias

Source: TypeAlias = str | Path | bytes

# UTF-32 comes first because its little-endian mark begins with UTF-16's.
MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8",
}
# How Word and Excel files (new and old), PDFs and pictures begin.
NOT_TEXT = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF", b"{\\rtf", b"\x89PNG", b"\xff\xd8\xff")
# What Jupyter, macOS, Office and Windows leave in a folder.
HIDDEN = re.compile(r"\.|__MACOSX$|~\$|Thumbs\.db$|desktop\.ini$")


def decode(data: bytes) -> str:
    r"""Read UTF-8, UTF-16 or Windows-1252, with every line end made "\n".

    >>> decode("año\r\n".encode("utf-16")), decode("año".encode("cp1252"))
    ('año\n', 'año')
    """
    text = data.decode(_encoding(data), errors="replace")
    if data.startswith(NOT_TEXT) or "\0" in text:
        raise ValueError("This is not a plain text file. Save it as .txt or .csv and try again.")
    return _tidy(text)


def read_text(path: Path, limit: int) -> str:
    """The text in a file, or a ValueError if it has more than `limit` bytes."""
    with path.open("rb") as file:
        return as_text(file.read(limit + 1), limit)


def as_text(source: Source, limit: int) -> str:
    """The text in a str, in a file named by a Path, or in uploaded bytes."""
    if isinstance(source, Path):
        return read_text(source, limit)
    if not isinstance(source, str | bytes | bytearray | memoryview):
        raise TypeError(
            f"Give the text itself, or a file as Path('name.txt'). "
            f"This is of type {type(source).__name__}."
        )
    if len(source) > limit:
        raise ValueError(
            f"This is too big: the limit is {limit / 1e6:g} MB. Check that it is the right file."
        )
    return _tidy(source) if isinstance(source, str) else decode(bytes(source))


def files_in(folder: str | Path) -> dict[str, Path]:
    """The files in a folder and the folders inside it, by name, without the hidden ones."""
    folder = Path(folder).expanduser()
    if not folder.is_dir():
        raise ValueError(f"There is no folder {str(folder)!r}. Check its name and where it is.")
    return {
        path.relative_to(folder).as_posix(): path
        for path in sorted(folder.rglob("*"))
        if path.is_file() and not any(map(HIDDEN.match, path.relative_to(folder).parts))
    }


def why_unopened(error: OSError) -> str:
    """The reason that a file could not be opened, as a sentence."""
    return f"The file could not be opened ({error.strerror or error})."


def _encoding(data: bytes) -> str:
    for mark, encoding in MARKS.items():
        if data.startswith(mark):
            return encoding
    # In UTF-16 without a mark, every other byte of a digit or a Latin letter is zero.
    if data[1::2].count(0) > len(data) / 4:
        return "utf-16-le"
    if data[0::2].count(0) > len(data) / 4:
        return "utf-16-be"
    try:
        data.decode("utf-8")
    except UnicodeDecodeError:
        return "cp1252"
    return "utf-8"


def _tidy(text: str) -> str:
    return text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n")
