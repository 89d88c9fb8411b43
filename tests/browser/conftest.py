import pytest

from tests.browser.lab import SCREEN, Lab, new_notebook, serve


@pytest.fixture(scope="session")
def server(browser, tmp_path_factory):
    with serve(tmp_path_factory.mktemp("jupyter")) as running:
        yield running


@pytest.fixture(scope="session")
def spare_pages():
    """Loading JupyterLab takes longer than most tests, so one hands its page on to the next."""
    return []


@pytest.fixture
def opened(browser, server, spare_pages):
    """Opens a notebook in a kernel of its own, and afterwards checks that nothing went wrong."""
    labs = []

    def opening(notebook, **options):
        if spare_pages and not options:
            lab = spare_pages.pop().open(notebook)
        else:
            lab = Lab(browser, server, notebook, **options)
        labs.append((lab, options))
        return lab

    yield opening
    for lab, options in labs:
        assert not [error for error in lab.errors if "blob:" in error]  # thrown by our views
        fetched = [url for url in lab.requests if url.startswith("http")]
        assert not [url for url in fetched if not url.startswith(server["url"])]
        if options or lab.page.get_by_role("dialog").count():
            lab.close()
        else:
            lab.close_notebook()
            lab.page.set_viewport_size(SCREEN)
            spare_pages.append(lab)


@pytest.fixture
def run(opened, server):
    """Runs the given cells in a new notebook, or else the `notebook` of that name."""

    def running(*sources, notebook=None, **options):
        return opened(notebook or new_notebook(server, *sources), **options).run_all()

    return running
