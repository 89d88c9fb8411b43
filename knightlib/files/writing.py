"""The one way that the package writes a file."""

import errno
import os
import secrets
import shutil
from collections.abc import Mapping
from pathlib import Path

from knightlib.support.arguments import check_flags
from knightlib.support.translation import tr

NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


class DiskFull(OSError):
    """A write failed for want of room. The message says so, and names the file."""


class NameTaken(FileExistsError):
    """It is usual when a cell runs twice, so a notebook shows its message with no traceback."""

    def _render_traceback_(self) -> list[str]:
        return [str(self)]


def write_file(path: str | os.PathLike[str], content: bytes, *, replace: bool = False) -> None:
    """Leave the whole new file at `path`, or else whatever was there before."""
    check_flags(replace=replace)
    path = Path(path)
    if not replace:
        refuse_existing(path)
    try:
        if path.exists() and not path.is_file():
            path.write_bytes(content)  # a pipe or a terminal must not be swapped for a file
        else:
            _swap_in(path.resolve(), content, replace)
    except OSError as error:
        if error.errno in NO_ROOM:
            message = tr(
                "The disk is full, or your share of it is, so {path} was not written. "
                "Nothing was lost. Make some room and try again.",
                path=path,
            )
            raise DiskFull(message) from None
        raise OSError(error.errno, error.strerror, str(path)) from None  # not the draft's name


def write_quickly(path: Path, content: bytes) -> None:
    """For a small hidden file that changes at each click. On the site, a draft takes too long."""
    path.write_bytes(content)


def refuse_existing(path: Path) -> None:
    if os.path.lexists(path):
        message = tr(
            "{path} exists already, and was kept. Choose another name, or add replace=True.",
            path=path,
        )
        raise NameTaken(message)


def _swap_in(path: Path, content: bytes, replace: bool) -> None:
    draft = path.with_name(f".knightlib-{secrets.token_hex(4)}")
    placeholder = None
    try:
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())  # a network disk may only now say that it is full
        if replace and path.exists():
            path.open("ab").close()  # a read-only file refuses this, though not a rename
            shutil.copymode(path, draft)
        elif not replace:
            path.touch(exist_ok=False)  # another program may have taken the name meanwhile
            placeholder = path
        draft.replace(path)
        placeholder = None
    finally:
        if placeholder:  # the rename was refused, as a virus scanner can cause on Windows
            placeholder.unlink(missing_ok=True)
        draft.unlink(missing_ok=True)


def write_tree(folder: Path, files: Mapping[str, Path | bytes]) -> None:
    """Write or copy each file to its path inside `folder`, in place of any that is there."""
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        data = content.read_bytes() if isinstance(content, Path) else content
        write_file(folder / name, data, replace=True)
