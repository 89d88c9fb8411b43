"""Print walks in many layouts and read them back; damage them and get the fault."""

import json
import random
import subprocess
import sys
from itertools import pairwise, product

import numpy as np
import pandas as pd
import pytest

import knightlib as kl
from knightlib.board import file_letters, is_jump
from knightlib.classroom.printouts.numbering import UnreadableWalk
from knightlib.classroom.printouts.walk_reader import MAX_BYTES, read_walk

TOUR = kl.walk(8, "a8", rule=kl.rules.warnsdorff)
SMALL = "1 4 7 10\n12 9 2 5\n3 6 11 8"
CLOSED = next(
    walk
    for start in kl.Board(6).squares
    if (walk := kl.walk(6, start, rule=kl.rules.warnsdorff)).is_closed
)


def joined(rows, between, left="", right=""):
    return "\n".join(left + between.join(row) + right for row in rows)


def padded(rows):
    return [[f"{cell:>5}" for cell in row] for row in rows]


def boxed(rows):
    rule = "+-----" * len(rows[0]) + "+"
    return "\n".join([rule, *(f"|{'|'.join(row)}|\n{rule}" for row in padded(rows))])


def chess_labels(rows):
    files = " ".join(file_letters(col) for col in range(len(rows[0])))
    ranks = (f"{len(rows) - i} │ {' '.join(row)} │ {len(rows) - i}" for i, row in enumerate(rows))
    return "\n".join([files, "┌─────┐", *ranks, "└─────┘", files])


def markdown(rows):
    return f"{'|  ' * len(rows[0])}|\n{'|:-:' * len(rows[0])}|\n{joined(rows, ' | ', '| ', ' |')}"


def with_messages(rows):
    grid = joined(rows, " \t", right=" \t\n\n")
    return f"Size (5 to 30)?\n8\nStart, such as a1 or (0, 0): {grid}\nTried 1,250 walks in 0.5 s."


GRIDS = {
    "spaces": lambda rows: joined(padded(rows), ""),
    "trailing commas": lambda rows: joined(rows, ", ", right=","),
    "chess labels": chess_labels,
    "row titles": lambda rows: "\n".join(f"Row {i}: {' '.join(r)}" for i, r in enumerate(rows)),
    "pandas": lambda rows: pd.DataFrame(rows).to_string(),
    "nested": lambda rows: "board = [" + joined(rows, ", ", "[", "]").replace("\n", ", ") + "]",
    "braces": lambda rows: "int b[8][8] = {\n" + joined(rows, ",", "{", "},") + "\n};",
    "bracketed cells": lambda rows: joined(padded(rows), "][", "[", "]"),
    "json": lambda rows: json.dumps(rows, indent=2, ensure_ascii=False),
    "matlab": lambda rows: "[" + joined(rows, " ").replace("\n", "; ") + "]",
    "messages": with_messages,
    "starred sides": lambda rows: "\n".join(["*" * 30, joined(rows, " ", "* ", " *"), "*" * 30]),
    "colours": lambda rows: joined(rows, "\x1b[0m \x1b[1;32m"),
}
# These can also leave an unvisited square empty.
TABLES = {
    "csv": lambda rows: joined(rows, ","),
    "quoted semicolons": lambda rows: joined(rows, '";"', '"', '"'),
    "tabs": lambda rows: joined(rows, "\t"),
    "pandas csv": lambda rows: pd.DataFrame(rows).to_csv(),
    "boxed": boxed,
    "tight brackets": lambda rows: joined([[f"{c:>2}" for c in r] for r in rows], "][", "[", "]"),
    "markdown": markdown,
    "markdown, no colons": lambda rows: markdown(rows).replace(":", "-"),
    "latex": lambda rows: joined(rows, " & ", right=r" \\ \hline"),
    "html": lambda rows: joined(rows, "</td>\n<td>", "<tr><td>", "</td></tr>"),
}
NAME_LISTS = {
    "spaces": " ".join,
    "capitals": lambda names: "-".join(names).upper(),
    "python": str,
    "chess": lambda names: " ".join(f"{i}. N{name}" for i, name in enumerate(names, 1)),
    "spanish": lambda names: "\n".join(f"{i}. C{name}" for i, name in enumerate(names, 1)),
    "prompt": lambda names: f"Start square (e.g. c2): {names[0]}\n{' '.join(names)}",
    "lines": lambda names: "\n".join(f"Step {i}: {name}" for i, name in enumerate(names)),
    "moves": lambda names: "\n".join(map("from {} to {}".format, names, names[1:])),
    "remarks": lambda n: "\n".join(f"| {a} | {b} | {a[0]} to {b[0]} |" for a, b in pairwise(n)),
    "messages": lambda n: f"Start: {n[0]}\nThe walk: {' → '.join(n)}\nIt ended on {n[-1]}.",
}
PAIR_LISTS = {
    "python": str,
    "json": json.dumps,
    "arrows": lambda pairs: " -> ".join(map(str, pairs)),
    "indices": lambda pairs: "\n".join(f"board[{r}][{c}] = {i}" for i, (r, c) in enumerate(pairs)),
    "indices run together": lambda pairs: "".join(f"[{r}][{c}]" for r, c in pairs),
    "indices in a line": lambda pairs: " ".join(f"[{r}][{c}]" for r, c in pairs),
    "bare": lambda pairs: " ".join(f"{r},{c}" for r, c in pairs),
    "lines": lambda pairs: "\n".join(f"{r} {c}" for r, c in pairs),
    "numpy": lambda pairs: repr(np.array(pairs)),
    "numpy numbers": lambda pairs: str(list(map(tuple, np.array(pairs)))),
    "csv": lambda pairs: pd.DataFrame(pairs, columns=["row", "col"]).to_csv(),
    "step last": lambda p: "\n".join(f"{r:.1f};{c:.2E};{i}" for i, (r, c) in enumerate(p, 1)),
    "words": lambda p: "\n".join(f"Move {i}: row {r}, col {c}" for i, (r, c) in enumerate(p, 1)),
}


