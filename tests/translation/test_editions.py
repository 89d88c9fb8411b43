"""The notebooks in each language, and the commands that make them."""

import ast
import json
import re
from functools import cache
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

import knightlib as kl
from knightlib.classroom.marking.intake.submission import read_submission
from knightlib.commands import main
from knightlib.course import launching
from knightlib.course.cell_code import parsed
from knightlib.course.editions.languages import edition_in
from knightlib.course.editions.notebook_files import read_notebook, write_notebook
from knightlib.course.editions.outline import language_in
from knightlib.course.editions.phrases import phrases_in
from knightlib.support.translation import current_language
from tests.our_notebooks import HOMEWORK, NOT_LESSONS, SOLVED, STUDENT, label_of
from tests.translation.english import english_in

edition = cache(edition_in)


def bare_code(cell):
    """A cell's code, less its words and its choice of language."""
    statements = [s for s in parsed(cell.source) if not ast.unparse(s).startswith("kl.language(")]
    module = ast.Module(statements, [])
    for node in ast.walk(module):
        if isinstance(node, ast.JoinedStr):
            gaps = [part.value for part in node.values if isinstance(part, ast.FormattedValue)]
            node.values = sorted(gaps, key=ast.dump)
        elif isinstance(node, ast.Constant) and isinstance(node.value, str):
            node.value = ""
    return ast.dump(module)


@pytest.mark.parametrize("path", STUDENT + SOLVED, ids=label_of)
def test_only_the_words_differ(code, path):
    english, other = read_notebook(path), edition(code, path)
    nbformat.validate(other)
    english.metadata.knightlib.pop("ran", None)
    assert other.metadata == english.metadata
    first_code = next(cell for cell in other.cells if cell.cell_type == "code")
    assert f'\nkl.language("{code}")' in first_code.source
    for ours, theirs in zip(english.cells, other.cells, strict=True):
        assert (theirs.id, theirs.cell_type) == (ours.id, ours.cell_type)
        assert theirs.metadata == ours.metadata
        if ours.cell_type == "code":
            assert bare_code(theirs) == bare_code(ours)
            assert theirs.outputs == []


@pytest.mark.translated
@pytest.mark.parametrize("path", STUDENT + SOLVED, ids=label_of)
def test_no_cell_is_left_in_english(code, path):
    phrases = [phrase.text for cell in edition(code, path).cells for phrase in phrases_in(cell)]
    assert english_in(" ".join(phrases)) == []


def test_the_opening_picture_is_drawn_again(code):
    english, other = read_notebook(STUDENT[0]), edition(code, STUDENT[0])
    assert other.cells[0].attachments.keys() == english.cells[0].attachments.keys()
    assert other.cells[0].attachments != english.cells[0].attachments


def texts_in(notebook):
    for output in (output for cell in notebook.cells for output in cell.get("outputs", [])):
        data = output.get("data", {})
        if "application/vnd.jupyter.widget-view+json" not in data:
            yield output.get("text") or data.get("text/html") or data.get("text/plain", "")
    states = notebook.metadata.get("widgets", {}).values()
    for model in (model for state in states for model in state["state"].values()):
        yield from strings_in(
            {k: v for k, v in model["state"].items() if k not in ("_esm", "_css")}
        )


def strings_in(value):
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from strings_in(item)
    elif isinstance(value, str):
        yield value


@pytest.mark.translated
@pytest.mark.parametrize("path", [STUDENT[1], *NOT_LESSONS, *SOLVED], ids=label_of)
def test_run_all_gives_the_same_verdicts_and_shows_no_english(code, path):
    notebook = edition_in(code, path)
    NotebookClient(notebook, timeout=300, resources={"metadata": {"path": "."}}).execute()
    expected = {"right", "recorded"} if path in SOLVED else {"not attempted"}
    assert set(read_submission(notebook).statuses.values()) <= expected
    assert 'class=\\"kl-error' not in json.dumps(notebook.metadata.get("widgets"))
    assert '"stderr"' not in json.dumps(notebook.cells)  # such as a letter that the font lacks
    assert [found for text in texts_in(notebook) for found in english_in(text)] == []


def test_an_unknown_language_is_refused_and_changes_nothing():
    with pytest.raises(ValueError, match=r"Choose from .*'en', .*'es'"):
        kl.language("spanish")
    assert current_language() == "en"
    with pytest.raises(SystemExit):
        main(["copy", "mine", "--language", "xx"])
    assert not Path("mine").exists()


