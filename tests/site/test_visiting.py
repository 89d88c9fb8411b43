"""The site in Chromium with no network. Still pictures come from stand_ins.py."""

import csv
import json
import re

import nbformat
import pytest
from nbclient import NotebookClient
from playwright.sync_api import expect

from knightlib.commands import main
from knightlib.course.contents import notebooks
from tests.browser.lab import Square, new_page, press, readout
from tests.site.visiting import ADDED, DEEP, FIRST, Visit, hosting, prepared
from tests.site.whole_lessons import faults_in

pytestmark = pytest.mark.site
KNIGHT_MOVE = "return abs((a[0] - b[0]) * (a[1] - b[1])) == 2"
# The second save begins while the first is being written, as an autosave does on a busy page.
SAVE_TWICE = """() => {
    const { context } = jupyterapp.shell.currentWidget, { put } = IDBObjectStore.prototype;
    context.lastModifiedCheckMargin = 0;
    IDBObjectStore.prototype.put = function (...what) {
        if (this.name === "files") {
            IDBObjectStore.prototype.put = put;
            context.save().then(() => { window.savedTwice = true });
        }
        return put.apply(this, what);
    };
    context.save() }"""


def answer(cell, line, text):
    """Type over a line of a cell, and run it."""
    cell.locator(".cm-line").nth(line).click()
    for key in "End", "Shift+Home":
        cell.page.keyboard.press(key)
    cell.page.keyboard.type(text)
    cell.page.keyboard.press("Shift+Enter")


def line_with(cell, text):
    """The place of the first line of a cell that has this text, and that line."""
    cell.scroll_into_view_if_needed()
    expect(cell.locator(".cm-line", has_text=text).first).to_be_visible()
    lines = cell.locator(".cm-line").all_text_contents()  # it may have left the screen again
    return next((place, line) for place, line in enumerate(lines) if text in line)


def answer_knight_move(visit, code):
    cell = visit.cell("def is_knight_move")
    place, _ = line_with(cell, "def is_knight_move")
    answer(cell, place + 1, code)
    return cell.locator(".jp-OutputArea")


def listed(page, name):
    return page.locator(".jp-DirListing-item", has_text=name)


def grades(hand_ins, out, *options):
    assert main(["mark", str(hand_ins), "--out", str(out), "--completion", *options]) == 0
    rows = csv.DictReader((out / "grades.csv").read_text("utf-8-sig").splitlines())
    return {row["Student"]: float(row["Grade"]) for row in rows}


def test_lesson_one_from_the_link_to_the_mark(page, host, changed_site, tmp_path):
    host.cut = "numpy-"
    page.goto(host.address)
    expect(page.get_by_role("note")).to_contain_text("could not be downloaded")
    host.cut = None
    with page.expect_navigation():
        page.get_by_role("button", name="Try again").click()
    visit = Visit(page)
    expect(page.locator("#kl-status")).to_be_empty()
    expect(page.get_by_role("button", name="Try again")).to_be_hidden()
    expect(page.get_by_role("heading", name="1. The knight")).to_be_in_viewport()
    expect(listed(page, notebooks()[1].name)).to_be_in_viewport()
    expect(page.get_by_role("note")).to_contain_text("this browser only")
    # Work that students have saved is found again by this name.
    stores = page.evaluate("async () => (await indexedDB.databases()).map(store => store.name)")
    assert f"JupyterLite Storage - {DEEP}" in stores
    visit.run_all()

    for code, verdict in (
        ("return True", "✗ Wrong."),
        ("while True: pass", "a loop that never ends"),
        ("return is_knight_move(a, b)", "RecursionError"),
        ("import random; random.choice([])", "In is_knight_move, at: import random"),
        (KNIGHT_MOVE, "✓ Right."),
    ):
        expect(answer_knight_move(visit, code)).to_contain_text(verdict)
    report = visit.cell("kl.report(")
    place, line = line_with(report, 'name=""')
    answer(report, place, line.strip().replace('name=""', 'name="Ana Peña"'))
    expect(report).to_contain_text("Core exercises: 1 of 3")

    # Nobody presses Ctrl+S. The site is then built again, from notebooks that have changed.
    visit.wait_until_saved()
    assert visit.asked_elsewhere() == []
    host.folder = changed_site
    page.goto("about:blank")
    page.goto(host.address)  # the link again, which unlike a reload may use the cache
    expect(listed(page, ADDED)).to_be_visible()
    assert "cdn.jsdelivr.net" in page.locator("#jupyter-config-data").text_content()
    expect(visit.cell("def is_knight_move")).to_contain_text(KNIGHT_MOVE)

    with page.expect_download() as download:
        visit.menu("File", "Download")
    download.value.save_as(handed_in := tmp_path / "in" / download.value.suggested_filename)
    page.get_by_role("button", name="Open it beside mine").click()
    expect(page.locator("p", has_text="a hook").first).to_be_visible()
    expect(listed(page, "01-the-knight")).to_have_count(2)

    # The next student at this computer.
    page.get_by_role("button", name="Download my work and start fresh").click()
    expect(page.locator("#kl-fresh li")).to_have_text([FIRST])
    with page.expect_download() as download:
        page.get_by_role("link", name=FIRST).click()
    assert KNIGHT_MOVE in download.value.path().read_text("utf-8")
    page.get_by_role("button", name="Erase and start fresh").click()
    expect(listed(page, "01-the-knight")).to_have_count(1)
    listed(page, FIRST).dblclick()
    lesson = page.get_by_role("tabpanel", name=FIRST)
    expect(lesson).to_contain_text("a hook")
    assert KNIGHT_MOVE not in page.evaluate("jupyterapp.shell.currentWidget.model.toString()")

    assert grades(handed_in.parent, tmp_path / "marks") == {"Ana Peña": 1}
    assert grades(handed_in.parent, tmp_path / "run", "--run") == {"Ana Peña": 1}
    on_a_laptop = NotebookClient(nbformat.read(handed_in, 4)).execute()
    assert "legal-move: right" in json.dumps([cell.get("outputs") for cell in on_a_laptop.cells])