def some_walks(seed, count=12):
    """Tours and shorter walks, of at least four squares, on boards of many shapes."""
    rng = random.Random(seed)
    while count:
        board = kl.Board(*rng.choice([(3, 4), (4, 3), (5, 5), (8, 8), (8, 8), (4, 9), (6, 28)]))
        rule = rng.choice([kl.rules.at_random, kl.rules.warnsdorff])
        walk = kl.walk(board, rng.choice(board.squares), rule=rule, seed=rng.randrange(10**6))
        if len(walk) >= 4:
            count -= 1
            yield rng, walk


def cells(grid, first=1, blank="."):
    return [[str(step - 1 + first) if step else blank for step in row] for row in grid.tolist()]


def fault_of(text, **options):
    with pytest.raises(kl.IllegalWalk) as caught:
        read_walk(text, **options)
    return caught.value


def check_grids(layout, count):
    show = (GRIDS | TABLES)[layout]
    for rng, walk in some_walks(layout, count):
        blank = rng.choice(
            ["0", "-1", ".", "-", "--", "__", "−", "None"] + [""] * 4 * (layout in TABLES)
        )
        first = 1 if blank == "0" else rng.choice([0, 1])
        # A lone 0 may be the start, and empty edges may be margins, unless the reader is told.
        options = {"0": {"first": 1}, "": {"board": walk.board}}.get(blank, {})
        text = show(cells(walk.grid(), first, blank))
        assert read_walk(text, **options) == walk, text

        step = rng.randrange(2, len(walk) - 1)
        for wrong, fault in (
            (len(walk) + 1, "missing number"),
            (step + 1, "missing number"),
            (step - 1, "repeated number"),
        ):
            grid = walk.grid()
            grid[grid == step] = wrong
            text = show(cells(grid, first, blank))
            error = fault_of(text, **options)
            legal = step - 1 - (fault == "repeated number")
            assert (error.fault, error.squares) == (fault, walk.squares[:legal]), text


