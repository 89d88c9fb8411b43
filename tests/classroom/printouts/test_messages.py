"""What a program prints around its walk or its lengths is never silently mixed with them."""

import re
from itertools import pairwise

import pytest

import knightlib as kl

TOUR = kl.find_tour(6, (2, 3))
NAMES = [TOUR.board.name(square) for square in TOUR]
SHORT = kl.Walk(8, ["a1", "b3", "c5", "d7"])
CORNER = kl.Walk(8, [(0, 0), (1, 2), (2, 4), (3, 6), (5, 7)])
ROWS = ["{0} => {1}", "From: {0} To: {1}", "{0};{1};{0}-{1}"]


def table(row, squares):
    return "\n".join(row.format(*move) for move in pairwise(squares))


def refuses_naming(line):
    return pytest.raises(ValueError, match=f"line {re.escape(repr(line))}")


@pytest.mark.parametrize("row", ROWS)
@pytest.mark.parametrize("squares", [NAMES, list(TOUR)], ids=["names", "pairs"])
def test_only_the_first_move_may_stay_in_place(row, squares):
    assert kl.read_walk(table(row, [squares[0], *squares])) == TOUR
    with pytest.raises(kl.IllegalWalk, match="step 6"):
        kl.read_walk(table(row, squares[:5] + squares[4:]), board=6, first=0)


@pytest.mark.parametrize("row", ROWS)
@pytest.mark.parametrize("again", ["", "Visited:\n" + "\n".join(f"+- {name}" for name in NAMES)])
def test_a_table_of_moves_and_its_board_must_be_one_walk(row, again):
    assert kl.read_walk(f"{table(row, NAMES)}\n{again}\nResult\n{TOUR}") == TOUR
    with pytest.raises(kl.UnreadableWalk, match=r"as grid .* or as move_table"):
        kl.read_walk(f"{table(row, NAMES)}\n{again}\nResult\n{kl.find_tour(6, (0, 0))}")


def test_going_round_twice_is_no_second_printing():
    with pytest.raises(kl.IllegalWalk, match="Repeated square"):
        kl.read_walk("a1 b3 d4 c2 a1 b3 d4 c2")


LISTS = ["a1 b3 c5 d7", "a1\nb3\nc5\nd7", "Move 1: a1\nMove 2: b3\nMove 3: c5\nMove 4: d7"]


@pytest.mark.parametrize("walk", LISTS)
@pytest.mark.parametrize(
    "prompt",
    [
        "Start square (e.g. c2):",
        "Type a square such as c2",
        "Start [c2]:",
        "Example: c2",
        "Escribe una casilla, como c2 >",
    ],
)
@pytest.mark.parametrize("between", ["\n", " "])
def test_a_square_in_a_prompt_above_is_not_the_start(prompt, between, walk):
    if between == " " and prompt.endswith("c2"):
        between = "? "
    with pytest.raises(kl.UnreadableWalk, match=f"'c2' in the line '{re.escape(prompt)}"):
        kl.read_walk(prompt + between + walk)


@pytest.mark.parametrize("walk", LISTS)
@pytest.mark.parametrize(
    "prompt", ["Next move (e.g. f8):", "Try again from f8?", "Hint: f8", "f8 was never tried"]
)
def test_a_square_in_a_prompt_below_is_not_the_end(prompt, walk):
    with refuses_naming(prompt):
        kl.read_walk(f"{walk}\n{prompt}")


@pytest.mark.parametrize(
    "text",
    [
        "Start: a1\nb3 c5\nEnd: d7",
        "Starting square?\na1\nThen: b3 c5 d7",
        "Casilla inicial: a1\nb3\nc5\nCasilla final: d7",
        "Path: a1\nb3\nc5\nd7 (stuck)",
        "Size? Step 1: a1\nStep 2: b3\nStep 3: c5\nStep 4: d7",
        "1. a1 (start)\n2. b3\n3. c5\nNearly there\n4. d7",
        "It went a1, b3, c5 and d7.",
        "Start square (e.g. h8):\na1 b3 c5 d7",
    ],
)
def test_an_end_that_says_what_it_is_is_a_step(text):
    assert kl.read_walk(text) == SHORT


STARTS = [
    "Row: 0\nColumn: 0",
    "Starting row? 1\nStarting column? 1",
    "Fila: 0\nColumna: 0",
    "x = 0\ny = 0",
    "The knight starts in a corner.",
]
STARTS_OF_PAIRS = [*STARTS, "Start: a8"]
STARTS_OF_NAMES = [*STARTS, "Start: 0 0", "Start at (0, 0)", "Row (1-8): 1, column (1-8): 1"]
STATED = [
    *((start, "({0}, {1})") for start in STARTS_OF_PAIRS),
    *((start, "Move {3}: row {0}, col {1}") for start in STARTS_OF_PAIRS),
    *((start, "{2}") for start in STARTS_OF_NAMES),
]


@pytest.mark.parametrize(("start", "line"), STATED)
def test_a_start_in_words_is_not_lost(start, line):
    lines = [line.format(*square, CORNER.board.name(square), i) for i, square in enumerate(CORNER)]
    assert kl.read_walk("\n".join([start, *lines]), board=8, first=0) == CORNER
    with refuses_naming(start.split("\n")[0]):
        kl.read_walk("\n".join([start, *lines[1:]]), board=8, first=0)


def test_a_start_is_not_lost_below_the_list_or_among_numbered_squares():
    with refuses_naming("It started at row 0, column 0"):
        kl.read_walk("c7 e6 g5\nIt started at row 0, column 0")
    with refuses_naming("Start: 0"):
        kl.read_walk("Start: 0\n10 20 30", layout="square_numbers", first=0)


def test_a_start_in_words_may_count_its_rows_from_the_bottom():
    assert kl.read_walk("Row and column? 1 1\na1 b3 c5 d7") == SHORT
    with refuses_naming("Row and column? 1 1"):
        kl.read_walk("Row and column? 1 1\nb3 c5 d7")


def test_a_size_is_no_start_and_a_whole_tour_lacks_none():
    assert kl.read_walk("Rows: 8\nColumns: 8\na1 b3 c5 d7") == SHORT
    assert kl.read_walk(f"Starting near the middle\n{' '.join(NAMES)}") == TOUR


PROMPTS = ["How many walks?", "Number of walks:", "N =", "Enter a number", "¿Cuántos van a ser?"]


@pytest.mark.parametrize("prompt", PROMPTS)
def test_a_number_after_a_prompt_is_the_answer_only_if_it_cannot_be_a_length(prompt):
    lengths = "\n42\n41\n17\n36\n50"
    assert kl.read_tally(f"{prompt} 5{lengths}").walks == 5
    assert kl.read_tally(f"{prompt} 1000{lengths}").walks == 5
    with refuses_naming(f"{prompt} 30"):
        kl.read_tally(f"{prompt} 30{lengths}")


@pytest.mark.parametrize(
    "text",
    [
        "How many walks? 30 2\n41 5\n42 3",
        "How many walks? 1 30\n2 41\n3 42",
        "How many walks? 30 41 42\n36 17 50\n28 33 45",
        "How many walks? 30 41 42 19\n36 17",
        "36\nAgain? 41\nAgain?",
    ],
)
def test_no_other_row_is_lost_to_a_prompt(text):
    with refuses_naming(next(line for line in text.split("\n") if "?" in line)):
        kl.read_tally(text)


def test_a_named_setting_is_no_length():
    assert kl.read_tally("Seed: 42\n30\n41").walks == 2
    assert kl.read_tally("Board size: 8\n30\n41").walks == 2
