"""One run of mark grades a class that mixes languages."""

import re
import zipfile

import nbformat
import pytest

from knightlib.classroom.marking.sample_class import made_up_homework
from knightlib.course.contents import notebooks
from knightlib.course.editions.languages import edition_in
from knightlib.course.editions.notebook_files import notebook_bytes
from knightlib.support.translation import speaking
from tests.classroom.marking.classes import TITLE, enter, grades, mark, moodle, rows_of
from tests.translation.english import english_in


def homework(code, name, title=TITLE, wrong=()):
    """The same work, done in that language's edition."""
    with speaking(code):
        done = nbformat.reads(
            made_up_homework(
                name, wrong, f"Según {name}, es rápida pero puede fallar.", title
            ).decode(),
            4,
        )
    edition = edition_in(code, next(path for path in notebooks() if path.stem == title))
    for cell, own in zip(done.cells, edition.cells, strict=True):
        if cell.cell_type == "markdown":
            cell.source = own.source
        elif "kl.homework" in cell.source:
            cell.source = own.source.replace('student=""', f"student={name!r}")
    return notebook_bytes(done)


def pages():
    with zipfile.ZipFile("marks/feedback.zip") as archive:
        return {name.split("_")[0]: archive.read(name).decode() for name in archive.namelist()}


@pytest.mark.parametrize("languages", ["en es es", "es en en"])
def test_the_grades_are_those_of_an_english_class_and_feedback_is_in_each_ones_language(languages):
    names, wrong = ["Ana", "Beto", "Cleo"], [(), ("ties-met",), ("ties-met", "fixed-reach")]

    def marked(codes):
        work = zip(names, codes, wrong, strict=True)
        files = {moodle(n, id): homework(c, n, wrong=w) for id, (n, c, w) in enumerate(work, 1)}
        return mark(files, "--completion", "--answers"), rows_of("first-difference")

    english = marked(["en"] * 3)
    assert [row["Total"] for row in english[0].values()] == [13, 12, 10]
    assert marked(languages.split()) == english
    for name, code in zip(names, languages.split(), strict=True):
        page = pages()[name]
        assert f'<html lang="{code}">' in page
        assert (english_in(page) == []) == (code == "es"), english_in(page)
        assert ("Tu desarrollo: 1 de 1" in page) == (code == "es")


@pytest.mark.translated
@pytest.mark.parametrize("title", ["homework-1-random-walks", "homework-3-parity-and-symmetry"])
def test_plots_and_rubrics_are_described_in_the_students_language(code, title):
    files = {moodle("Ana", 1): homework(code, "Ana", title)}
    files[moodle("Beto", 2)] = homework("en", "Beto", title)
    rows = mark(files, "--completion", "--answers")
    assert rows["Ana"]["Total"] == rows["Beto"]["Total"] >= 9
    assert english_in(re.sub(r"\{.*\}", "", pages()["Ana"])) == []  # less the made-up working


def test_a_teachers_own_words_stay_as_typed():
    files = {moodle("Ana", 1): homework("es", "Ana")}
    mark(files)
    enter("greedy-promise", "Ana", "Comment", "right")
    mark(files)
    assert "<blockquote>right</blockquote>" in pages()["Ana"]
    assert "Todavía sin calificar." in pages()["Ana"]


@pytest.mark.translated
def test_a_lesson_done_in_spanish_is_run_again_and_has_its_own_model_answer():
    solved, files = notebooks(solved=True)[1], {}
    for id, (name, code) in enumerate([("Ana", "es"), ("Beto", "en"), ("Cleo", "en")], 1):
        answers = {cell.id: cell.source for cell in edition_in(code, solved).cells}
        notebook = edition_in(code, notebooks()[1])
        for cell in notebook.cells:
            if cell.cell_type == "code":
                cell.source = answers[cell.id].replace('name=""', f'name="{name}"')
        files[moodle(name, id)] = notebook_bytes(notebook)
    mark(files, "--run")
    assert [row["Grade"] for row in grades()] == [row["Maximum grade"] for row in grades()]
    enter(notebook.metadata.knightlib.written[0], "Ana", "Comment", "Falta.")
    mark(files, "--answers")
    assert "Una buena respuesta incluye" in pages()["Ana"]
