"""What is on a chart of the chance of giving up early, against patience."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from knightlib.board import Board, Square
from knightlib.experiments.aborts import abort_chances
from knightlib.experiments.fast_walks.batches import all_miss_chances
from knightlib.experiments.sampling import squares_reached
from knightlib.experiments.uncertainty import binomial_interval
from knightlib.plots.chart_layers import Chart, Layer
from knightlib.support.translation import tr, tr_plural

LAYERS = ("claim", "simulated", "position", "walk")
CLAIM = 15 / 1000  # the dice post's figure


def as_layers(layers: Iterable[str]) -> tuple[str, ...]:
    chosen = (layers,) if isinstance(layers, str) else tuple(layers)
    if not chosen or not set(chosen) <= set(LAYERS):
        raise ValueError(
            tr("layers must be some of {names}, but it is {layers!r}.", names=LAYERS, layers=layers)
        )
    return chosen


def ample_patience(board: Board) -> int:
    """A round patience that does for this board what 1,000 does for 8×8."""
    return max(1000, round(1000 * board.area // 64, -2))


def patience_layers(
    board: Board, start: Square, names: Sequence[str], walks: int, up_to: int, seed: int
) -> Iterator[list[Layer]]:
    """Yield the layers so far after each piece of the work. The last list has them all."""
    patiences, layers = _spread(up_to, 50), []
    if "claim" in names:
        layers.append(Layer("level", [0], [CLAIM], "grey", tr("claim: 15 in 1,000")))
    if "position" in names:
        chances = [float(all_miss_chances(board, patience)[1]) for patience in patiences]
        layers.append(Layer("dashes", patiences, chances, "orange", tr("one position, one move")))
    yield layers
    if "walk" in names:
        chances = _walk_curve(board, start, patiences, seed)
        layers.append(Layer("line", patiences, chances, "purple", tr("a whole walk")))
        yield layers
    aborts = {}
    for patience in _spread(up_to, 10)[1:] if "simulated" in names else ():
        aborts[patience] = _count_aborts(board, start, walks, patience, seed)
        yield layers + _simulated(aborts, walks)


def patience_chart(
    board: Board, layers: Sequence[Layer], names: Sequence[str], walks: int, up_to: int
) -> Chart:
    floor = 1e-7 if {"position", "walk"} & set(names) else min(0.1 / walks, 1e-3)
    shown = ", ".join(layer.label for layer in layers if layer.label)
    return Chart(
        tr("Giving up early on {board}", board=board),
        tr(
            "The chance of giving up early against patience, on a log axis: {legend}.", legend=shown
        ),
        layers,
        (0, up_to * 1.03),
        (floor, 2),
        tr("patience"),
        tr("chance"),
        log=True,
    )


def _spread(up_to: int, count: int) -> tuple[int, ...]:
    return tuple(sorted({max(1, up_to * i // count) for i in range(count + 1)}))


# These two are remembered, so that moving a widget's patience slider repeats none of their work.
@lru_cache(maxsize=400)
def _count_aborts(board: Board, start: Square, walks: int, patience: int, seed: int) -> int:
    tally = squares_reached(board, start, walks=walks, patience=patience, seed=seed + patience)
    return int(tally.gave_up_array.sum())


@lru_cache(maxsize=40)
def _walk_curve(board: Board, start: Square, patiences: tuple[int, ...], seed: int) -> list[float]:
    samples = 5000 if board.area <= 64 else 1000
    return [chance.value for chance in abort_chances(board, start, patiences, samples, seed)]


def _simulated(aborts: dict[int, int], walks: int) -> list[Layer]:
    """A dot with its 95% interval for each patience, or the interval's top if none gave up."""
    seen, unseen = [p for p in aborts if aborts[p]], [p for p in aborts if not aborts[p]]
    lows, highs = ([binomial_interval(aborts[p], walks)[end] for p in seen] for end in (0, 1))
    most = [binomial_interval(0, walks)[1]] * len(unseen)
    label = tr_plural("{count:,} walk each", "{count:,} walks each", walks)
    layers = [
        Layer("links", seen, lows, "blue", x2=seen, y2=highs),
        Layer("dots", seen, [aborts[p] / walks for p in seen], "blue", label),
        Layer("limits", unseen, most, "blue", tr("none seen: at most")),
    ]
    return [layer for layer in layers if layer.x]
