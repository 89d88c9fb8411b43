"""Print random walks and tallies in each layout, with noise. The truth comes back, or a refusal."""

import json
import random
import textwrap
from collections import Counter
from contextlib import suppress
from importlib import import_module

import numpy as np
import pytest

import knightlib as kl
from knightlib.classroom.printouts import tally_reader, walk_reader
from tests.classroom.printouts.test_reader import (
    GRIDS,
    NAME_LISTS,
    PAIR_LISTS,
    TABLES,
    cells,
    joined,
    some_walks,
)

ABOVE = ["Knight's tour", "Lab 3, group 12", "Board 8x8", "Seed: 7", "2026-03-12 10:15:02", "====="]
BELOW = ["Done.", "Time: 0.25 s", "Total moves tried: 1,250", "Process finished with exit code 0"]
COUNTS = [6, pytest.param(300, marks=pytest.mark.exhaustive)]


def with_noise(rng, text):
    above, below = (rng.sample(lines, rng.randrange(3)) for lines in (ABOVE, BELOW))
    return rng.choice(["\n", "\n\n", "\r\n"]).join([*above, text, *below])


def as_grid(show):
    def printed(rng, walk):
        blank = rng.choice(["0", "-1", ".", "--"])
        return show(cells(walk.grid(), 1 if blank == "0" else rng.choice([0, 1]), blank))

    return printed


def as_names(show):
    return lambda _, walk: show([walk.board.name(square) for square in walk])


def as_pairs(show):
    def printed(rng, walk):
        first = rng.choice([0, 1])
        return show([(row + first, col + first) for row, col in walk])

    return printed


OTHER_PAIRS = {
    "col,row": lambda pairs: "col,row\n" + "\n".join(f"{c},{r}" for r, c in pairs),
    "java": lambda pairs: str([f"Point[x={r},y={c}]" for r, c in pairs]),
    "objects": lambda pairs: json.dumps([{"col": c, "row": r} for r, c in pairs], indent=2),
}
WALKS = {f"grid, {name}": as_grid(show) for name, show in (GRIDS | TABLES).items()}
WALKS |= {f"names, {name}": as_names(show) for name, show in NAME_LISTS.items()}
WALKS |= {f"pairs, {name}": as_pairs(show) for name, show in (PAIR_LISTS | OTHER_PAIRS).items()}
WALKS["framed"] = lambda _, w: joined(np.pad(w.grid(), 2, constant_values=-1).astype(str), " ")
WALKS["nodes"] = lambda _, w: str([row * w.board.cols + col for row, col in w])
WALKS["list and board"] = lambda rng, w: "\nThe board:\n".join(
    rng.choice(list(WALKS.values())[part])(rng, w) for part in (slice(23, 46), slice(5))
)


def printed_walks(layout, count):
    for rng, walk in some_walks(layout, count):
        yield walk, with_noise(rng, WALKS[layout](rng, walk))


@pytest.mark.parametrize("count", COUNTS)
@pytest.mark.parametrize("layout", WALKS)
def test_a_walk_comes_back_or_is_refused(layout, count):
    read = 0
    for walk, text in printed_walks(layout, count):
        # An unfinished list does not show its board, nor a lone 0 whether it is the start.
        options = {} if walk.is_tour else {"board": walk.board}
        if len(walk) == walk.board.area - 1:
            continue
        with suppress(kl.UnreadableWalk):
            assert kl.read_walk(text, **options) == walk, text
            read += 1
    assert read > 0


def each(line, heading=None, first=1):
    def printed(rng, lengths):
        rows = [line.format(i, n, rng.randrange(9000)) for i, n in enumerate(lengths, first)]
        return "\n".join([heading, *rows] if heading else rows)

    return printed


def counted(line, heading=None):
    def printed(rng, lengths):
        pairs = list(Counter(lengths).items())
        rows = [line.format(*pair) for pair in rng.choice([pairs, sorted(pairs)])]
        return "\n".join([heading, *rows] if heading else rows)

    return printed


TALLIES = {
    "list": lambda _, lengths: str(lengths),
    "lines": each("{1}"),
    "numbered": each("Walk {0}: {1}"),
    "numbered from 11": each("Simulation {0}: {1}", first=11),
    "numbered in columns": each("{0} {1}", first=0),
    "sentences": each("Attempt {0} reached {1} squares"),
    "id": each("{0},{1}", "Id,Squares", first=11),
    "rolls": each("{1};{2}", "Squares;Rolls"),
    "rolls, with spaces": each("{1} {2}", "Squares Rolls"),
    "wide": each("{0}\t{2}\t{1}", "Run\tRolls\tLength"),
    "dict": lambda _, lengths: str(dict(Counter(lengths))),
    "counts": counted("{0}: {1}"),
    "bare counts": counted("{0},{1}"),
    "labelled counts": counted("Length {0}: {1}"),
    "headed counts": counted("{1},{0}", "Frequency,Squares"),
    "titled counts": counted("{0} {1}", "Walk lengths"),
}


def printed_tallies(layout, count):
    rng = random.Random(layout)
    for seed in range(count):
        lengths = kl.squares_reached(8, walks=rng.choice([3, 10, 200]), seed=seed).lengths.tolist()
        yield lengths, with_noise(rng, TALLIES[layout](rng, lengths))


@pytest.mark.parametrize("count", COUNTS)
@pytest.mark.parametrize("layout", TALLIES)
def test_a_tally_comes_back_or_is_refused(layout, count):
    read = 0
    for lengths, text in printed_tallies(layout, count):
        with suppress(ValueError):
            assert sorted(kl.read_tally(text).lengths) == sorted(lengths), text
            read += 1
    assert read > 0


READERS = [(walk_reader.CHOOSER, kl.read_walk), (tally_reader.CHOOSER, kl.read_tally)]


@pytest.mark.parametrize(
    ("package", "read", "name"),
    [(chooser.package, read, name) for chooser, read in READERS for name in chooser.names()],
)
def test_the_example_at_the_top_of_each_layout_is_read_by_it(package, read, name):
    about = import_module(f"{package.__name__}.{name}").__doc__
    example = textwrap.dedent(about.split("\n\n")[1])
    assert f"The layout is {name}." in read(example, layout=name).assumed
    assert repr(read(example)).split("\n")[0] == repr(read(example, layout=name)).split("\n")[0]


def test_an_unknown_layout_is_refused_with_the_known_ones():
    with pytest.raises(ValueError, match="no layout 'gird'"):
        kl.read_walk("a1 b3", layout="gird")


def test_a_result_names_the_lines_that_it_skipped():
    assert "skipped: 1, such as 'Seed: 7'" in repr(kl.read_walk("Seed: 7\na1 b3 c5"))
    assert "skipped: 1, such as 'Mean: 37'" in repr(kl.read_tally("30\n40\n41\nMean: 37"))


def test_a_start_of_zero_among_other_zeros_is_found_when_only_one_fits():
    walk = kl.Walk((3, 4), kl.find_tour((3, 4)).squares[:10])
    text = joined(np.maximum(walk.grid() - 1, 0).astype(str), " ")
    assert kl.read_walk(text, first=0) == walk