@pytest.mark.parametrize(
    ("words", "folder", "language"),
    [
        ([], "knights-tour", "en"),
        (["--language", "en"], "knights-tour", "en"),
        (["--language", "es"], "knights-tour-es", "es"),
        (["--language=es", "--", "--port", "9000"], "knights-tour-es", "es"),
        (["--language", "es", "open", "mío"], "mío", "es"),
        (["open", "mío", "--language", "es"], "mío", "es"),
    ],
)
def test_opening(words, folder, language, monkeypatch):
    opened = []
    monkeypatch.setattr(launching, "launch", lambda *where: opened.append(where[0] / where[1]))
    monkeypatch.setattr(
        "knightlib.course.editions.copying.notebooks", lambda solved=False: STUDENT[1:2]
    )
    assert main(words) == 0
    assert opened == [Path(folder, STUDENT[0].name)]
    assert language_in(read_notebook(Path(folder, STUDENT[1].name)).cells) == language
    assert current_language() == "en"


def test_work_in_another_language_is_kept_and_the_student_is_told(capsys):
    main(["copy", "mine"])
    before = {path: path.read_bytes() for path in Path("mine").iterdir()}
    assert main(["copy", "mine", "--language", "es"]) == 0
    assert {path: path.read_bytes() for path in Path("mine").iterdir()} == before
    command = 'knightlib copy "mine" --lesson 3 --language es'
    assert f"Está en otro idioma. Para obtener uno nuevo: {command}" in capsys.readouterr().out
    assert main(command.replace('"', "").split()[1:]) == 0
    assert (
        language_in(read_notebook(Path("mine/03-fifteen-in-a-thousand-fresh.ipynb")).cells) == "es"
    )


def hand_out(notebook, path, *flags):
    write_notebook(notebook, Path(path.name), replace=True)
    assert main(["handout", path.name, "--replace", *flags]) == 0
    return read_notebook(Path("handouts", path.name))


@pytest.mark.parametrize("path", [SOLVED[1], HOMEWORK[0]], ids=label_of)
def test_a_handout_is_the_same_from_either_language(code, path, capsys):
    wanted = edition(code, STUDENT[0].with_name(path.name))
    assert hand_out(read_notebook(path), path, "--language", code) == wanted
    assert hand_out(edition(code, path), path) == wanted
    assert hand_out(edition(code, path), path, "--language", code) == wanted
    assert "stays as it is" not in capsys.readouterr().out


def test_a_teachers_own_cell_stays_and_is_named_and_a_cut_is_supplied_in_spanish(capsys):
    solved = read_notebook(SOLVED[1])
    solved.cells = [cell for cell in solved.cells if "def experiment" not in cell.source]
    solved.cells.insert(2, nbformat.v4.new_markdown_cell("Work in pairs.\n\nSwap at ten."))
    text = "\n".join(cell.source for cell in hand_out(solved, SOLVED[1], "--language=es").cells)
    assert capsys.readouterr().out.count("stays as it is: Work in pairs.\n") == 1
    assert "Work in pairs.\n\nSwap at ten." in text
    assert re.search(r"(?s)ya escrito\.\ndef experiment.*casillas alcanzadas", text)


def test_a_translation_is_not_turned_back(capsys):
    write_notebook(edition("es", SOLVED[1]), Path("mine.ipynb"))
    assert main(["handout", "mine.ipynb", "--language", "en"]) == 2
    assert "Only English ones can be translated" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("marks", "total"), [("5 puntos", 17), ("1 punto", 13), ("2,5 puntos", 14.5)]
)
def test_marks_are_read_from_a_spanish_question(marks, total):
    notebook = edition_in("es", HOMEWORK[0])
    notebook.cells[2].source = notebook.cells[2].source.replace("2 puntos", marks)
    made = hand_out(notebook, HOMEWORK[0])
    assert sum(made.metadata.knightlib.marks.values()) == total
    assert f"Vale {total} puntos" in made.cells[0].source


def test_a_notebook_for_colab(code):
    flags = ["--lesson", "homework-1", "--install-from", "https://example.org/k.whl"]
    assert main(["copy", "mine", "--language", code, *flags]) == 0
    notebook = read_notebook(next(Path("mine").iterdir()))
    assert parsed(notebook.cells[1].source)
    assert [found for cell in notebook.cells[:2] for found in english_in(cell.source)] == []
    assert read_submission(notebook).written == {"enough-walks": "", "two-reasons": ""}
    assert sum(cell.source.count("✎") for cell in notebook.cells) == 2
