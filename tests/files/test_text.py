import pytest

from knightlib.course import notebooks
from knightlib.files.text import as_text

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize(
    "text",
    [
        "Peña, Ñu\nJosé Núñez\nMüller\n",
        "a1 b3 c5 d7\n",
        "a1 Peña\n",
        "a1 Peñas\n",
        "30 40 41\n",
        "Año: 8×8\n1 4 7\n",
    ],
)
def test_text_reads_the_same_however_it_was_saved(text, encoding):
    assert as_text(text.replace("\n", "\r\n").encode(encoding), 1000) == text


def test_utf8_is_never_taken_for_another_encoding():
    for path in notebooks() + notebooks(solved=True):
        assert as_text(path, 10**7) == path.read_text(encoding="utf-8")
