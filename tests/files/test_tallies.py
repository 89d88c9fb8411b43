import csv
import json
from collections import Counter, defaultdict

import numpy as np
import pandas as pd
import pytest

import knightlib as kl
from knightlib.board import JUMPS
from knightlib.files.tallies import read_tally, save_tally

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
COUNTS = Counter(LENGTHS)
STARTS = [divmod(5 * walk, 8) for walk in range(10)]
WALKS = pd.DataFrame({"Walk": range(1, 11), "Start": STARTS, "Squares": LENGTHS, "Full": False})
MANY = np.resize(LENGTHS, 5000)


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
    "text",
    [
        str(LENGTHS),
        repr(np.array(LENGTHS)),
        "Lengths of 10 walks: " + " ".join(map(str, LENGTHS)),
        "length\n" + "\n".join(f"{n}.0" for n in LENGTHS) + "\nMean: 35.4",
        "\n".join(f"Walk {i} reached {n} squares" for i, n in enumerate(LENGTHS, 1)),
        f"12/03/24\n{LENGTHS}",
        str(COUNTS),
        str(sorted(COUNTS.items())),
        "length;count\n" + "\n".join(f"{n};{COUNTS[n]}" for n in range(65)) + "\nTotal;10",
        "\n".join(f"{n} squares: {k} walk{'s' * (k > 1)}" for n, k in COUNTS.items()),
        "\n".join(f"  {COUNTS[n]} {n}" for n in sorted(COUNTS)),
        repr(list(np.array(LENGTHS))),
        repr(Counter(np.array(LENGTHS))),
        repr(pd.Series(LENGTHS, name="squares")),
        repr(pd.Series(LENGTHS, name="squares").value_counts()),
        json.dumps(sorted(COUNTS.items())),
        json.dumps(COUNTS),
        repr(defaultdict(int, COUNTS)),
        *(f"Lengths: {lengths!r}" for lengths in (np.array(LENGTHS), tuple(LENGTHS), COUNTS)),
        "\n".join(f"{n} squares in walk {i}" for i, n in enumerate(LENGTHS, 1)),
        f"Batch 1: {LENGTHS[:5]}\nBatch 2: {LENGTHS[5:]}",
        "Walks 1-5: 36 40 41 36 12\nWalks 6-10: 55 40 36 28 30",
        "lengths = 1×10\n" + " ".join(map(str, LENGTHS)) + "\nEl más corto fue de 12",
        "Done, 100%\n" + "\n".join(f"{n}: {k}" for n, k in COUNTS.items()),
        *(f"\n{remark}\n".join(map(str, LENGTHS)) for remark in ("Walk complete", "Stuck!")),
        "36\n40\nNew best!\n41\nNo full tour yet\n" + "\n".join(map(str, LENGTHS[3:])),
        WALKS.assign(Tours=0).to_csv(index=False),
        str(dict(COUNTS)).replace(": ", "="),
        "".join(f"n =\n\n    {n}\n\n" for n in LENGTHS),
        "".join(f"Length:\n{n}\n" for n in LENGTHS),
        *("How many walks?\n" + typed + "\n".join(map(str, LENGTHS)) for typed in ("10\n", "")),
        "Length Tours Percent\n" + "\n".join(f"{n} {k} {k * 10}%" for n, k in COUNTS.items()),
        "10 walks on 9x9\nSeed: 7\n" + "\n".join(f"{n}: {k}" for n, k in COUNTS.items()),
        "Lab 3\nWalk lengths\n" + "\n".join(f"{n} {k}" for n, k in sorted(COUNTS.items())),
        "\n".join(f"{n}: {'*' * k} ({k})" for n, k in COUNTS.items()) + "\nFull tours: 0",
        "Squares, start included\n" + "\n".join(f"{n},{k}" for n, k in COUNTS.items()),
        "Lengths by seed\n36 40 41\n36 12 55\n40 36 28\n30",
        "Lengths of all the walks\n36 40 41 36 12\n55 40 36 28 30",
        "Ana Peña 20231234\n" + "\n".join(map(str, LENGTHS)) + "\nFinished with exit code 0",
        "=== Lengths ===\n" + "\n".join(f"Walk {i}: {n}" for i, n in enumerate(LENGTHS, 1)),
        *(
            f"{title}\n" + "\n".join(map(row.format, range(1, 11), LENGTHS)) + "\nHighest: 55"
            for title in (
                "Knight's tour, version 2",
                "Number of simulations: 10",
                "N = 10",
                "Counter: 10",
            )
            for row in ("{1}", "{0} {1}", "Walk {0}: {1}")
        ),
        WALKS[["Start", "Squares"]].to_csv(index=False),
        "Start Squares\n" + "\n".join(f"{'abc'[n % 3]}{n % 8 + 1} {n}" for n in LENGTHS),
        WALKS.to_csv(index=False),
        WALKS.to_csv(sep=";", quoting=csv.QUOTE_ALL),
        WALKS.to_string(),
        WALKS.rename(columns={"Start": "Square0"}).to_string(index=False, col_space=9),
        WALKS.drop(columns="Walk").to_csv(index=False, sep="\t"),
        WALKS.rename(columns={"Squares": "Squares reached"}).to_string(index=False),
        "| "
        + WALKS.to_csv(index=False, sep="|", lineterminator="\n").replace("\n", " |\n| ")
        + "Mean: 35.4",
        "Count,Length,Share\n" + "\n".join(f"{k},{n},{k * 10}%" for n, k in COUNTS.items()),
    ],
)
def test_lengths_from_another_program(text):
    expected = kl.Tally.from_lengths(LENGTHS, 9, (0, 1))
    assert contents(read_tally(text, board=9, start="b9")) == contents(expected)