def test_a_board_and_the_histogram_follow_their_sliders(visit):
    cells = (
        "import knightlib as kl",
        "kl.replay(8, rule=kl.rules.warnsdorff)",
        "kl.histogram_explorer(seed=1)",
    )
    visit.show(*cells).run_all()
    replay, histogram = visit.widget(0), visit.widget(1)
    press(replay, "Board size", "ArrowRight", times=4)
    expect(replay).to_contain_text("all 144 squares")
    expect(readout(replay, "Step")).to_have_text("144")
    press(histogram, "Board size", "ArrowLeft", times=3)
    press(histogram, "Walks", "End")
    expect(histogram).to_contain_text("1,000,000 walks on 5×5")
    expect(histogram).to_contain_text(re.compile("mean 15[.][34]"))


def test_restarting_ends_a_cell_that_no_check_is_watching(visit):
    visit.show("print('looping')\nwhile True: pass")
    visit.menu("Run", "Run All Cells")
    expect(visit.page.locator(".jp-OutputArea")).to_contain_text("looping")
    visit.restart()
    expect(visit.page.locator(".jp-InputPrompt")).not_to_contain_text("*")
    visit.start()
    assert visit.printed("import knightlib as kl; print(kl.count_tours(5))") == "1728\n"


def test_endless_output_is_stopped_with_the_reason_first(visit):
    visit.show('import itertools\nfor n in itertools.count(): print("step", n)')
    visit.menu("Run", "Run All Cells")
    output = visit.page.locator(".jp-OutputArea")
    expect(output).to_have_text(re.compile(r"^\s*This cell has printed too much.*step 9\s*$", re.S))
    expect(output).to_be_in_viewport(ratio=1)
    assert visit.printed("print(1)") == "1\n"


def test_a_save_that_begins_during_another_is_no_conflict(visit):
    visit.page.evaluate(SAVE_TWICE)
    visit.page.wait_for_function("window.savedTwice || document.querySelector('.jp-Dialog')")
    assert visit.page.locator(".jp-Dialog").all_inner_texts() == []


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    "part",
    [
        *("pyodide.mjs", "pyodide.asm.mjs", "python_stdlib.zip", "pyodide-lock.json"),
        *("knightlib-", "pyodide_kernel-", "comlink.worker", "python.js"),
        *("bundle.js", "remoteEntry", "jupyter-lite.json", "versions.json"),
        *("course.js", "downloads.js", "storage.js", "config-utils.js"),
    ],
)
def test_any_download_that_is_cut_is_reported(part, page, host):
    host.cut = part
    page.goto(host.address)
    expect(page.get_by_role("note")).to_contain_text("could not be downloaded")
    host.cut = None
    with page.expect_navigation():
        page.get_by_role("button", name="Try again").click()
    assert Visit(page).printed("import knightlib as kl; print(kl.count_tours(5))") == "1728\n"
    expect(page.locator("#kl-status")).to_be_empty()


