"""The course's notebooks by name, so that no test depends on how many there are."""

from knightlib.course.contents import notebooks

STUDENT, SOLVED = notebooks(), notebooks(solved=True)
LESSONS = [path for path in STUDENT if path.name[0].isdigit()]
HOMEWORK = [path for path in STUDENT if path.name.startswith("homework")]
NOT_LESSONS = [path for path in STUDENT if path not in LESSONS]


def named(start, among=STUDENT):
    (path,) = [path for path in among if path.name.startswith(start)]
    return path


def label_of(path):
    return f"solutions/{path.stem}" if path in SOLVED else path.stem
