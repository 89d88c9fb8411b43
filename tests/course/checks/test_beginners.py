"""Each generated answer gets the verdict, and the reason, that its choices imply."""

import random
import re

import pytest

from tests.course.checks.beginners import IDS, answer_to

SEEDS = [0, 1, *(pytest.param(seed, marks=pytest.mark.exhaustive) for seed in range(2, 40))]


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("id", IDS)
def test_a_generated_answer(id, seed, run):
    cell, reply = answer_to(id, random.Random(f"{id} {seed}"))
    shown = run(f"random.seed({seed})\nRNG = np.random.default_rng({seed})\n{cell}")
    assert re.findall(rf"{id}: (\w+)", shown) == ["wrong" if reply else "right"], f"{cell}\n{shown}"
    assert reply in shown, cell
    assert "has no return" not in shown


def test_sliders_that_limit_each_other_and_a_figure_that_is_redrawn(run):
    cell = """
size, row, col = IntSlider(8, 4, 12), IntSlider(3, 0, 7), IntSlider(0, 0, 7)
figure, ax = plt.subplots()
plt.close(figure)
def show(n, r, c):
    row.max = col.max = n - 1
    ax.clear()
    walk = kl.walk(n, (row.value, col.value), rule=kl.rules.warnsdorff)
    ax.plot([square[1] for square in walk], [square[0] for square in walk])
    display(figure)
print(kl.check("own-sliders", interact(show, n=size, r=row, c=col)).status, size.value, row.value)
"""
    assert run(cell).endswith("right 8 3\n")


def test_a_function_that_was_overwritten_is_named_and_put_back(run):
    plot = "def plot(v):\n    plt.plot(np.cumsum(v) / np.arange(1, len(v) + 1))\n    {}\n"
    check = "    plt.ylabel('mean')\nkl.check('running-mean', plot)"
    assert "no = sign" in run(plot.format("plt.xlabel = 'count'") + check)
    assert "running-mean: right" in run(plot.format("plt.xlabel('count')") + check)
    assert "random.seed = ..." in run("random.seed = 1")
    assert run("random.seed(1)") == ""


def test_a_variable_that_hides_a_name_is_named(run):
    answer = "def mean_of(values):\n    return sum(values)\nkl.check('standard-error', mean_of)"
    shown = run(f"sum = 0\n{answer}") + run("sum([1])")
    run("del sum")
    assert (shown.count("del sum"), "round brackets" in shown) == (2, False)


@pytest.mark.parametrize(
    ("cell", "advice"),
    [
        ("walks = 10.000", "write 10000"),
        ("walks = 1.000.000", "write 1000000"),
        ("walks = 10 000", "Write 10000"),
        ("walks = 10\u00a0000", "Write 10000"),
        ("share = 5 / 100.000", "that number is 100"),
        ("mean = 36,05", "with a point"),
        ("walks = range(10,000)", "with no comma"),
        ("x = [0.500, 36.05, 1.5, 10_000, (1,0)]  # 10.000\ny = '10 000'", ""),
    ],
)
def test_a_number_as_it_is_written_on_paper_is_explained_from_homeworks_first_cell(
    cell, advice, run
):
    run(
        "get_ipython().events.callbacks['post_run_cell'][:] = [f for f in get_ipython().events"
        ".callbacks['post_run_cell'] if f.__name__ != '_advise']"
    )
    run("work = kl.homework('homework-3-parity-and-symmetry')")
    shown = run(cell)
    assert (advice in shown, bool(shown)) == (True, bool(advice))


MAP = """
kept = plt.imshow(kl.start_map(work.board, order=work.order))
plt.xlabel("column")
plt.ylabel("row")"""
CITY = """
xs = np.array([10, 50, 100, 400])
runs = [in_the_city(x, 300) for x in xs]
kept = plt.errorbar(xs, np.mean(runs, axis=1), list(map(error_of, runs)), label="measured")
plt.plot(xs, np.sqrt(np.pi * xs) / 2, label="theory")
pd.Series(xs).to_csv("city.csv")
"""
LABELS, SAVE = "plt.xlabel('steps'); plt.ylabel('distance')", "plt.savefig('city.png')"


@pytest.mark.parametrize("next_figure", ["", "plt.plot([1, 2])"])
def test_a_colour_bar_after_show_is_not_on_the_picture(next_figure, run):
    run("work = kl.homework('homework-3-parity-and-symmetry', 'A')")
    check = "work.check('length-map', kept)"
    assert "ends a figure" in run(f"{MAP}\nplt.show()\nplt.colorbar(kept)\n{next_figure}\n{check}")
    assert "length-map: right" in run(f"{MAP}\nplt.colorbar()\nplt.show()\n{next_figure}\n{check}")


@pytest.mark.parametrize(
    ("steps", "reply"),
    [
        ([LABELS, "plt.legend()", SAVE], "city-walk: right"),
        ([LABELS, "plt.legend()", "plt.savefig('city.png', dpi=200, transparent=True)"], ": right"),
        (["plt.legend()", SAVE, LABELS], "lacks a part"),
        ([LABELS, SAVE, "plt.legend()"], "lacks a part"),
        ([LABELS, "plt.legend()", "plt.show()", SAVE], "is blank"),
        ([LABELS, SAVE, "plt.show()", "kept[0].axes.legend()"], "ends a figure"),
    ],
)
def test_the_saved_picture_is_the_whole_figure(steps, reply, run):
    run(CITY + "\n".join(steps))
    for _ in range(2):  # checking must not change the figure
        assert reply in run("kl.check('city-walk', kept)")


@pytest.mark.parametrize("bins", ["range(2, 14)", "range(1, 30)", "range(30, 200)"])
def test_bins_that_leave_walks_out_are_not_taken_for_too_few_walks(bins, run):
    cell = f"""
work = kl.homework("homework-1-random-walks", "A", version=2)
lengths = kl.squares_reached(work.board, work.start, walks=10_000, seed=1).lengths
work.check("length-histogram", plt.hist(lengths, bins={bins}))"""
    assert "Check the board and the bins" in run(cell)
