import shutil
from contextlib import contextmanager

import pytest

from knightlib.commands import main
from tests.browser.lab import new_page
from tests.site import offline_pyodide
from tests.site.visiting import Visit, hosting


@pytest.fixture(scope="session")
def pyodide(tmp_path_factory):
    return offline_pyodide.make(tmp_path_factory.mktemp("pyodide"))


@pytest.fixture(scope="session")
def site(pyodide, tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    assert main(["site", str(folder), "--pyodide", str(pyodide)]) == 0
    return folder


@contextmanager
def visiting(browser, site):
    """The site, on lesson 1, with stand-ins for matplotlib."""
    with hosting(site) as address:
        visit = Visit(new_page(browser), address)
        yield visit
        visit.close()


def asked_elsewhere(visit):
    return [url for url in visit.requests if url.startswith("http") and "//127." not in url]


@pytest.fixture(scope="session")
def long_visit(browser, site):
    with visiting(browser, site) as visit:
        yield visit


@pytest.fixture
def visit(long_visit):
    """Python takes long to start in a browser, so tests share a page. Each gets no variables."""
    long_visit.printed("%reset -f")
    yield long_visit
    assert asked_elsewhere(long_visit) == []


@pytest.fixture
def own_site(site, tmp_path):
    return shutil.copytree(site, tmp_path / "site")


@pytest.fixture
def first_visit(browser, own_site):
    with visiting(browser, own_site) as visit:
        yield visit
    assert asked_elsewhere(visit) == []
