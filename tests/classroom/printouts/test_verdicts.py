import pytest

import knightlib as kl
from knightlib.classroom.printouts.verdicts import Verdict, check_folder, check_walks


@pytest.mark.parametrize(
    ("text", "legal", "result", "squares"),
    [
        ("1 4 7 10\n12 9 2 5\n3 6 11 8", True, "tour", 12),
        ("1 4 7\n6 . 2\n3 8 5", True, "stuck after 8", 8),
        ("a1 b3", True, "stopped after 2 with a move still open", 2),
        ("a1 b3 b4", False, "Illegal jump", 2),
        ("hello", False, "Unreadable: No walk", 0),
    ],
)
def test_verdicts(text, legal, result, squares):
    (verdict,) = check_walks(text, "name")
    assert (verdict.file, verdict.legal, verdict.squares) == ("name", legal, squares)
    assert verdict.result.startswith(result)


def test_a_file_that_cannot_be_opened_gets_a_verdict(tmp_path):
    for path in tmp_path / "missing.txt", tmp_path:
        assert "could not be opened" in check_walks(path, "name")[0].result


def test_one_bad_file_does_not_stop_a_folder(tmp_path):
    assert list(check_folder(tmp_path).columns) == list(Verdict._fields)
    (tmp_path / "late").mkdir()
    (tmp_path / "a.png").write_bytes(b"\x89PNG\0")
    (tmp_path / "late" / "b.txt").write_text("a1 b3")
    (tmp_path / ".DS_Store").write_text("not a student's")
    table = check_folder(tmp_path, board=5)
    rows = table[["file", "legal", "board"]].to_numpy().tolist()
    assert rows == [["a.png", False, ""], ["late/b.txt", True, "5×5"]]


def test_a_missing_folder_is_an_error(tmp_path):
    with pytest.raises(ValueError, match="no folder"):
        check_folder(tmp_path / "missing")


def test_a_board_for_each_start_gets_a_verdict_for_each(tmp_path):
    boards = [str(kl.find_tour(5, (0, col))) for col in (0, 2, 4)]
    boards[1] = boards[1].replace("25", "26")
    (tmp_path / "all.txt").write_text(
        "\n".join(f"From (0, {2 * i}):\n{boards[i]}" for i in range(3))
    )
    table = check_folder(tmp_path)
    assert table["file"].tolist() == [f"all.txt, board {i}" for i in (1, 2, 3)]
    assert table["legal"].tolist() == [True, False, True]
