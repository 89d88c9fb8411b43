"""What a class must see stays on a small screen."""

import re

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser
WIDGETS = [
    "replay((7, 8), rules=[kl.rules.at_random, kl.rules.roth])",
    "replay(30, patience=200)",
    "replay(8, rule=lambda position: print('a\\n' * 50))",
    "play(8)",
    "histogram_explorer((8, 9), lengths=[30])",
    "patience_explorer((8, 9))",
    "start_explorer((9, 4), (1, 1), reasons=True, symmetric=True)",
    "side_by_side((7, 8))",
    "flipbook(8, [[(0, 0)]])",
    "search_explorer(8, [[(0, 0)]])",
    "paste_board('a1 b3 b4')",
    "waiting_explorer()",
    "colour_explorer(9)",
    "island_explorer(9)",
    "order_explorer(12)",
    "knuth_explorer((4, 5))",
]
# The parts of a widget that lie outside it or are squashed or clipped, and the size of its labels.
MEASURE = """widget => {
    const box = widget.getBoundingClientRect();
    const parts = ".kl-board > svg, .kl-frame, .kl-status, .kl-detail, button, .widget-slider";
    const astray = [...widget.querySelectorAll(parts)].filter(part => {
        const own = part.getBoundingClientRect(), drawing = part.matches("svg, .kl-frame");
        const outside = own.bottom > box.bottom + 1 || own.right > box.right + 1;
        return own.width && (outside || (drawing && own.height < 110));
    });
    const texts = widget.querySelectorAll("label, button, .widget-readout");
    astray.push(...[...texts].filter(text => text.scrollWidth > text.clientWidth));
    const label = widget.querySelector(".widget-slider label");
    return [box.height, astray.map(part => part.textContent || part.outerHTML.slice(0, 60)),
        parseFloat(getComputedStyle(label).fontSize)];
}"""
BLUNDERS = {
    "legal-move": "def answer(a, b):\n    print('trying\\n' * 20)\n    return True",
    "start-pattern": "def answer(n, row, col):\n    return 4 < n < 9 and n * (row + col) % 2 < 1",
}


def drawn_widgets(page, width, height):
    page.set_viewport_size({"width": width, "height": height})
    for number, call in enumerate(WIDGETS):
        widget = page.locator(".kl-live").nth(number)
        widget.evaluate("widget => widget.scrollIntoView()")
        expect(widget.locator(".kl-status").first).not_to_be_empty()
        yield call, widget


def assert_fit_for_an_upright_tablet(page):
    for call, widget in drawn_widgets(page, 810, 1080):
        assert widget.evaluate(MEASURE)[1] == [], call
        tracks = widget.locator(".noUi-base:visible")
        assert min(tracks.evaluate_all("all => all.map(track => track.offsetWidth)")) > 80, call


# Spanish has the longer words, and a projector leaves them the least room.
@pytest.mark.parametrize(("language", "projector"), [("en", False), ("en", True), ("es", True)])
def test_every_widget_fits_the_pane_and_its_labels_grow_on_a_projector(language, projector, run):
    settings = f"kl.language({language!r}); kl.projector({projector})"
    page = run(settings, *(f"kl.{call}" for call in WIDGETS)).page
    for size in (1366, 768), (1280, 720):
        for call, widget in drawn_widgets(page, *size):
            height, astray, letters = widget.evaluate(MEASURE)
            pane = page.locator(".jp-WindowedPanel-outer").evaluate("pane => pane.offsetHeight")
            assert (height < pane, astray, letters > 17) == (True, [], projector), call
            expect(widget).to_have_attribute("lang", language)
    if not projector:
        assert_fit_for_an_upright_tablet(page)


def test_a_verdict_is_on_screen_after_shift_enter(run):
    filler = "\n".join(["# a long cell"] * 25)
    cells = [f"{source}\nkl.check({name!r}, answer)" for name, source in BLUNDERS.items()]
    cells[-1] = f"display(kl.replay(8))\n{cells[-1]}"  # the two together are too tall
    lab = run(*[cell for check in cells for cell in (filler, check)], filler)
    for name in BLUNDERS:
        cell = lab.cell(name)
        prompt = cell.locator(".jp-OutputPrompt").last
        before = prompt.inner_text()
        cell.locator(".cm-line").last.click()
        lab.page.keyboard.press("Shift+Enter")
        expect(prompt).to_have_text(re.compile(rf"^(?!{re.escape(before)})\[\d"))
        expect(cell.get_by_role("img").last).to_be_in_viewport()
        expect(cell.get_by_text("✗ Wrong.")).to_be_in_viewport(ratio=1)


def test_the_top_of_a_widget_is_on_screen_after_shift_enter(run):
    filler = "\n".join(["# a long cell"] * 25)
    sliders = "interact(lambda row: kl.plots.board(knight=(row, 0)), row=(0, 7));"
    calls = ["kl.play()", "kl.histogram_explorer(walks=0)", sliders]
    cells = [cell for call in calls for cell in (call, filler)]
    lab = run("from ipywidgets import interact", filler, *cells)
    lab.menu("Edit", "Clear Outputs of All Cells")
    lab.page.set_viewport_size({"width": 1280, "height": 720})
    for call in calls:
        cell = lab.cell(call)
        cell.locator(".cm-line").click()
        lab.page.keyboard.press("Shift+Enter")
        expect(cell.locator(".kl-still")).to_be_attached()
        for part in ".widget-slider", ".kl-board > svg, .widget-output img":
            expect(cell.locator(part).first).to_be_in_viewport(ratio=0.99)


def test_the_projector_enlarges_text_cards_and_pyplot_until_it_is_turned_off(run):
    chart = "import matplotlib.pyplot as plt; plt.plot([1, 2]);"
    question = "from IPython.display import Markdown; Markdown('A question')"
    lab = run(chart, "kl.projector(True)", question, "kl.check('knight-moves', [])", chart, "pass")
    texts = [lab.page.locator("p", has_text="A question"), lab.page.get_by_text("✗ Wrong.")]
    for text in texts:
        expect(text).to_have_css("font-size", "19px")
    small, large = lab.page.locator(".jp-RenderedImage img").all()
    assert large.bounding_box()["width"] > 1.3 * small.bounding_box()["width"]

    lab.cell("pass").locator(".cm-content").fill("kl.projector(False)")
    lab.page.keyboard.press("Shift+Enter")
    for text in texts:
        expect(text).to_have_css("font-size", "14px")
