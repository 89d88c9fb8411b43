from pathlib import Path

import openpyxl
import pytest

from knightlib.classroom.marking.intake.roster import Roster
from knightlib.classroom.marking.reports.grade_column import GradeColumn
from knightlib.course.homework.names import plain_name

NAMES = ["peon uno", "dos torre"]


def read(text):
    Path("list.csv").write_text(text, encoding="utf-8")
    return Roster(Path("list.csv"))


@pytest.mark.parametrize(
    "text",
    [
        "Uno Peón\n\nDos Torre\n",
        "1. Uno Peón\n2) Dos Torre",
        "Peón, Uno\nTorre, Dos",
        "Name\nUno Peón\nDos Torre",
        "Class 1A, spring\n\nSurname,First name,Email\nPeón,Uno,u@example.org\nTorre,Dos,",
        "Nº;Apellidos;Nombre;DNI\n1;Peón;Uno;1001.0\n2;Torre;Dos;1002.0\n;;;",
        "Student,ID,SIS Login ID,Section\n  Points Possible,,,\n"
        '"Peón, Uno",1,a,A\n"Torre, Dos",2,b,A',
        "Identifier,Full name,Status\nParticipant 1,Uno Peón,\nParticipant 2,Dos Torre,",
        "First name\tLast name\tFull name\nUno\tPeón\tUno Peón\nDos\tTorre\tDos Torre",
    ],
)
def test_class_lists_as_teachers_have_them(text):
    assert [plain_name(student.name) for student in read(text).students] == NAMES


def test_a_workbook_with_a_title_and_numbers():
    book = openpyxl.Workbook()
    for row in (
        ["Lista"],
        [],
        ["Matrícula", "Alumno", "Nota"],
        [1001.0, "Uno Peón"],
        [7, "Dos Torre"],
    ):
        book.active.append(row)
    book.save("list.xlsx")
    roster = Roster(Path("list.xlsx"))
    assert [student.numbers for student in roster.students] == [("1001",), ("7",)]
    filled = GradeColumn(roster, None).filled({3: 9.5}, {}).decode()
    assert filled.splitlines()[3:] == ["1001,Uno Peón,9.5", "7,Dos Torre,"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Uno,Peón,1001\nDos,Torre,1002", "Put a heading over each column"),
        ("Uno Peón,1001", "holds more than a name"),
        ("Who,Email\nUno Peón,u@example.org", "Call that column Name"),
        ("Name,Grade\n", "no students"),
        ("PK, but no workbook", "cannot be read as an .xlsx"),
    ],
)
def test_a_doubtful_list_is_refused_with_the_cause(text, cause):
    with pytest.raises(ValueError, match=cause):
        read(text.replace("PK", "PK\x03\x04"))


def test_two_grade_columns_need_a_choice():
    roster = read("Name,Mark,Grade\nUno,,")
    with pytest.raises(ValueError, match=r"--column.*'Mark', 'Grade'"):
        GradeColumn(roster, None)
    assert GradeColumn(roster, "grade").place == 2


def test_no_part_of_a_name_is_lost_and_a_total_is_no_student():
    text = "Nombre;Primer apellido;Segundo apellido;DNI\nMar;Marín;Marín;1.001\nTotal;;;1001"
    (student,) = read(text).students
    assert (student.name, student.numbers) == ("Mar Marín Marín", ("1001",))


def test_a_platforms_file_that_a_spreadsheet_saved_again():
    assert read("Student,ID,SIS Login ID,Section\nUno,13.0,,A").students[0].id == "13"
    status = "Enviado para calificar - 1 hora despue\u0301s"
    assert read(f"Identificador,Estado\nParticipante 1,{status}").students[0].late
