"""Text, however the computer that saved it chose to spell it in bytes."""

import re
from pathlib import Path
from typing import AnyStr, TypeAlias

from knightlib.support.translation import tr

Source: TypeAlias = str | Path | bytes

# What Jupyter, macOS, Office and Windows leave in a folder.
HIDDEN = re.compile(r"\.|__MACOSX$|~\$|Thumbs\.db$|desktop\.ini$")


def decode(data: bytes) -> tuple[str, str]:
    """The text just as it was saved, and its encoding."""
    from ftfy import guess_bytes  # copying a lesson needs none of this

    try:
        text, encoding = guess_bytes(data)
    except UnicodeDecodeError:  # UTF-16 that is cut short
        raise ValueError(tr("This file is damaged. Save it again as UTF-8.")) from None
    if "\0" in text:
        message = tr(
            "This is not a plain text file: line {line} has a NUL character. "
            "Save it as .txt or .csv in UTF-8, and try again.",
            line=text.count("\n", 0, text.index("\0")) + 1,
        )
        raise ValueError(message)
    return text, encoding


def read_bytes(path: Path, limit: int) -> bytes:
    with path.open("rb") as file:
        return _within(file.read(limit + 1), limit)


def as_text(source: Source, limit: int) -> str:
    """The text in a str, in a file named by a Path, or in uploaded bytes."""
    if isinstance(source, Path):
        source = read_bytes(source, limit)
    if not isinstance(source, str | bytes | bytearray | memoryview):
        message = tr(
            "Give the text itself, or a file as Path('name.txt'). This is of type {kind}.",
            kind=type(source).__name__,
        )
        raise TypeError(message)
    text = source if isinstance(source, str) else decode(_within(bytes(source), limit))[0]
    return _within(text, limit).replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n")


def _within(content: AnyStr, limit: int) -> AnyStr:
    if len(content) > limit:
        message = tr(
            "This is too big: the limit is {size:g} MB. Check that it is the right file.",
            size=limit / 1e6,
        )
        raise ValueError(message)
    return content


def files_in(folder: str | Path) -> dict[str, Path]:
    """The files in a folder and the folders inside it, by name, without the hidden ones."""
    folder = Path(folder).expanduser()
    if not folder.is_dir():
        message = tr(
            "There is no folder {folder!r}. Check its name and where it is.", folder=str(folder)
        )
        raise ValueError(message)
    return {
        path.relative_to(folder).as_posix(): path
        for path in sorted(folder.rglob("*"))
        if path.is_file() and not any(map(HIDDEN.match, path.relative_to(folder).parts))
    }


def why_unread(error: OSError | ValueError) -> str:
    if isinstance(error, OSError):
        return tr("The file could not be opened ({why}).", why=error.strerror or error)
    return str(error)


def quoted(text: str) -> str:
    """The start of a piece of text, for pointing at it in a message."""
    text = " ".join(text.split())
    return repr(text if len(text) <= 40 else text[:40] + "…")
