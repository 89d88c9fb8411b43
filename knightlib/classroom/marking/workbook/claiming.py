"""Give every row of the workbook to one student, or say why that cannot be done."""

from collections import defaultdict
from dataclasses import replace

from knightlib.classroom.marking.intake.identify_student import SAME, ClassList, likeness
from knightlib.classroom.marking.intake.roster import Student
from knightlib.classroom.marking.judging.marksheet import Paper
from knightlib.classroom.marking.workbook.following import content_of, follow, may_be
from knightlib.classroom.marking.workbook.layout import KEY, STUDENT, STUDENTS
from knightlib.classroom.marking.workbook.reading import Problems, Row, Sheet
from knightlib.classroom.marking.workbook.record import Known, Record, WrittenRow, fingerprint
from knightlib.course.homework.names import latin_name

SORTED = (
    "{place} is named {name}, but its Key belongs to {other}. Only some of the columns may have "
    "been sorted. Undo that. Or check the yellow cells, and empty the others but the name."
)
RENAMED = (
    "{place} was {old}, and is now {name}. Correct a name in the roster, and not here. "
    "If the row is for another student, empty its other white cells."
)
GONE = (
    "{old} has marks in the workbook but no work in this download, and {new} is new. "
    "If they are two people, name both downloads. "
    "If they are one, type the new name over the old on the sheet Students."
)


class Claims:
    """`rows` has each paper's rows, by its key and then by sheet.

    `papers` also has those who are only in the workbook, such as one who wrote on paper.
    """

    def __init__(self, sheets: dict[str, Sheet], record: Record, papers: list[Paper]) -> None:
        papers = [paper.copy() for paper in papers]
        self.sheets, self.record, self.papers, self.problems = sheets, record, papers, Problems()
        self.rows: dict[str, dict[str, list[Row]]] = defaultdict(lambda: defaultdict(list))
        self._by_key = follow(record.students, papers)
        self._by_label = {fingerprint(paper.label): paper for paper in papers}
        self._old_labels = {fingerprint(known.label) for known in record.students.values()}
        followed = set(self._by_key.values())
        self._newcomers = [paper for paper in papers if paper not in followed]
        if STUDENTS in sheets:
            self._follow_typed_names(sheets[STUDENTS].rows)
        self._keep_those_with_marks(sheets)
        for title, sheet in sheets.items():
            for row in sheet.rows:
                if paper := self._owner(row):
                    self.rows[paper.key][title].append(row)
        self.problems.stop_if_any()
        for key, paper in self._by_key.items():
            paper.former_key = key

    def known(self, paper: Paper) -> Known:
        """What the last run knew of a paper."""
        return self.record.students.get(paper.former_key, Known("", ""))

    def row(self, paper: Paper, title: str) -> Row | None:
        """If the teacher added a second row for them, its entries move into the first."""
        rows = sorted(self.rows[paper.key][title], key=lambda row: KEY not in row.cells)
        return rows[0] if rows else None

    def last_work(self, paper: Paper, title: str) -> str:
        """Without a file, the marks still belong to the work that was last shown."""
        return self.known(paper).rows.get(title, WrittenRow()).work or "no file"

    def with_last_runs(self) -> list[Paper]:
        """What --run found holds for as long as the notebook stays the same."""
        papers = [paper.copy() for paper in self.papers]
        for paper in papers:
            known = self.known(paper)
            if not paper.chosen or known.content in ("", content_of(paper)):
                paper.ran = known.ran
        return papers

    def _follow_typed_names(self, rows: list[Row]) -> None:
        """The teacher says that an old student is a new one by typing the new name."""
        for row in rows:
            key, paper = row.text(KEY), self._by_label.get(fingerprint(row.text(STUDENT)))
            is_lost = key in self.record.students and key not in self._by_key
            if is_lost and paper in self._newcomers:
                self._by_key[key] = paper
                self._newcomers.remove(paper)

    def _keep_those_with_marks(self, sheets: dict[str, Sheet]) -> None:
        rows = [(title, row) for title, sheet in sheets.items() for row in sheet.rows]
        marked = {row.text(KEY) for title, row in rows if self._has_entries(title, row)}
        for key, known in self.record.students.items():
            if key in self._by_key or key not in marked:
                continue
            if doubles := [paper for paper in self._newcomers if may_be(known, paper)]:
                doubles.sort(key=lambda paper: -likeness(known.name, paper.student))
                self.problems.append(GONE.format(old=known.label, new=doubles[0].label))
            self._by_key[key] = self._add(Student(known.name, known.id, (*known.numbers,)), key)

    def _has_entries(self, title: str, row: Row) -> bool:
        known = self.record.students.get(row.text(KEY), Known("", ""))
        ours = known.rows[title].ours if title in known.rows else {}
        return any(fingerprint(cell.value) != ours.get(h) for h, cell in row.cells.items())

    def _add(self, student: Student, key: str) -> Paper:
        paper = Paper(student, key, student.name)
        while any(other.key == paper.key for other in self.papers):
            paper.key += "+"
        if fingerprint(paper.label) in self._by_label:
            paper.label += f" ({paper.key})"
        self.papers.append(paper)
        self._by_label[fingerprint(paper.label)] = paper
        return paper

    def _owner(self, row: Row) -> Paper | None:
        key, name = row.text(KEY), row.text(STUDENT)
        if key not in self.record.students:
            return self._named_in(row)
        known, paper = self.record.students[key], self._by_key.get(key)
        labels = {fingerprint(label) for label in ("", known.label, paper.label if paper else "")}
        named = self._by_label.get(fingerprint(name))
        # The first format's record is made from these very cells, so it cannot vouch for them.
        is_anothers = self.record.format == 1 and named not in (None, paper)
        if self.record.format == 1 and paper and paper.key != key:
            is_anothers |= any(other.key == key for other in self.papers)
        if fingerprint(name) in labels and not is_anothers:
            return paper
        if named or fingerprint(name) in self._old_labels:
            other = known.label if known.label != name else "another student"
            self.problems.append(SORTED.format(place=row.place(), name=name, other=other))
        else:
            self.problems.append(RENAMED.format(place=row.place(), old=known.label, name=name))
        return None

    def _named_in(self, row: Row) -> Paper | None:
        """The student of a row that the teacher added."""
        name = row.text(STUDENT)
        if not name:
            self.problems.append(
                f"{row.place()} has marks but no name. Type the name, or move the cells out of "
                "the yellow columns."
            )
            return None
        if fingerprint(name) in self._by_label:
            return self._by_label[fingerprint(name)]
        by_student = {replace(p.student, row=place): p for place, p in enumerate(self.papers)}
        fitting = ClassList(by_student).fitting(name)
        if not fitting:
            return self._add(Student(name), latin_name(name) or name)
        if len(fitting) == 1 and likeness(name, fitting[0]) == SAME:
            return by_student[fitting[0]]
        labels = " or ".join(by_student[student].label for student in fitting[:3])
        self.problems.append(
            f"{row.place()} is for {name}, who may be {labels}. "
            "Type their name as it is on the sheet Students, or add someone new to the roster."
        )
        return None
