"""Every language has every entry, up to date, with the same gaps, and compiled."""

import ast
import io
import re
from functools import cache
from string import Formatter

import pytest
from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo

from knightlib.support.translation import LOCALE, catalogue, languages
from notebooks import translate

ADVICE = "run: python notebooks/translate.py, and fill in what it reports"
PACKAGE = LOCALE.parent
PROSE = re.compile(r"[A-Z][a-z]*( [a-z']+){2}")


@cache
def template(domain):
    return translate.TEMPLATES[domain]()


@cache
def po(code, domain):
    return translate.read_catalogue(LOCALE / code / "LC_MESSAGES" / f"{domain}.po")


def entries(catalog):
    return [entry for entry in catalog if entry.id]


def keys(catalog):
    return {(entry.id, entry.context) for entry in entries(catalog)}


def gaps(text):
    return {part[1:] for part in Formatter().parse(text) if part[1] is not None}


def gaps_agree(entry):
    if not entry.pluralizable:
        return gaps(entry.string) == gaps(entry.id)
    one, many = map(gaps, entry.id)
    return gaps(entry.string[0]) in (one, many) and all(gaps(s) == many for s in entry.string[1:])


def test_every_language_is_compiled():
    assert (
        sorted(path.parents[1].name for path in LOCALE.glob("*/*/messages.po")) == languages()[1:]
    )


@pytest.mark.translated
@pytest.mark.parametrize("domain", translate.TEMPLATES)
def test_no_entry_is_missing_or_outdated(code, domain):
    assert keys(po(code, domain)) == keys(template(domain)), ADVICE
    assert translate.unfinished(po(code, domain)) == [], ADVICE
    write_mo(compiled := io.BytesIO(), po(code, domain))
    stored = type(catalogue(code))(io.BytesIO(compiled.getvalue()))._catalog
    assert stored | {"": ""} == catalogue(code, domain)._catalog | {"": ""}, ADVICE


def test_messages_keep_their_gaps(code):
    assert [entry.id for entry in entries(po(code, "messages")) if not gaps_agree(entry)] == []


def test_every_count_has_its_plural_form(code):
    for entry in (entry for entry in entries(po(code, "messages")) if entry.pluralizable):
        for count in 0, 1, 2, 5, 21, 3000, 1_000_000:
            assert catalogue(code).ngettext(*entry.id, count) in entry.string


def facts_in(text):
    """What a translation must keep: code, numbers, headings, options and HTML."""
    numbers = re.findall(
        r"[0-9]+(?:\.[0-9]+)?", re.sub(r"(?<=[0-9])[,\s.](?=[0-9]{3}\b)", "", text)
    )
    structure = re.findall(r"(?m)^#+ |^[0-9]\. |^✎|</?details>|src=\S+", text)
    return {*re.findall(r"`[^`\n]+`", text), *numbers}, structure


def test_cells_keep_their_code_numbers_and_shape(code):
    for entry in entries(po(code, "notebooks")):
        (facts, structure), (own_facts, own_structure) = map(facts_in, (entry.id, entry.string))
        assert (facts - own_facts, own_structure) == (set(), structure), entry.string


def spaced(text):
    return " ".join(text.split())  # with plain spaces for no-break ones


def test_a_lesson_calls_each_control_what_the_widget_calls_it(code):
    widgets = [
        e for e in entries(po(code, "messages")) if re.search("widgets/|pasting", e.locations[0][0])
    ]
    labels = {entry.id: entry.string for entry in widgets}
    named = 0
    for entry in entries(po(code, "notebooks")):
        for label in labels.keys() & re.findall(r"\*\*([A-Z+][^*]+)\*\*", entry.id):
            assert spaced(f"**{labels[label]}**") in spaced(entry.string)
            named += 1
    assert named > 15


@pytest.mark.translated
def test_an_exercise_has_the_title_of_its_heading(code):
    titles = re.compile(r"(?m)^### \w+ [0-9]: (.+)")
    cells = entries(po(code, "notebooks"))
    english = [title for cell in cells for title in titles.findall(cell.id)]
    headings = [title for cell in cells for title in titles.findall(cell.string)]
    assert len(english) > 40
    assert [catalogue(code).gettext(title) for title in english] == headings


@pytest.mark.translated
def test_a_changed_cell_is_flagged_and_nothing_else_is(tmp_path):
    path = tmp_path / "es/LC_MESSAGES/notebooks.po"
    path.parent.mkdir(parents=True)
    path.write_bytes((LOCALE / "es/LC_MESSAGES/notebooks.po").read_bytes())
    edited = Catalog()
    for entry in entries(template("notebooks")):
        edited.add(entry.id.replace("Could luck do it?", "Is luck enough?"), context=entry.context)
    (flagged,) = translate.unfinished(translate.update(path, edited))
    assert flagged.startswith("# 2. The random walk")
    assert b"El paseo aleatorio\n" not in path.with_suffix(".mo").read_bytes()


def test_a_new_language_starts_with_every_entry_empty(tmp_path):
    made = translate.update(tmp_path / "pl/LC_MESSAGES/messages.po", template("messages"))
    assert (len(translate.unfinished(made)), made.num_plurals) == (len(template("messages")), 3)


def unmarked_texts(path):
    """Sentences that Babel would not find, and numbers that keep English separators."""
    tree = ast.parse(path.read_text("utf-8"))
    marked = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.Expr):  # a docstring
            marked.add(node.value)
        elif getattr(getattr(node, "func", None), "id", "") in translate.KEYWORDS:
            marked.update(node.args)
    for node in ast.walk(tree):
        if isinstance(node, ast.FormattedValue) and "," in ast.unparse(
            node.format_spec or ast.Pass()
        ):
            yield ast.unparse(node)
        elif isinstance(node, ast.Constant) and node not in marked and PROSE.match(str(node.value)):
            yield node.value


def test_no_sentence_for_students_is_left_unmarked():
    for_teachers = {"marking", "site", "editions", "commands", "doctor.py", "front_ends.py"}
    files = [path.relative_to(PACKAGE) for path in PACKAGE.rglob("*.py")]
    ours = [PACKAGE / path for path in files if for_teachers.isdisjoint(path.parts)]
    texts = [text for path in ours for text in unmarked_texts(path)]
    texts.remove("No mappable was found")  # matplotlib's words, which are matched and not shown
    assert [text for text in texts if "workbook" not in text] == []  # only a roster is one


def test_no_text_is_marked_inside_an_f_string_where_it_would_not_be_found():
    nodes = [
        node for path in PACKAGE.rglob("*.py") for node in ast.walk(ast.parse(path.read_bytes()))
    ]
    inside = [part for node in nodes if isinstance(node, ast.JoinedStr) for part in ast.walk(node)]
    calls = [ast.unparse(part) for part in inside if isinstance(part, ast.Call)]
    assert [call for call in calls if re.match(r"""(tr|tr_plural|later)\(['"]""", call)] == []