def check_lists(kind, layout, count):
    for rng, walk in some_walks(layout, count):
        first = rng.choice([0, 1])

        def show(squares, first=first, board=walk.board):
            if kind == "names":
                return NAME_LISTS[layout]([board.name(square) for square in squares])
            return PAIR_LISTS[layout]([(row + first, col + first) for row, col in squares])

        options = {} if walk.is_tour else {"board": walk.board, "first": first}
        assert read_walk(show(walk), **options) == walk, show(walk)

        # Two jumps never add up to one, so leaving out a square always breaks the walk.
        step = rng.randrange(1, len(walk) - 1)
        text = show(walk.squares[:step] + walk.squares[step + 1 :])
        error = fault_of(text, board=walk.board, first=first)
        assert (error.fault, error.squares) == ("illegal jump", walk.squares[:step]), text
        assert error.culprits == (walk.squares[step + 1],)


COUNTS = [12, pytest.param(400, marks=pytest.mark.exhaustive)]
LISTS = [("names", name) for name in NAME_LISTS] + [("pairs", name) for name in PAIR_LISTS]


@pytest.mark.parametrize("count", COUNTS)
@pytest.mark.parametrize("layout", GRIDS | TABLES)
def test_grids_read_back_and_damage_is_found(layout, count):
    check_grids(layout, count)


@pytest.mark.parametrize("count", COUNTS)
@pytest.mark.parametrize(("kind", "layout"), LISTS)
def test_lists_read_back_and_damage_is_found(kind, layout, count):
    check_lists(kind, layout, count)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_files_as_windows_saves_them(tmp_path, encoding, line_end):
    data = f"¡Listo! Solución:\n{TOUR}\n".replace("\n", line_end).encode(encoding)
    (tmp_path / "tour.txt").write_bytes(data)
    assert read_walk(tmp_path / "tour.txt") == read_walk(data) == TOUR


def test_numpy_floats_and_wrapped_rows():
    wide = kl.walk((5, 30), rule=kl.rules.warnsdorff)
    assert read_walk(str(wide.grid().astype(float))) == read_walk(repr(wide.grid())) == wide
    assert read_walk("\n".join(" ".join(f"{n:.18e}" for n in row) for row in TOUR.grid())) == TOUR


def test_a_single_zero_is_the_start_only_a_jump_from_one():
    text = joined(cells(TOUR.grid(), first=0), " ")
    assert read_walk(text) == TOUR
    assert "count from 1" in repr(read_walk(text))
    assert read_walk(text, first=1).squares == TOUR.squares[1:]
    assert not is_jump(TOUR.squares[0], TOUR.squares[-1])
    assert read_walk(str(TOUR).replace("64", "0")).squares == TOUR.squares[:-1]


def test_squares_in_the_messages_round_a_grid():
    assert read_walk(f"Start at a8: {TOUR}\nIts first move was to b6.") == TOUR
    both = read_walk(f"{list(TOUR)}\n\n{TOUR}")
    assert both == TOUR
    assert both.assumed[-1] == "The layout is grid."


@pytest.mark.parametrize("between", ["\n\n", "\nNext turn:\n", "\n\n----------\n\n"])
@pytest.mark.parametrize("layout", ["spaces", "pandas", "boxed", "chess labels", "nested", "csv"])
def test_the_walk_is_found_among_other_grids(layout, between):
    def read(*grids):
        return read_walk(between.join((GRIDS | TABLES)[layout](cells(grid)) for grid in grids))

    stages = [TOUR.grid() * (TOUR.grid() <= step) for step in range(65)]
    ways_in = np.reshape([len(TOUR.board.neighbours(s)) for s in TOUR.board.squares], (8, 8))
    assert read(*stages) == read(stages[1], stages[64]) == read(stages[0], stages[64]) == TOUR
    assert read(ways_in, stages[64], stages[64], ways_in) == TOUR
    assert read(ways_in, stages[20]).squares == TOUR.squares[:20]
    assert read(*stages).assumed[-1].startswith("Grids skipped")
    with pytest.raises(UnreadableWalk, match="There are 2 boards"):
        read(stages[1], stages[30], stages[1][::-1], stages[64][::-1])


def test_a_blank_line_parts_two_boards_of_bracketed_rows():
    start, end = (joined(cells(TOUR.grid() * (TOUR.grid() <= n)), ", ", "[", "]") for n in (1, 64))
    assert read_walk(f"{start}\n\n{end}") == TOUR


