import csv

import pytest

from knightlib.files.tables import read_rows, write_csv
from knightlib.files.text import as_text


def test_a_table_reads_back_and_is_marked_as_utf8(tmp_path):
    path = tmp_path / "table.csv"
    write_csv(path, ["name", "mark"], [['año, "dos"\ntres', -1], ["<b>", None]])
    assert path.read_bytes().startswith(b"\xef\xbb\xbf")
    rows = [["name", "mark"], ['año, "dos"\ntres', "-1"], ["<b>", ""]]
    assert read_rows(as_text(path, 100)) == rows


@pytest.mark.parametrize("delimiter", ",;\t")
def test_no_cell_starts_like_a_formula(tmp_path, delimiter):
    texts = [
        "=1+1",
        "+1",
        "-1+1",
        "@SUM(A1)",
        " =1",
        "\t=1",
        "a;=SUM(1)",
        "a\n= 1+SUM(1)",
        'a;"-cmd|x',
    ]
    write_csv(tmp_path / "table.csv", texts, [[text, text] for text in texts])
    with (tmp_path / "table.csv").open(encoding="utf-8-sig", newline="") as file:
        cells = [cell for row in csv.reader(file, delimiter=delimiter) for cell in row]
    assert len(cells) > len(texts)
    assert not [cell for cell in cells if cell.lstrip().startswith(tuple("=+-@"))]


def test_a_file_is_replaced_only_when_asked(tmp_path):
    path = tmp_path / "table.csv"
    write_csv(path, ["old"], [])
    with pytest.raises(FileExistsError, match="exists already"):
        write_csv(path, ["new"], [])
    assert as_text(path, 100) == "old\n"
    write_csv(path, ["new"], [], replace=True)
    assert as_text(path, 100) == "new\n"


@pytest.mark.parametrize("text", ["a,b\n1,2", "a;b\n1;2", "a\tb\n1\t2", "sep=;\na; b\n1; 2"])
def test_any_usual_delimiter(text):
    assert read_rows(text) == [["a", "b"], ["1", "2"]]


def test_the_middle_of_a_sentence_is_left_alone(tmp_path):
    text = "It is low; -40, perhaps;+1 or so; = 3\n- len(path) is odd\n-1 is not"
    write_csv(tmp_path / "table.csv", [text], [])
    assert read_rows(as_text(tmp_path / "table.csv", 200)) == [[text]]