@pytest.mark.exhaustive
def test_a_game_outlives_a_reload(visit):
    visit.show("import knightlib as kl\nkl.play(5, saved='')").run_all()
    for row, col in (0, 0), (2, 1), (1, 3):
        Square(visit.widget(), row, col).click()
    expect(visit.widget()).to_contain_text("3 of 25 squares so far.")
    visit.wait_until_saved()
    visit.page.reload()
    visit.start()
    visit.run_all()
    expect(visit.widget().locator(".kl-status")).to_have_text("3 of 25 squares so far.")


@pytest.mark.exhaustive
def test_a_lesson_that_is_cut_can_be_tried_again(page, host):
    host.cut = FIRST
    page.goto(host.address)
    expect(page.get_by_role("note")).to_contain_text("could not be downloaded")
    page.locator(".jp-Dialog-button").click()  # JupyterLab's own "File Load Error"
    host.cut = None
    with page.expect_navigation():
        page.get_by_role("button", name="Try again").click()
    listed(page, FIRST).dblclick()
    expect(page.get_by_role("heading", name="1. The knight")).to_be_visible()


def test_a_phone_with_no_python_a_second_tab_and_a_corrected_lesson(browser, host, changed_site):
    host.cut = "pyodide.asm.wasm"  # none of this needs a kernel
    context = browser.new_context(viewport={"width": 390, "height": 800})
    first, second = prepared(context.new_page()), prepared(context.new_page())
    first.goto(host.address)
    expect(first.get_by_role("note")).to_contain_text("could not be downloaded")
    expect(first.get_by_role("heading", name="1. The knight")).to_be_visible()
    first.wait_for_function("document.querySelector('.jp-Notebook').clientWidth > 300")
    first.evaluate("jupyterapp.commands.execute('docmanager:save')")

    host.folder = changed_site
    second.goto(f"{host.address}lab/index.html?again")
    expect(second.get_by_role("note")).to_contain_text("open in another tab")
    assert second.evaluate("window.jupyterapp === undefined")
    first.close()
    expect(second.get_by_role("note")).to_contain_text("could not be downloaded")
    expect(second.get_by_role("tabpanel", name=FIRST)).to_contain_text("a hook")
    expect(second.get_by_role("note")).not_to_contain_text("new version")
    context.close()


def test_the_check_before_publishing_sees_a_failed_cell_and_a_failed_widget(visit):
    lesson = [
        cell.source for cell in nbformat.read(notebooks()[0], 4).cells if cell.cell_type == "code"
    ]
    assert faults_in(visit.show(*lesson)) == []
    cells = "import knightlib as kl", "kl.replay(5, rule=lambda position: {}[7])", "1 / 0", "2"
    widget, cell = faults_in(visit.show(*cells))
    assert "KeyError" in widget
    assert "ZeroDivisionError" in cell


def test_a_saved_tally_lands_among_the_students_files(visit):
    save = "kl.save_tally(kl.squares_reached(3), 'mine.csv', replace=True)"
    read = "print(kl.read_tally(pathlib.Path('mine.csv')).mean)"
    assert visit.printed(f"import pathlib, knightlib as kl\n{save}\n{save}\n{read}").endswith(
        "\n8.0\n"
    )
    expect(visit.page.get_by_text("mine.csv")).to_be_visible()


def test_the_site_in_spanish_with_only_pyodide_from_elsewhere(browser, pyodide, spanish_site):
    """The CDN is played by the offline copy, and any other host is refused."""

    def elsewhere(route):
        asked.append(url := route.request.url)
        if not url.startswith("https://cdn.jsdelivr.net/pyodide/"):
            return route.abort()
        path = pyodide / url.rpartition("/")[2]
        return route.fulfill(path=path, headers={"Access-Control-Allow-Origin": "*"})

    page, asked = new_page(browser, service_workers="block"), []  # they would bypass the route
    page.context.route(re.compile("^https:"), elsewhere)
    with hosting(spanish_site) as address:
        visit = Visit(page, address)
        expect(page.get_by_role("heading", name="1. El caballo")).to_be_in_viewport()
        expect(page.get_by_role("note")).to_contain_text("se guarda en este navegador")
        expect(page.get_by_role("note")).to_have_attribute("lang", "es")
        assert "imprimió demasiado" in visit.run("while True: print('x' * 9999)")["error"]
        visit.run_all()
        expect(visit.cell("def is_knight_move")).to_contain_text("Sin intentar")
        expect(answer_knight_move(visit, f"    {KNIGHT_MOVE}")).to_contain_text("✓ Correcto.")
        assert visit.printed("print(len(kl.replay(3).walk))") == "8\n"
        assert "PyPI fallback is disabled" in visit.run("%pip install no-such-package")["error"]
        visit.close()
    assert {url.split("/")[2] for url in asked} == {"cdn.jsdelivr.net"}