@pytest.mark.parametrize("line", ["36: 1,020", '36,"1,020"', "36;1.020", "36,1 020"])
def test_thousands_in_a_plain_tally(line):
    assert read_tally(f"{line}\n37 998").counts[36] == 1020


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (VERSION_1.replace("tally,1", "tally,2"), "newer knightlib"),
        (VERSION_1.replace("30,3,0\n", ""), "adds up to 1,257"),
        (VERSION_1.replace("9,7,2", "9,,2"), "empty cell"),
        (VERSION_1.partition("\n")[2], "lost its 'knightlib tally' line"),
        (VERSION_1.replace("seed 12345678901234567890", "1.23E+19"), "not a seed"),
        ("", "no walk lengths"),
        ("See you on the 12th", "no walk lengths"),
        ("30 40 65", "from 1 to 64"),
        ("30 40.5 41", "40.5"),
        ("36,1.000\n37,998", "1.000"),
        ("30\n40\nerror 7\n41", "not like the others"),
        ("30 0\n31 0", "every count is 0"),
        ("\n".join(f"{n} 5 10" for n in range(30, 40)), "Not every number"),
        *((text, "left out at the dots") for text in (str(MANY), repr(MANY), "30, 40, 41…")),
        *((repr(kind(MANY)), "left out at the dots") for kind in (pd.Series, pd.DataFrame)),
        ("\n".join(f"Stuck at (7, 7) after {n} moves" for n in LENGTHS), "Not every number"),
        ("\n".join(f"{r} {c} {n}" for (r, c), n in zip(STARTS, LENGTHS, strict=True)), "Not every"),
        (repr(np.unique(LENGTHS, return_counts=True)), "Not every number"),
        ("10 walks\nStuck at h2 after 31 moves\nStuck at a3 after 8 moves", "no walk lengths"),
        ("Walks: 2\nThe first got 31\nThe second got 8", "no walk lengths"),
        ("32 of 64\n50 of 64\n35 of 64", "not each length with its count"),
        ("30\n40\n41\nTour! 64", "not like the others"),
        ("did not finish,3\n30,2\n41,5", "not like the others"),
        ("[1] 36 40 41 36", "Not every number"),
        ("30 36 40 41\n1 3 2 1", "Not every number"),
        ("30 36 42\n2 5 3\n44 45 46\n1 2 1", "Not every number"),
        ("\n".join(f"Walk {i}: ended on (0, 7) after 3{i}" for i in (1, 2, 3)), "Not every number"),
        ("Stuck after 12\nStuck after 18\nFull tour!\nStuck after 14", "'Full tour!' is not like"),
        *((f"Length {share}\n30 25\n42 75", "percentages") for share in ("%", "Percent")),
        ("Var1 Freq\n" + "\n".join(f"{i} {i + 20} {i * 3}" for i in range(1, 21)), "Not every"),
        ("Number of walks: Walk 1: 30\nWalk 2: 42\nWalk 3: 41", "'Number of walks: Walk 1"),
        ("How many walks? 30: 2\n41: 5\n42: 3", "'How many walks.* is not like"),
        ("30\n42\n41\nThe best was\n42", "'The best was' is not like"),
        ("Size 5: 12 14 9\nSize 6: 30 18 22", "not like the others"),
        ("[0, 0, 0, 0, 2, 5, 3]", "counts alone"),
        ("lengths =\n36\n38\n19\nbest =\n38", "'best =' is not like"),
        ("Tour: 64 squares\n30\nTour: 64 squares\n41\n52", "not like the others"),
        ("30-34: 5\n35-39: 12", "Not every number"),
        ("Lengths: 30 36 40\nCounts: 5 9 7", "'Counts:' is not like"),
        ("Attempt 1: 30\nAttempt 4: 41\nAttempt 9: 47", "number 4 follows number 1"),
        ("Attempt 5: 30\nAttempt 8: 41\nAttempt 9: 47", "number 8 follows number 5"),
        ("run,best\n5,30\n8,41\n9,47", "number 8 follows number 5"),
        ("1: 30\n4: 41\n9: 47", "number 4 follows number 1"),
        (WALKS.drop(index=3).to_csv(index=False), "number 5 follows number 3"),
        (WALKS.to_csv(index=False).replace(",36,", ",n/a,", 1), "n/a' is not like"),
        (WALKS.to_csv().replace("Squares", "Moves"), "column headed Squares"),
        (
            "squares,k,ok" + "".join(f"\n{n},2,yes" for n in range(30, 40)),
            "or groups",
        ),
        *((f"30: {m * 3}\n31: {m}\n32: {m * 7}", "bars") for m in ("*", "#", "█", "==")),
        ("length,count\n30,\n41,", "gaps for counts"),
        ("moves,count\n30,\n41,", "gaps for counts"),
        ("30 2\n41 5\ndid not finish 3", "not like the others"),
        ("out of range,3\n30,2\n41,5", "not like the others"),
        ("30,2\n41,5\ndid not count,3", "not like the others"),
        (",2\n36,5\n41,7", "Not every number"),
        *((f"squares\n{gap}\n30\n41", "in place of its length") for gap in ("NaN", "#N/A", "None")),
        ("30: 25%\n31: 75%", "percentage"),
        ("n/a,3\n30,2\n41,5", "'n/a,3' is not like"),
        ("length,count\nn/a,3\n30,2\n41,5", "'n/a,3' is not like"),
        ("30: 2\n41: 5\nover 60: 3", "'over 60: 3' is not like"),
        ("30\n40\n41\n64 (a tour)", "not like the others"),
        ("Walk 1: 30\nWalk 2: 40\nWalk 3: 41\nWalk 4 was a tour", "not like the others"),
        (str(kl.walk(rule=kl.rules.warnsdorff)), "one walk"),
    ],
)
def test_doubtful_files_are_refused(text, cause):
    with pytest.raises(ValueError, match=cause):
        read_tally(text)


