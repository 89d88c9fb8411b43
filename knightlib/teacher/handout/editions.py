"""The course's own notebooks in any language. Only the English ones are stored."""

from pathlib import Path

from nbformat import NotebookNode

from knightlib.course import notebooks
from knightlib.support.translation import ENGLISH
from knightlib.teacher.handout.student_edition import cleared, read_notebook, student_edition
from knightlib.teacher.handout.translating import translated


def edition_in(code: str, path: Path) -> NotebookNode:
    """A solved lesson loses its saved outputs, since those are in English."""
    if code == ENGLISH:
        return read_notebook(path)
    solved = {lesson.name: lesson for lesson in notebooks(solved=True)}
    source = translated(read_notebook(solved.get(path.name, path)), code)
    if path in solved.values():
        return cleared(source, path.stem, "solved")
    return student_edition(source, path.stem)
