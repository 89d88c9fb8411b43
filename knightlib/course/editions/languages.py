"""The course's own notebooks in any language. Only the English ones are stored."""

from pathlib import Path

from nbformat import NotebookNode

from knightlib.course.contents import notebooks
from knightlib.course.editions.notebook_files import read_notebook
from knightlib.course.editions.student_edition import cleared, student_edition
from knightlib.course.editions.translating import translated
from knightlib.support.translation import ENGLISH


def edition_in(code: str, path: Path) -> NotebookNode:
    """A solved lesson loses its saved outputs, since those are in English."""
    if code == ENGLISH:
        return read_notebook(path)
    solved = {lesson.name: lesson for lesson in notebooks(solved=True)}
    source = translated(read_notebook(solved.get(path.name, path)), code)
    if path in solved.values():
        return cleared(source, path.stem, "solved")
    return student_edition(source, path.stem)
