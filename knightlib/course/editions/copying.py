"""Copy the course's notebooks out for a student, and never over their work."""

import re
import shutil
from collections.abc import Callable
from itertools import count
from pathlib import Path

from knightlib.course.contents import notebooks
from knightlib.files.writing import write_file
from knightlib.support.notebook import games_folder
from knightlib.support.translation import tr

Reader = Callable[[Path], bytes]  # it may change a notebook on its way


def copy_course(
    folder: Path, solutions: bool = False, read: Reader = Path.read_bytes
) -> tuple[list[Path], list[Path]]:
    """Copy whichever notebooks `folder` lacks. Returns the files copied and the files kept."""
    copies = {folder / source.name: source for source in notebooks()}
    if solutions:
        copies |= {folder / "solutions" / source.name: source for source in notebooks(solved=True)}
    copied = [target for target, source in copies.items() if _copy_if_absent(source, target, read)]
    return copied, [target for target in copies if target not in copied]


def copy_lesson(
    folder: Path, name: str, solved: bool = False, read: Reader = Path.read_bytes
) -> Path:
    """Put one fresh or solved notebook in `folder`, under a name that is not taken."""
    lessons = {short_name(path): path for path in notebooks(solved)}
    if (source := lessons.get(name.lstrip("0"))) is None:
        names = ", ".join(lessons)
        raise ValueError(
            tr("There is no lesson {name}. Choose from {names}.", name=name, names=names)
        )
    stem = f"{source.stem}-{'solution' if solved else 'fresh'}"
    targets = (folder / f"{stem}{f'-{n}' if n > 1 else ''}.ipynb" for n in count(1))
    return next(target for target in targets if _copy_if_absent(source, target, read))


def short_name(notebook: Path) -> str:
    """What --lesson calls a notebook: 3, homework-1 or workbench."""
    return re.sub(r"^0|(?<=[0-9])-.*", "", notebook.stem)


def _copy_if_absent(source: Path, target: Path, read: Reader) -> bool:
    target.parent.mkdir(parents=True, exist_ok=True)
    is_empty = target.is_file() and not target.stat().st_size  # an earlier copy was cut short
    if target.exists() and not is_empty:
        return False  # without reading the source, which takes a while if it is translated
    try:
        write_file(target, read(source), replace=is_empty)
    except FileExistsError:
        return False
    shutil.rmtree(games_folder(target), ignore_errors=True)  # they were another student's
    return True