def test_an_empty_labelled_board_before_the_walk():
    walk = kl.Walk(5, [(1, 0), (0, 2), (1, 4)])
    empty, full = (TABLES["pandas csv"](cells(walk.grid() * n, blank="")) for n in (0, 1))
    assert read_walk(f"{empty}\nThe walk:\n{full}", board=5) == walk


@pytest.mark.parametrize(
    ("layout", "size"),
    [("spaces", (4, 3)), *product(["row titles", "starred sides", "nested"], [(3, 4), 5])],
)
def test_a_letter_is_named_in_whichever_cell_it_is(layout, size):
    tour = kl.find_tour(size)
    for row, col in tour:
        rows = cells(tour.grid())
        rows[row][col] = "K"
        with pytest.raises(UnreadableWalk, match="holds 'K'"):
            read_walk(GRIDS[layout](rows))


def test_a_letter_alone_in_an_outer_row_is_not_taken_for_a_message():
    rows = cells(kl.Walk(5, [(1, 0), (2, 2), (3, 4)]).grid())
    assert read_walk(joined(rows, " ") + "\nPress a . . .").board == kl.Board(5)
    rows[4][2] = "K"
    for grid in rows, rows[::-1]:
        with pytest.raises(UnreadableWalk, match="holds 'K'"):
            read_walk(joined(grid, " "))


@pytest.mark.parametrize("tag", ["[1] ", "(8) ", "knight.js:42 "])
def test_a_tag_on_every_row_is_no_column(tag):
    assert read_walk(joined(cells(TOUR.grid()), " ", tag)) == TOUR


def test_empty_brackets_above_a_grid_are_no_rows():
    assert read_walk(("[ ]" * 8 + "\n") * 8 + str(TOUR)) == TOUR


def test_zeros_for_unvisited_squares_need_no_option():
    walk = kl.Walk(8, TOUR.squares[:20])
    assert read_walk(joined(cells(walk.grid(), blank="0"), " ")) == walk


def test_many_bad_jumps_cast_doubt_on_the_reading_and_a_slip_does_not():
    assert "63 jumps look wrong" in str(fault_of(joined(cells(TOUR.grid()), " - ")))
    swapped = [*TOUR[:9], TOUR[30], *TOUR[10:30], TOUR[9], *TOUR[31:]]
    assert "misread" not in str(fault_of(str(swapped)))


def test_a_list_from_move_1_says_that_its_start_may_be_missing():
    moves = "\n".join(f"Move {i}: {square}" for i, square in enumerate(TOUR[1:], 1))
    assert "Move 1 is taken for the start" in repr(read_walk(moves))
    assert "Move 1" not in repr(read_walk(f"Start: (0, 0)\n{moves}"))


def test_a_table_of_jumps_beside_the_board_is_skipped():
    jumps = "2 1 -1 -2 -2 -1 1 2\n1 2 2 1 -1 -2 -2 -1"
    assert read_walk(f"Jumps:\n{jumps}\nBoard:\n{TOUR}") == TOUR


def test_a_summary_table_is_not_a_board():
    summary = "\n".join(f"Try {i}: {i + 3} {i + 20} {i + 40}" for i in range(8))
    assert read_walk(f"{summary}\nThe best:\n{GRIDS['row titles'](cells(TOUR.grid()))}") == TOUR


def test_a_blank_line_across_one_board_does_not_make_two():
    rows = str(TOUR).split("\n")
    assert read_walk("\n".join([*rows[:4], "", *rows[4:]])) == TOUR


@pytest.mark.parametrize("row", ["{0} | {1}", "| {0} | {1} | {0} -> {1} |", "{0} to {1} by {2}"])
@pytest.mark.parametrize("last", ["", "\n| {0} | None | None |"])
def test_a_table_of_moves(row, last):
    def table(squares):
        moves = [row.format(a, b, (b[0] - a[0], b[1] - a[1])) for a, b in pairwise(squares)]
        return "\n".join(moves) + last.format(squares[-1])

    assert read_walk(table(TOUR.squares)) == TOUR
    assert fault_of(table(TOUR.squares[:9] + TOUR.squares[10:])).squares == TOUR.squares[:9]


