"""Where the course's notebooks and data are, and how they are copied out for a student."""

from itertools import count
from pathlib import Path

from knightlib.files.writing import write_file


def course_folder() -> Path:
    """The folder that holds notebooks/ and data/: inside an installed wheel, else the checkout."""
    package = Path(__file__).parent
    return package / "_course" if (package / "_course").is_dir() else package.parent


def data_path(name: str) -> Path:
    """The path of a file or folder that comes with the course, such as "orders_5x5.csv"."""
    folder = course_folder() / "data"
    if not (folder / name).exists():
        names = sorted(path.name for path in folder.glob("*.csv"))
        raise ValueError(f"The course has no data called {name!r}. It has {', '.join(names)}.")
    return folder / name


def notebooks(solved: bool = False) -> list[Path]:
    """The student notebooks, or the solved lessons, in course order."""
    folder = course_folder() / "notebooks"
    return sorted((folder / "solutions" if solved else folder).glob("*.ipynb"))


def copy_course(folder: Path, solutions: bool = False) -> tuple[list[Path], list[Path]]:
    """Copy whichever notebooks `folder` lacks. Returns the files copied and the files kept."""
    copies = {folder / source.name: source for source in notebooks()}
    if solutions:
        copies |= {folder / "solutions" / source.name: source for source in notebooks(solved=True)}
    copied = [target for target, source in copies.items() if _copy_if_absent(source, target)]
    return copied, [target for target in copies if target not in copied]


def copy_lesson(folder: Path, number: int, solved: bool = False) -> Path:
    """Put one fresh or solved lesson in `folder`, under a name that is not taken."""
    lessons = {int(path.name[:2]): path for path in notebooks(solved) if path.name[0].isdigit()}
    if number not in lessons:
        raise ValueError(f"There is no lesson {number}. They run from 1 to {max(lessons)}.")
    stem = f"{lessons[number].stem}-{'solution' if solved else 'fresh'}"
    targets = (folder / f"{stem}{f'-{n}' if n > 1 else ''}.ipynb" for n in count(1))
    return next(target for target in targets if _copy_if_absent(lessons[number], target))


def _copy_if_absent(source: Path, target: Path) -> bool:
    target.parent.mkdir(parents=True, exist_ok=True)
    try:
        write_file(target, source.read_bytes())
    except FileExistsError:
        return False
    return True
