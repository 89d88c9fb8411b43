"""What a notebook did decides its marks. Reading its code can only raise a doubt."""

import pytest

import knightlib as kl
from tests.classroom.marking.classes import (
    TITLE,
    WORDS,
    edited,
    homework,
    mark,
    moodle,
    rows_of,
    run_in_style,
)

NAME = "Uno Peón"
TIES = kl.homework(TITLE, NAME, version=2).questions["ties-met"].solve()
ESSAY = "The rule is quick and it usually finds a tour, but its ties are broken with no reason."


def row_for(content, *flags):
    return mark({moodle(NAME, 1): content}, *flags)[NAME]


def with_ties(code, wrong=(), **changes):
    """The saved result stays as it was."""

    def change(cell):
        if 'check("ties-met"' in cell["source"]:
            cell |= {"source": f'{code}\nwork.check("ties-met", ties_met)', **changes}

    return edited(homework(NAME, wrong, WORDS), change)


def test_helpers_and_magics_cost_no_mark():
    row = row_for(run_in_style(NAME, "roundabout"), "--completion")
    assert (row["Total"], row["Notes"]) == (14, None)


def test_junk_earns_nothing_by_itself(capsys):
    row = row_for(run_in_style(NAME, "junk"), "--completion")
    marks = [row[heading] for heading in row if "-" in heading]
    assert (row["Total"], marks) == (None, [0, None] * 5 + [None, None])
    assert "only the marks that are plainly earned" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("code", "working"),
    [
        (f"ties_met = {TIES}", 0),
        (f"ties_met = {TIES} + 0", None),
        (f"%timeit count()\nties_met = {TIES}", None),
        ("# An earlier cell's function sets it.", None),
        ("ties_met = count(work.board)", 1),
    ],
)
def test_working_is_marked_only_where_it_is_plainly_there_or_plainly_not(code, working):
    row = row_for(with_ties(code), "--completion")
    assert (row["ties-met"], row["ties-met working"]) == (1, working)


@pytest.mark.parametrize(("value", "wrong"), [(TIES, ("ties-met",)), (TIES + 1, ())])
def test_an_answer_that_was_edited_after_its_run_is_left_for_the_teacher(value, wrong):
    row = row_for(with_ties(f"ties_met = {value}", wrong), "--completion")
    assert (row["ties-met"], "is not its saved result" in row["Notes"]) == (None, True)


@pytest.mark.parametrize(
    ("code", "total"),
    [(f"ties_met = {TIES}", 13), ("ties_met = ...", 12), ("ties_met = 0\ncount()", None)],
)
def test_a_cell_that_was_not_run_counts_only_if_it_states_its_answer(code, total):
    content = with_ties(code, outputs=[], execution_count=None)
    assert row_for(content, "--completion")["Total"] == total


@pytest.mark.parametrize(
    ("writing", "wrong", "automatic"),
    [
        (WORDS, (), 2),
        ("", (), 0),
        ("idk", (), None),
        ("idk " * 30, (), None),
        ("Use your answers to 3 and 4 to say what is right", (), None),
        ("I am sorry, but I do not know how to do this.", ("tours-found",), None),
    ],
)
def test_writing_is_marked_only_if_it_is_a_sentence_after_a_right_answer(writing, wrong, automatic):
    assert row_for(homework(NAME, wrong, writing), "--completion")["greedy-promise"] == automatic


def test_a_friends_writing_with_one_word_changed_gets_a_note():
    writing = {
        "A": ESSAY,
        "B": ESSAY.replace("quick", "fast"),
        "C": "It is usually quick to find a tour, but the rule has no reason to be right in a tie.",
    }
    files = {moodle(n, id): homework(n, writing=writing[n]) for id, n in enumerate(writing, 1)}
    notes = [row["Notes"] for row in mark(files).values()]
    assert "greedy-promise is the same as that of B, or nearly." in notes[0]
    assert "greedy-promise is the same as that of A, or nearly." in notes[1]
    assert "the same as" not in notes[2]
    assert rows_of("greedy-promise")["B"]["Work"] == writing["B"]
