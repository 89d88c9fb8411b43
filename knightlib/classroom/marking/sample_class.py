"""A made-up class of chess pieces, for trying `knightlib mark` out."""

import io
import zipfile
from pathlib import Path

import nbformat

from knightlib.course.cell_code import exercises_checked
from knightlib.course.contents import notebooks
from knightlib.course.homework.problems import VERSION
from knightlib.course.homework.work import as_written, homework
from knightlib.files.tables import csv_bytes
from knightlib.files.writing import write_file

TITLE = "homework-2-warnsdorff"
WALK = "kl.walk(work.board, work.start, rule=kl.rules.{}, order=work.order)"
WORKING = {
    "fixed-reach": f"len({WALK.format('fixed_table')})",
    "last-square": f"{WALK.format('warnsdorff')}[-1]",
    "tours-found": "(kl.start_map(work.board, order=work.order) == work.board.area).sum()",
    "rules-table": """pd.DataFrame({"column": range(work.board.cols)})
for rule in kl.rules.fixed_table, kl.rules.warnsdorff:
    lengths = kl.start_map(work.board, rule=rule, order=work.order)
    table[rule.__name__] = lengths[work.start[0]]""",
}
ESSAY = "This is a made-up answer, long enough to be noticed when two are the same."
CLASS = {  # who sends it: the name typed, the questions got wrong, and the writing
    "Sample Bishop": ("bishop, sample", (), "This is a short answer that was made up."),
    "Sample King": ("1002", ("ties-met",), ESSAY),
    "Sample Knight": ("Sample Knight", ("ties-met", "tours-found"), ESSAY),
    "Sample Pawn": ("Sample Bishop", (), "These words are made up as well."),
    "Sample Queen": ("Sample Queen", (), ""),
}


def made_up_homework(
    typed: str, wrong: tuple[str, ...] = (), writing: str = "", title: str = TITLE, term: str = ""
) -> bytes:
    """A homework notebook as it would be saved after Run All."""
    notebook = nbformat.read(next(path for path in notebooks() if path.stem == title), 4)
    work = homework(title, typed, term=term, version=VERSION)
    settings = f"student={typed!r}, term={term!r}" if term else f"student={typed!r}"
    for count, cell in enumerate(notebook.cells, start=1):
        cell.source = (
            writing if cell.cell_type == "raw" else cell.source.replace('student=""', settings)
        )
        if cell.cell_type == "code":
            cell.execution_count = count
        for id, question in work.questions.items():
            if id in exercises_checked(cell.source):
                answer = 0 if id in wrong else question.solve()
                code = "0" if id in wrong else WORKING.get(id, as_written(answer))
                data, metadata = work.check(id, answer)._repr_mimebundle_()
                cell.source = cell.source.replace("...", code)
                cell.outputs = [nbformat.v4.new_output("display_data", data, metadata=metadata)]
    return str(nbformat.writes(notebook)).encode()


def write_sample(folder: Path) -> tuple[Path, Path]:
    """Write a download and a grading worksheet as Moodle would, unless they are there."""
    download, roster = folder / "sample-download.zip", folder / "sample-worksheet.csv"
    if not download.exists() or not roster.exists():
        rows = [["Identifier", "Full name", "ID number", "Status", "Grade", "Maximum grade"]]
        with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
            for id, name in enumerate([*CLASS, "Sample Rook"], start=1):
                status = "Submitted for grading" if name in CLASS else "No submission"
                status += " - 2 hours late" if name == "Sample Queen" else ""
                rows.append([f"Participant {id}", name, f"{1000 + id}", status, "", "10.00"])
                if name in CLASS:
                    path = f"{name}_{id}_assignsubmission_file/{TITLE}.ipynb"
                    archive.writestr(path, made_up_homework(*CLASS[name]))
        folder.mkdir(parents=True, exist_ok=True)
        write_file(download, content.getvalue())
        write_file(roster, csv_bytes(rows))
    return download, roster
