from collections import Counter

import pytest

import knightlib as kl
from knightlib import read_tally, save_tally
from knightlib.board import JUMPS

# Never edit this: it stands for the files that students already have.
VERSION_1 = """\
knightlib tally,1,
rows,5,
columns,6,
start row,0,
start column,2,
rule,at_random,
order,clockwise,
patience,100 misses,
seed,seed 12345678901234567890,
total walks,1260,
squares,walks,gave up early
9,7,2
16,1250,0
30,3,0
"""
LENGTHS = [36, 40, 41, 36, 12, 55, 40, 36, 28, 30]


def contents(tally):
    settings = tally.board, tally.start, tally.rule, tally.order, tally.patience, tally.seed
    return *settings, tally.counts.to_dict(), tally.gave_up_early.to_dict()


def test_version_1_still_opens():
    *settings, counts, gave_up = contents(read_tally(VERSION_1))
    assert settings == [kl.Board(5, 6), (0, 2), "at_random", "clockwise", 100, 12345678901234567890]
    assert +Counter(counts) == {9: 7, 16: 1250, 30: 3}
    assert +Counter(gave_up) == {9: 2}


@pytest.mark.parametrize(
    "text",
    [
        VERSION_1.replace(",", ";").replace("1250", "1.250").replace("1260", "1 260"),
        VERSION_1.replace(",", "\t").replace("1250", "1,250"),
        VERSION_1.replace("1250", '"1,250"').replace("7,2", "7.0,2.00"),
        VERSION_1.replace(",\n", "\n"),
        "My results,,,,\n\n" + VERSION_1.replace("\n", ",,\n,,,,\n") + "Total,1260,2",
        VERSION_1.upper().replace("AT_RANDOM", "at_random"),
    ],
)
def test_a_spreadsheet_changes_nothing(text):
    data = text.replace("\n", "\r\n").encode("utf-16")
    assert contents(read_tally(data)) == contents(read_tally(VERSION_1))


@pytest.mark.parametrize(
    "tally",
    [
        kl.squares_reached((5, 7), "b2", patience=30, seed=2**70),
        kl.squares_reached(
            5, walks=3, rule=lambda p: p.moves[0], order=JUMPS[1:] + JUMPS[:1], seed=0
        ),
        kl.Tally.from_lengths(LENGTHS),
    ],
)
def test_a_saved_tally_reads_back(tmp_path, tally):
    path = tmp_path / "tally.csv"
    save_tally(tally, path)
    with pytest.raises(FileExistsError):
        save_tally(kl.Tally.from_lengths([9]), path)
    assert contents(read_tally(path)) == contents(tally)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (VERSION_1.replace("tally,1", "tally,2"), "newer knightlib"),
        (VERSION_1.replace("30,3,0\n", ""), "adds up to 1,257"),
        (VERSION_1.replace("9,7,2", "9,,2"), "empty cell"),
        (VERSION_1.partition("\n")[2], "lost its 'knightlib tally' line"),
        (VERSION_1.replace("seed 12345678901234567890", "1.23E+19"), "not a seed"),
    ],
)
def test_doubtful_files_are_refused(text, cause):
    with pytest.raises(ValueError, match=cause):
        read_tally(text)
