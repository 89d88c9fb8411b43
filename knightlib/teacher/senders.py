"""Work out who handed in a file, and whom a typed name stands for."""

from difflib import SequenceMatcher
from pathlib import PurePosixPath

from knightlib.exercises.names import is_spelt, latin_name
from knightlib.teacher.downloads import File
from knightlib.teacher.hand_ins import Submission
from knightlib.teacher.rosters import Student


def likeness(typed: str, student: Student) -> int:
    """3 for the same name or number, 2 if it has more or fewer words, 1 for a slip, or else 0."""
    name, own = latin_name(typed), latin_name(student.name)
    numbers = {latin_name(number).lstrip("0") for number in student.numbers}
    if not name:
        return 0
    if name == own or name.lstrip("0") in numbers or (student.id and is_spelt(typed, student.name)):
        return 3
    words, own_words = set(name.split()), set(own.split())
    if words <= own_words or own_words <= words or words & {n for n in numbers if len(n) > 3}:
        return 2
    has_digits = any(letter.isdigit() for letter in name)  # 1001 is no slip for 1002
    return int(not has_digits and SequenceMatcher(None, name, own).ratio() > 0.85)


def likeliest(typed: str, students: list[Student], least: int = 1) -> Student | None:
    """The one student whom a name fits best, if there is just one."""
    scores = [likeness(typed, student) for student in students]
    best = max(scores, default=0)
    return students[scores.index(best)] if best >= least and scores.count(best) == 1 else None


def sender(file: File, found: Submission, students: list[Student]) -> Student:
    """One of the `students`, or a new one. The path is trusted above the name that was typed."""
    if file.platform:
        if same_id := [student for student in students if student.id == file.id]:
            return same_id[0]
        # Canvas runs a name's words together, and a plain class list has no platform ids.
        named = [s for s in students if not s.id and is_spelt(s.name, file.name)]
        listed = [student for student in students if not student.id]
        if len(named) > 1:
            return likeliest(found.student, named, 3) or Student(file.name, file.id)
        known = named[0] if named else likeliest(file.name, listed, 2)
        return known or Student(file.name or f"anonymous {file.id}", file.id)
    path = PurePosixPath(file.path)
    places = [
        *(part.removesuffix(".zip") for part in path.parts[-2::-1]),
        path.stem.replace(found.lesson, ""),
    ]
    listed = [student for student in students if student.row is not None]
    by_path = next(filter(None, (likeliest(place, listed, 2) for place in places)), None)
    by_name = likeliest(found.student, listed) or likeliest(found.student, students, 3)
    return by_path or by_name or Student(found.student or file.path)
