"""The answers to every student's homework."""

from collections.abc import Collection, Iterable, Iterator

from knightlib.course.homework.problems import PROBLEMS, VERSION
from knightlib.course.homework.work import as_written, homework
from knightlib.support.progress import progress
from knightlib.walks import Walk

KEY_COLUMNS = ["student", "homework", "settings", "exercise", "answer", "tolerance"]


def key_rows(
    students: Iterable[str],
    term: str = "",
    version: int = VERSION,
    titles: Collection[str] = PROBLEMS,
) -> Iterator[list[str]]:
    """A row of KEY_COLUMNS for every question of every student's homework."""
    students = list(students)
    with progress(len(students), "students") as advance:
        for student in students:
            for title in titles:
                work = homework(title, student, term=term, version=version)
                whose = [student, title, work.settings_text()]
                for exercise, question in work.questions.items():
                    answer = question.solve()
                    leeway = f"{question.tolerance:.0%}" if question.tolerance else "exact"
                    leeway = "any tour from the start" if isinstance(answer, Walk) else leeway
                    yield [*whose, exercise, as_written(answer), question.leeway or leeway]
            advance(1)