@pytest.mark.parametrize("title", ["Board 6x6", "Solving 6×6 ...", "2026-03-12 10:15:02"])
def test_a_size_or_a_time_in_a_title_is_no_square(title):
    tour = kl.find_tour(6, (4, 5))  # a jump from (6, 6)
    names = [tour.board.name(square) for square in tour]
    for text in str(tour), " ".join(names), PAIR_LISTS["lines"](tour):
        assert read_walk(f"{title}\n{text}") == tour


@pytest.mark.parametrize("layout", ["lines", "words"])
def test_a_start_and_an_end_a_jump_apart_are_not_the_walk(layout):
    assert (
        read_walk(f"Start: {CLOSED[0]}\n{PAIR_LISTS[layout](CLOSED)}\nEnd: {CLOSED[-1]}") == CLOSED
    )


def test_a_worded_step_number_after_each_pair():
    lines = (f"row {row}, col {col}, step {i}" for i, (row, col) in enumerate(TOUR, 1))
    assert read_walk("\n".join(lines)) == TOUR


def test_an_unvisited_last_row_is_part_of_the_board():
    for mark in "0", ".", "-":
        assert read_walk(f"{SMALL}\n{f'{mark} ' * 4}").board == kl.Board(4)


def test_a_spreadsheets_margins():
    assert (
        read_walk(f"My tour,,,,,\n,,,,,\n{joined(cells(TOUR.grid()), ',', ',', ',')}\n,,,") == TOUR
    )
    assert read_walk("1,,\n,,2", board=8) == kl.Walk(8, [(0, 0), (1, 2)])


def test_the_start_may_be_repeated_only_to_close_a_tour():
    assert read_walk(str([*CLOSED, CLOSED.squares[0]])) == CLOSED
    assert fault_of(str([*TOUR, TOUR.squares[0]])).fault == "illegal jump"
    assert fault_of("a1 b3 d4 c2 a1").fault == "repeated square"


@pytest.mark.parametrize("summary", [" Moves: 64", "Moves: 64", "\tMoves: 64 of 64"])
@pytest.mark.parametrize("between", [" ", ", ", "\t"])
@pytest.mark.parametrize("walk", [TOUR, kl.Walk(kl.Board(5), [(0, 0), (2, 1), (4, 2)])])
def test_a_summary_on_the_last_row_does_not_hide_that_row(walk, between, summary):
    grid = joined(cells(walk.grid()), between)
    for text in f"{grid}\n{summary}", f"{grid} Result: done", f"25 12 2026 Board: {grid}":
        assert read_walk(text) == walk
    with pytest.raises(UnreadableWalk, match="which is not a step number"):
        read_walk(grid + summary)


def test_too_much_is_refused():
    for text in (
        b" " * (MAX_BYTES + 1),
        ("1 " * 1003 + "\n") * 2,
        ". . 1\n" + ". . .\n" * 1000,
        "a1 b3 c1001",
    ):
        with pytest.raises(UnreadableWalk, match="too big"):
            read_walk(text)


def test_labels_do_not_count_towards_the_limit():
    rows = [["0"] * 1000 for _ in range(9)]
    rows[0][0], rows[1][2] = "1", "2"
    assert read_walk(chess_labels(rows)).board == kl.Board(9, 1000)
    with pytest.raises(UnreadableWalk, match="too big"):
        read_walk(joined(rows, " ", right=" 0"))


def test_a_grid_must_match_the_board_given():
    with pytest.raises(UnreadableWalk, match="3×4, but the board should be 8×8"):
        read_walk(SMALL, board=8)


def test_wrong_arguments():
    with pytest.raises(ValueError, match="first can be at most 1"):
        read_walk(SMALL, first=2)
    with pytest.raises(TypeError, match="Give the text"):
        read_walk([[1, 0], [0, 0]])


def test_checking_a_walk_does_not_load_pandas():
    code = "import sys, knightlib.classroom.printouts.verdicts; sys.exit('pandas' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