def test_a_remark_on_a_tour_is_no_second_walk():
    assert read_tally("12\n25\nFull tour!\n18\n14", board=5).walks == 4


def test_headings_say_which_of_two_columns_has_the_lengths():
    assert read_tally("count,length\n2,30\n5,41").counts[[30, 41]].tolist() == [2, 5]
    assert read_tally("Squares,Walk\n30,1\n41,2\n36,3").walks == 3
    assert read_tally("Walks length\n30 2\n41 5").counts[[30, 41]].tolist() == [2, 5]


@pytest.mark.parametrize("other", ["seed", "Row", "start_col", "Semilla"])
@pytest.mark.parametrize("between", [",", ";", "\t"])
@pytest.mark.parametrize("lengths", [[30, 41, 36], LENGTHS * 20])
def test_a_seed_or_a_start_is_neither_a_length_nor_a_count(other, between, lengths):
    table = pd.DataFrame({other: range(42, 42 + len(lengths)), "Squares": lengths})
    for columns in [other, "Squares"], ["Squares", other]:
        text = table[columns].to_csv(index=False, sep=between)
        assert contents(read_tally(text)) == contents(kl.Tally.from_lengths(lengths))


def test_a_short_dict_has_its_lengths_first():
    assert read_tally("{40: 5, 36: 7}").counts[[40, 36]].tolist() == [5, 7]
    assert read_tally("36: 5").walks == read_tally("length,count\n36,5").walks == 5
    assert read_tally("n,count\n36,5").walks == 5


@pytest.mark.parametrize("heading", ["", "Seed: 7\n", "Walk lengths\n", "2 walks\n"])
def test_a_heading_does_not_decide_what_two_numbers_mean(heading):
    for text in "38 36", "[38, 36]", "array([38, 36])":
        assert read_tally(heading + text).mean == 37
    for text in "[(38, 36)]", "{38: 36}", "38 1", repr(pd.Series([38, 38]).value_counts()):
        assert read_tally(heading + text).mean == 38


def test_a_wide_tally_as_a_spreadsheet_saves_it():
    for text in 'length,count,share\n36,"1,250",99.5', "length;count;share\n36;1250;99,5":
        assert read_tally(text).counts[36] == 1250
