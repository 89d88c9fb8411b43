import pandas as pd
import pytest

import knightlib as kl
from knightlib import read_tally
from tests.files.test_tallies import LENGTHS, contents


@pytest.mark.parametrize("line", ["36: 1,020", '36,"1,020"', "36;1.020", "36,1 020"])
def test_thousands_in_a_plain_tally(line):
    assert read_tally(f"{line}\n37 998").counts[36] == 1020


@pytest.mark.parametrize("values", [[36, 42], [36, "", 42, 41]])
def test_no_row_is_lost_as_a_heading_or_for_want_of_its_number(values):
    with pytest.raises(ValueError, match="length"):
        read_tally("\n".join(f'<walk length="{value}"/>' for value in values))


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
