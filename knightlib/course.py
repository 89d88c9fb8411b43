"""Where the course's notebooks and data are, and how they are copied out for a student."""

import json
import re
from collections.abc import Callable, Iterable, Mapping
from itertools import count
from pathlib import Path
from typing import Any

from knightlib import __version__
from knightlib.files.writing import write_file
from knightlib.support.translation import ENGLISH, languages, tr

Reader = Callable[[Path], bytes]  # it may change a notebook on its way
SETS_LANGUAGE = re.compile(r"""(?m)^kl\.language\(\s*["']([\w-]+)["']""")


def course_folder() -> Path:
    """The folder that holds notebooks/ and data/: inside an installed wheel, else the checkout."""
    package = Path(__file__).parent
    return package / "_course" if (package / "_course").is_dir() else package.parent


def data_path(name: str) -> Path:
    """The path of a file or folder that comes with the course, such as "orders_5x5.csv"."""
    folder = course_folder() / "data"
    if not (folder / name).exists():
        names = ", ".join(sorted(path.name for path in folder.glob("*.csv")))
        raise ValueError(
            tr("The course has no data called {name!r}. It has {names}.", name=name, names=names)
        )
    return folder / name


def notebooks(solved: bool = False) -> list[Path]:
    """The student notebooks, or the solved lessons, in course order."""
    folder = course_folder() / "notebooks"
    return sorted((folder / "solutions" if solved else folder).glob("*.ipynb"))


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


def is_older(notebook: Path) -> bool:
    """Whether a student's copy came from an earlier release than this one."""
    try:
        stamp = json.loads(notebook.read_bytes())["metadata"]["knightlib"]
        releases = stamp.get("release", "1.0.0"), __version__
        theirs, ours = ([int(part) for part in release.split(".")] for release in releases)
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return False
    return theirs < ours


def language_in(cells: Iterable[Mapping[str, Any]]) -> str:
    """The language that a notebook's code asks for."""
    code = ("".join(cell["source"]) for cell in cells if cell["cell_type"] == "code")
    asked = SETS_LANGUAGE.findall("\n".join(code))
    return next((each for each in asked if each in languages()), ENGLISH)


def language_of(notebook: Path) -> str | None:
    """The language of a student's copy, if that can be read."""
    try:
        return language_in(json.loads(notebook.read_bytes())["cells"])
    except (OSError, ValueError, LookupError, TypeError):
        return None


def _copy_if_absent(source: Path, target: Path, read: Reader) -> bool:
    target.parent.mkdir(parents=True, exist_ok=True)
    is_empty = target.is_file() and not target.stat().st_size  # an earlier copy was cut short
    if target.exists() and not is_empty:
        return False  # without reading the source, which takes a while if it is translated
    try:
        write_file(target, read(source), replace=is_empty)
    except FileExistsError:
        return False
    return True
