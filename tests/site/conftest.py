import pytest

from knightlib.cli import main
from tests.browser.lab import chromium, new_page
from tests.site import offline_pyodide
from tests.site.visiting import Visit, hosting


@pytest.fixture(scope="session")
def pyodide(tmp_path_factory):
    return offline_pyodide.make(tmp_path_factory.mktemp("pyodide"))


@pytest.fixture(scope="module")
def site(pyodide, tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    assert main(["site", str(folder), "--pyodide", str(pyodide)]) == 0
    return folder


@pytest.fixture(scope="module")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture
def visit(browser, site):
    """The site, on lesson 1, with stand-ins for matplotlib. Afterwards: nothing else was asked."""
    with hosting(site) as address:
        yield (visit := Visit(new_page(browser), address))
        visit.close()
    assert not [url for url in visit.requests if url.startswith("http") and "//127." not in url]
