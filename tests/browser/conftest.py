import os

import pytest

from tests.browser.lab import Lab, chromium, find_chromium, find_firefox, firefox, serve


@pytest.fixture(scope="package")
def browser():
    if os.environ.get("BROWSER_TO_TEST") == "firefox":
        found, start = find_firefox(), firefox
    else:
        found, start = find_chromium(), chromium
    if not found:
        pytest.skip("The browser is not on PATH. Install it, or set CHROMIUM to a Chrome-like one.")
    with start() as running:
        yield running


@pytest.fixture(scope="package")
def server(browser, tmp_path_factory):
    with serve(tmp_path_factory.mktemp("jupyter")) as running:
        yield running


@pytest.fixture
def run(browser, server):
    """Runs the given cells in a new notebook, and afterwards checks that nothing went astray."""
    labs = []

    def running(*sources, notebook=None, **options):
        lab = (
            Lab(browser, server, notebook).run_all()
            if notebook
            else Lab.running(browser, server, *sources, **options)
        )
        labs.append(lab)
        return lab

    yield running
    for lab in labs:
        lab.close()
        assert not [error for error in lab.errors if "blob:" in error]  # thrown by board.js
        assert not [
            url
            for url in lab.requests
            if url.startswith("http") and not url.startswith(server["url"])
        ]
