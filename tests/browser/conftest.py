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
def labs(server, spare_pages, request):
    """The test's pages, each with its options. Afterwards it checks that nothing went wrong."""
    used, failures = [], request.session.testsfailed
    yield used
    for lab, options in used:
        assert not [error for error in lab.errors if "blob:" in error]  # thrown by our views
        fetched = [url for url in lab.requests if url.startswith("http")]
        assert not [url for url in fetched if not url.startswith(server["url"])]
        has_failed = request.session.testsfailed > failures
        if options or has_failed or lab.page.locator(".jp-Dialog").count():
            lab.close()
        else:
            lab.page.set_viewport_size(SCREEN)
            spare_pages.append(lab)


@pytest.fixture
def opened(browser, server, spare_pages, labs):
    """Opens a notebook in a kernel of its own."""

    def opening(notebook, **options):
        if spare_pages and not options:
            lab = spare_pages.pop()
            lab.close_notebook()
            lab.open(notebook)
        else:
            lab = Lab(browser, server, notebook, **options)
        lab.is_scratch = False
        labs.append((lab, options))
        return lab

    return opening


@pytest.fixture
def run(opened, server, spare_pages, labs):
    """Runs the `notebook` of that name, or else the given cells, in a kernel that tests share."""

    def running(*sources, notebook=None, **options):
        if notebook:
            return opened(notebook, **options).run_all()
        spare = spare_pages[-1] if spare_pages and not options else None
        if spare and spare.is_scratch and spare.has_kernel():
            lab = spare_pages.pop().start_over(*sources)
            labs.append((lab, options))
        else:
            lab = opened(new_notebook(server, *sources), **options)
            lab.is_scratch = True
        return lab.run_all()

    return running
