"""What a beginner is told when their function fails. Each answer is typed into a real file."""

import runpy

import pytest

import knightlib as kl
from knightlib.course.checks import checking
from knightlib.course.checks.ledger import Ledger

RULE = "def answer(position):\n"
MOVES = "def answer(board, path):\n"
CHANCE = "def answer(k, area, patience):\n"
JUMP = "def answer(a, b):\n"
MISTAKES = [
    ("all-miss", CHANCE + " return (1 - k / area) ^ patience", "a power is written **"),
    ("legal-move", JUMP + " return (a[0]-b[0])^2 + (a[1]-b[1])^2 == 5", "a power is written **"),
    ("all-miss", CHANCE + " return math.pow(1 - k / area, patience)", "cell: import math"),
    ("standard-error", "def answer(values):\n return sqrt(2)", "from math import sqrt"),
    ("gave-up", MOVES + " return board.neighbours[path[-1]]", "put round brackets"),
    ("gave-up", MOVES + " return board.neighbours", "put round brackets"),
    ("quota-loop", "def answer(quota, length):\n return length < quota", "put round brackets"),
    ("legal-move", "def ok(): return 0\n" + JUMP + " if ok: return True", "named but never run"),
    ("tie-break", RULE + " return position.moves()[0]", "takes no round brackets"),
    ("gave-up", MOVES + " return board.neighbors(path[-1])", "Did you mean neighbours?"),
    ("gave-up", MOVES + " return neighbors(path[-1])", "board.neighbours(square)"),
    ("gave-up", MOVES + " return paht", "Did you mean path?"),
    ("legal-move", JUMP + " return true", "Did you mean True?"),
    ("legal-move", JUMP + " return is_far(a)", "run that cell first"),
    ("quarter-turn", "def answer(square, n):\n square[0] = 1", "cannot be changed"),
    ("gave-up", MOVES + " board.neighbours(path[-1]).remove(0)", "cannot be changed"),
    ("tie-break", RULE + " position.path.append(0)", "look at the position but not change"),
    ("tie-break", RULE + " position.visited.add(0)", "look at the position but not change"),
    ("knight-moves", "answer = [(0, 5), (2, 5), (3, 6)]", "may be swapped"),
    ("tie-break", RULE + " return position.moves[0][::-1]", "may be swapped"),
    ("quarter-turn", "def answer(s, n):\n return n - 1 - s[0], s[1]", "are swapped"),
    ("tie-break", RULE + " def f(m): m[0]\n return min(position.moves, key=f)", "f has no return"),
    ("legal-move", JUMP + " return a[2]", "a square has only [0] and [1]"),
    ("tour-checker", "def answer(path, n):\n return path[len(path)]", "past the end"),
    ("cut-off", "def answer(graph, path):\n return graph[path]", "where one item"),
    ("cut-off", "def answer(graph, path):\n return graph[0]", "has nothing under 0"),
    ("cut-off", "def answer(graph, path):\n return path", "the graph of the 3×3 board"),
    ("backtracking", "def answer(graph, s, moves):\n return moves(graph, s)", "the whole path"),
    ("backtracking", "def answer(graph, s, moves):\n return [[s], [s]]", "2×3 board from (0, 0)"),
    ("repair", "start = 0, 2\ndef answer():\n return [start]", "start from another cell"),
    ("mean-and-share", "def answer(lengths, quota):\n return lengths >= quota", "np.array"),
    (
        "walk-chance",
        "import numpy as np\n" + MOVES + " stages = range(1, len(path))\n"
        " return 1 / np.prod([len(kl.Walk(board, path[:i]).open_moves) for i in stages])",
        "it overflowed",
    ),
    ("legal-move", JUMP + " print(True)", "To hand it back, use return"),
    ("legal-move", JUMP + " return input()", "nobody is there to type"),
    ("legal-move", JUMP + " raise SystemExit", "To leave a function, use return"),
    ("legal-move", JUMP + " while True:\n  a = b", "In answer, at: "),
]


@pytest.fixture
def check(tmp_path, monkeypatch, few_steps):
    monkeypatch.setattr(checking, "_ledger", Ledger())

    def checked(exercise, source):
        (tmp_path / "cell.py").write_text(f"import knightlib as kl\n{source}\n")
        return kl.check(exercise, runpy.run_path(tmp_path / "cell.py")["answer"])

    return checked


@pytest.mark.parametrize(("exercise", "source", "sentence"), MISTAKES)
def test_a_common_mistake_gets_a_plain_sentence(exercise, source, sentence, check):
    result = check(exercise, source)
    assert result.status == "wrong"
    assert sentence in result.message
    assert "_Path" not in result.message
    assert "dict_keys" not in result.message


def test_the_failing_calls_prints_are_shown_as_text_and_cut_short(check):
    result = check("legal-move", JUMP + " print('<b>', a, b)\n return False")
    assert result.printed == "<b> (0, 0) (1, 2)"
    assert "&lt;b&gt; (0, 0)" in result._repr_mimebundle_()[0]["text/html"]
    flood = check("legal-move", JUMP + " while True: print('x' * 500)").printed
    assert (len(flood.splitlines()), len(flood) < 1000) == (9, True)


def test_the_innermost_line_of_the_students_is_blamed(check):
    inner = " def score(move):\n  return move[2]\n return min(position.moves, key=score)"
    assert "In score, at: return move[2]" in check("tie-break", RULE + inner).message
    in_ours = check("gave-up", MOVES + " return board.neighbours(path)").message
    assert "In answer, at: return board.neighbours(path)" in in_ours


@pytest.mark.parametrize(
    ("exercise", "body"),
    [
        ("tour-checker", "(path, n):\n return all(earlier(a, b) for a, b in zip(path, path[1:]))"),
        ("random-walk", "(board, start):\n return [start] + list(earlier(board, [start]))"),
        ("symmetric-squares", "(square, n):\n return [earlier(square, n)]"),
    ],
)
def test_an_unwritten_earlier_function_is_named(exercise, body, check):
    result = check(exercise, f"def earlier(a, b):\n ...\ndef answer{body}")
    assert result.status == "not attempted"
    assert result.message.startswith("This needs earlier, which is not written yet")


def test_an_earlier_function_that_failed_its_check_is_named(check):
    source = "def hop(a, b):\n return False\nkl.check('legal-move', hop)\n"
    result = check("tour-checker", source + "def answer(path, n):\n return hop(0, 0)")
    assert result.message.startswith("This uses hop, which failed its own check")


def test_a_gap_left_in_a_function_is_no_attempt_but_a_leftover_mark_is_harmless(check):
    gap = "def answer(k, area, patience):\n if k:\n  ...  # your code here\n"
    assert check("all-miss", gap + " return 0").status == "not attempted"
    assert check("all-miss", gap + "  return (1 - k / area) ** patience").status == "right"
