"""The examples in the README and the docs run, and their links lead somewhere."""

import doctest
import re
import shlex
from pathlib import Path

import pytest

import knightlib as kl
from knightlib.commands import options_in

ROOT = Path(__file__).parents[1]
PAGES = [*ROOT.glob("*.md"), ROOT / "data/README.md", *sorted(ROOT.glob("docs/*.md"))]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_examples_and_links(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = page.read_text(encoding="utf-8")
    assert "```python" not in text, "write examples as ```pycon, so that they run"
    examples = "\n".join(re.findall(r"```pycon\n(.*?)```", text, re.DOTALL))
    test = doctest.DocTestParser().get_doctest(examples, {}, page.name, str(page), 0)
    assert doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test).failed == 0
    commands = "\n".join(re.findall(r"```sh\n(.*?)```", text, re.DOTALL))
    for command in re.findall(r"^knightlib ([^#\n]+)", commands, re.MULTILINE):
        assert options_in(shlex.split(command)).run
    for link, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)", text):
        target = page.parent / link if link else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text(encoding="utf-8"))
            assert anchor in [
                heading.lower().replace(" ", "-").replace("'", "") for heading in headings
            ]


def test_the_interface_page_names_every_export():
    text = (ROOT / "docs/interface.md").read_text(encoding="utf-8")
    names = [*kl.__all__, *kl.rules.__all__, *(f"plots.{name}" for name in kl.plots.__all__)]
    assert [name for name in names if not re.search(rf"`(kl\.)?{name}\b", text)] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_every_file_that_is_cited_exists(page):
    cited = re.findall(r"[` ]((?:tests|knightlib|notebooks)/[\w/.]*)[` ]", page.read_text("utf-8"))
    assert [path for path in cited if "/fr/" not in path and not (ROOT / path).exists()] == []
