"""Where the course's notebooks and data are."""

from pathlib import Path

from knightlib.support.translation import tr


def course_folder() -> Path:
    """The folder that holds notebooks/ and data/: inside an installed wheel, else the checkout."""
    package = Path(__file__).parents[1]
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
