"""Text, however the computer that saved it chose to spell it in bytes."""

import re
from pathlib import Path
from typing import AnyStr, TypeAlias

from charset_normalizer import from_bytes

from knightlib.support.translation import tr

Source: TypeAlias = str | Path | bytes

# Left to choose from every encoding, the detector reads Peña as Peńa.
ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
LIKELIER = {"utf_8": -2, "cp1252": -1}
# How Word and Excel files (new and old), PDFs and pictures begin.
NOT_TEXT = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF", b"{\\rtf", b"\x89PNG", b"\xff\xd8\xff")
# What Jupyter, macOS, Office and Windows leave in a folder.
HIDDEN = re.compile(r"\.|__MACOSX$|~\$|Thumbs\.db$|desktop\.ini$")


def decode(data: bytes) -> tuple[str, str]:
    """The text just as it was saved, and its encoding."""
    matches = from_bytes(data, cp_isolation=ENCODINGS, threshold=10.0)
    # Its own best guess makes UTF-8's 5×5 "5Ã—5", and takes a short Windows file for UTF-16.
    found = min(matches, key=lambda m: ("\0" in str(m), LIKELIER.get(m.encoding, 0)), default=None)
    if found is None or data.startswith(NOT_TEXT) or "\0" in str(found):
        raise ValueError(
            tr("This is not a plain text file. Save it as .txt or .csv and try again.")
        )
    return str(found), "utf_8_sig" if found.bom and found.encoding == "utf_8" else found.encoding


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
