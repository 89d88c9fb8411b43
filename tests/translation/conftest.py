import pytest

from knightlib.support.translation import languages


@pytest.fixture(params=languages()[1:])
def code(request):
    """Each language but English."""
    return request.param


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
