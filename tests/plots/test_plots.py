import nbformat
import numpy as np
import pytest
from matplotlib import pyplot
from PIL import Image, ImageSequence

import knightlib as kl
from knightlib.course.checks.figures.reading import charts_in
from knightlib.plots.lettering import shape_of
from tests.our_notebooks import named

PLOTS = {
    "walk": lambda b, **ax: kl.plots.walk(kl.walk(b, seed=1), **ax),
    "board": lambda b, **ax: kl.plots.board(b, knight=(0, 0), labels={(0, 0): "$x^$"}, **ax),
    "starts": lambda b, **ax: kl.plots.starts(b, reasons=True, **ax),
    "heat_map": lambda b, **ax: kl.plots.heat_map(kl.start_map(b), **ax),
    "histogram": lambda b, **ax: kl.plots.histogram(
        kl.squares_reached(b, patience=9), log=True, **ax
    ),
    "patience": lambda b, **ax: kl.plots.patience(b, walks=50, **ax),
    "success": lambda b, **ax: kl.plots.success(kl.success_rates([b], (0, 0)), **ax),
    "graph": lambda b, **ax: kl.plots.graph(b, untangle=True, **ax),
}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", PLOTS)
def test_plots_draw_on_the_axes_given_or_on_described_ones(name):
    _, ax = pyplot.subplots()
    assert PLOTS[name]((3, 7), ax=ax) is ax
    assert len(pyplot.get_fignums()) == 1
    ax.figure.canvas.draw()
    figure = PLOTS[name](1).figure
    assert len(figure.description) > 15
    assert figure.png().startswith(b"\x89PNG")


def times_written(ax, symbols):
    shapes = [shape for collection in ax.collections for shape in collection.get_paths()]
    return [shapes.count(shape_of(symbol)) for symbol in symbols]


def legend(ax):
    return [text.get_text() for text in ax.get_legend().get_texts()]


def test_the_histogram_draws_the_counts_and_marks_mean_best_and_tours():
    tally = kl.Tally.from_lengths([1, 3, 3, 12], (3, 4))
    ax = kl.plots.histogram(tally, compare=kl.Tally.from_lengths([2], (3, 4)), label="other")
    bars, outline = (patch.get_data().values for patch in ax.patches)
    assert bars[::2].tolist() == tally.counts.tolist()
    assert outline[1] == 4
    assert legend(ax) == [
        "From (0, 0): mean 4.8, best 12, full tours 1",
        "other: mean 2.0, best 2, full tours 0",
    ]
    assert [text.get_text() for text in ax.texts] == ["mean 4.8", "tours: 1"]


def test_the_patience_chart_draws_only_the_layers_asked_for():
    assert legend(kl.plots.patience(layers=["claim"])) == ["claim: 15 in 1,000"]
    (curve,) = kl.plots.patience(layers=["position"]).lines
    assert curve.get_ydata() == pytest.approx((63 / 64) ** np.array(curve.get_xdata()))
    with pytest.raises(ValueError, match="layers"):
        kl.plots.patience(layers=["truth"])


def test_a_stuck_walk_marks_each_unreached_square():
    walk = kl.walk(seed=1)
    assert times_written(kl.plots.walk(walk), "×♞") == [64 - len(walk), 1]


def test_reasons_tell_failed_from_impossible():
    def marks(**options):
        return times_written(kl.plots.starts(5, **options), "✓✗∅")

    assert (marks(), marks(reasons=True)) == ([12, 13, 0], [12, 1, 12])


def test_the_projector_setting_enlarges_charts_and_live_boards():
    def sizes():
        figures = kl.plots.board().figure, pyplot.figure()
        return np.array([*(each.bbox.width for each in figures), kl.replay().view.scene["scale"]])

    small, settings = sizes(), dict(pyplot.rcParams)
    kl.projector()
    kl.projector()
    large = sizes()
    kl.projector(False)
    assert large / small == pytest.approx(4 / 3)
    assert ((sizes() == small).all(), dict(pyplot.rcParams)) == (True, settings)


@pytest.mark.parametrize("board", [8, (3, 7)])
def test_the_board_keeps_its_place_and_size_in_every_frame_of_a_gif(board, tmp_path):
    def squares_box(frame):
        is_dark_square = (np.abs(np.array(frame.convert("RGB")) - [213, 200, 176]) < 4).all(axis=2)
        rows, cols = (np.flatnonzero(is_dark_square.sum(axis) > 10) for axis in (1, 0))
        return rows[0], rows[-1], cols[0], cols[-1]

    path = kl.plots.save(kl.Walk(board, [(0, 0), (1, 2), (2, 0)]), tmp_path / "a.gif")
    with Image.open(path) as gif:
        boxes = [squares_box(frame) for frame in ImageSequence.Iterator(gif)]
    assert (len(boxes) > 1, len(set(boxes))) == (True, 1)


def test_the_bar_of_a_map_with_one_value_shows_no_other():
    _, bar = kl.plots.heat_map(np.full((40, 40), 64)).figure.axes
    assert bar.get_yticks().tolist() == [64]


def test_the_projects_map_of_a_torus_is_readable():
    cells = [c.source for c in nbformat.read(named("projects"), 4).cells if c.cell_type == "code"]
    names = {"walk": lambda *_: range(64), "fewest_onward": None}
    exec(cells[0], names)
    exec(next(cell for cell in cells if "imshow" in cell), names)
    ax = pyplot.gcf().axes[0]
    assert ax.images[0].get_clim() == (0, 64)
    assert [text.get_text() for text in ax.texts] == ["64"] * 64


def test_saving(tmp_path):
    tour = kl.walk((3, 4), rule=kl.rules.warnsdorff)
    for name in "a.png", "a.svg", "slides/a.gif":
        kl.plots.save(tour, tmp_path / name)
    assert Image.open(tmp_path / "a.png").format == "PNG"
    assert "<svg" in (tmp_path / "a.svg").read_text(encoding="utf-8")
    assert Image.open(tmp_path / "slides/a.gif").n_frames == len(tour)
    before = (tmp_path / "a.png").read_bytes()
    with pytest.raises(FileExistsError, match="replace=True"):
        kl.plots.save(kl.walk(), tmp_path / "a.png")
    assert (tmp_path / "a.png").read_bytes() == before
    with pytest.raises(ValueError, match="must end in"):
        kl.plots.save(tour, tmp_path / "a.doc")


def test_dollar_signs_in_a_label_stay_text():
    tally, words = kl.squares_reached(3), "from $5^ to $6"
    ax = kl.plots.histogram(tally, compare=tally, label=words)
    ax.figure.canvas.draw()
    assert any(words in text.get_text() for text in ax.get_legend().get_texts())


def test_a_walk_can_be_drawn_without_its_open_moves(tmp_path):
    def labels(ax):
        return len(ax.collections[3].get_offsets())

    walk = kl.Walk(5, [(0, 0), (1, 2)])
    plain = kl.plots.walk(walk, marks=False)
    assert (labels(plain), plain.get_title()) == (2, "")  # the number 1, and the knight
    assert labels(kl.plots.walk(walk)) == 25
    assert kl.plots.save(walk, tmp_path / "exam.pdf", marks=False).read_bytes()[:4] == b"%PDF"


def test_any_list_of_squares_can_be_drawn():
    ax = kl.plots.path(4, [(0, 0), (3, 1), (0, 0)], holes=[(2, 2)])
    assert [(0, 0), (1, 3), (1, 3), (0, 0)] in charts_in(ax.figure)[0].curves
    with pytest.raises(ValueError, match="off the 4×4 board"):
        kl.plots.path(4, [(4, 0)])
