import pytest

from knightlib.course.contents import notebooks
from knightlib.files.text import as_text

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "cp1252"]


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


def test_a_file_from_excel_on_a_mac():
    assert as_text("Peña\rMüller\r".encode("mac-roman"), 1000) == "Peña\nMüller\n"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"Name\nAna\0 Lopez\nJuan Gil\n", "line 2 has a NUL"),
        ("Ana".encode("utf-16-le"), "line 1 has a NUL"),
        ("Ana".encode("utf-32"), "line 1 has a NUL"),
        (b"PK\x03\x04\x14\x00", "not a plain text file"),
        ("Ana".encode("utf-16")[:-1], "damaged"),
    ],
)
def test_what_is_not_plain_text_is_refused_and_never_read_as_something_else(data, cause):
    with pytest.raises(ValueError, match=cause):
        as_text(data, 1000)
