"""Step through the paths of a search: on the board alone, or beside its tree."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import islice, pairwise
from typing import TypeAlias

from knightlib.board import Board, BoardLike, Square, SquareLike
from knightlib.plots.chart_layers import Chart, Colour, Kind, Layer
from knightlib.scenes import Line, Scene
from knightlib.support.translation import tr, tr_plural
from knightlib.walks import Walk
from knightlib.widgets.controls import Stepper, live_board
from knightlib.widgets.panel import Panel, stage, two_columns
from knightlib.widgets.replays import Recording
from knightlib.widgets.views import BoardView, ChartView

Paths: TypeAlias = Iterable[Iterable[SquareLike]]
Path: TypeAlias = tuple[Square, ...]
MAX_FRAMES = 2000


def flipbook(board: BoardLike, paths: Paths) -> Recording:
    """Step through a list of paths, such as the states of a search. Each frame names its change."""
    board = live_board(board)
    frames = _frames(board, _checked(board, paths))
    status = tr_plural("The last of {count} frame.", "The last of {count} frames.", len(frames))
    return Recording(Scene(board, frames[-1].path, status), frames)


class SearchExplorer(Panel):
    def __init__(self, board: Board, paths: list[Path], unpruned: list[Path]) -> None:
        super().__init__()
        self.frames, self.tree = _frames(board, paths), _tree(paths, unpruned)
        self._first_frame = len(paths) if unpruned else 1  # what was saved shows only at the end
        self.view, self.chart = BoardView(240), ChartView()
        self.views = [self.view, self.chart]
        self.stepper = Stepper(*self.views, name=tr("Frame"))
        step, speed, play = self.stepper.children
        self.arrange(two_columns([step, play], [speed]), stage(*self.views), watch=[])

    def redraw(self) -> None:
        self.view.show(self.frames[-1], self.frames)
        self.chart.show(self.tree)
        self.stepper.reset(len(self.frames), at=self._first_frame)


def search_explorer(board: BoardLike, paths: Paths, *, unpruned: Paths = ()) -> SearchExplorer:
    """The paths of a search, beside their tree. Branches that only `unpruned` has are greyed."""
    board, unpruned = live_board(board), list(islice(unpruned, MAX_FRAMES + 1))
    whole = _checked(board, unpruned) if unpruned else []
    return SearchExplorer(board, _checked(board, paths), whole)


def _checked(board: Board, paths: Paths) -> list[Path]:
    given = [list(path) for path in islice(paths, MAX_FRAMES + 1)]
    if len(given) > MAX_FRAMES:
        raise ValueError(tr("A widget holds {most:,} paths. Pass paths[:{most}].", most=MAX_FRAMES))
    if not any(given):
        raise ValueError(tr("There are no paths to show: the list is empty."))
    return [Walk(board, path).squares if path else () for path in given]


def _frames(board: Board, paths: list[Path]) -> list[Scene]:
    frames = [_frame(board, before, after) for before, after in pairwise([(), *paths])]
    # Shading by step would recolour a whole reversed tail, and hide the two jumps that matter.
    has_repairs = any(frame.jumps for frame in frames)
    return [replace(frame, plain=has_repairs) for frame in frames]


def _frame(board: Board, before: Path, after: Path) -> Scene:
    if not after:
        return Scene(board, status=tr("Retreat past the start: there is nothing left to try."))
    pairs = enumerate(zip(before, after, strict=False))
    kept = next((place for place, (old, new) in pairs if old != new), None)
    if kept and after[kept:] == before[kept:][::-1]:
        pivot, goes, comes = before[kept - 1], before[kept], after[kept]
        status = tr(
            "Repair at the pivot {pivot}: the dashed jump to {old} goes, "
            "and the thick jump to {new} comes.",
            pivot=board.name(pivot),
            old=board.name(goes),
            new=board.name(comes),
        )
        jumps = [Line(pivot, goes, "false"), Line(pivot, comes, "new")]
        return Scene(board, after, status, outlined=[pivot], jumps=jumps)
    if kept is not None:
        change = tr("Rearranged")
    elif len(after) < len(before):
        change = tr("Retreat")
    else:
        # Translators: what a search has just done, as in "Start: 1 of 12 squares, going on."
        change = tr("Forward") if before else tr("Start")
    return Scene(board, after, f"{change}: {_how_far(Walk(board, after))}")


def _how_far(walk: Walk) -> str:
    sizes = {"length": len(walk), "area": walk.board.area}
    if walk.is_tour:
        return tr("{length} of {area} squares, a tour.", **sizes)
    if walk.open_moves:
        return tr("{length} of {area} squares, going on.", **sizes)
    return tr("{length} of {area} squares, a dead end.", **sizes)


def _tree(paths: list[Path], unpruned: list[Path]) -> Chart:
    """Each path hangs below the one that is a square shorter. The tips are evenly spaced."""
    since: dict[Path, int] = {}
    until: dict[Path, int] = {}
    for frame, path in enumerate(paths, start=1):
        for node in _stems(path):
            since.setdefault(node, frame)
            until[node] = frame + 1
    nodes = list(dict.fromkeys(node for path in unpruned + paths for node in _stems(path)))
    order = {node: place for place, node in enumerate(nodes)}
    parents = {node[:-1] for node in nodes}
    tips = sorted(set(nodes) - parents, key=lambda tip: [order[node] for node in _stems(tip)])
    below: dict[Path, list[int]] = {}
    for place, tip in enumerate(tips):
        for node in _stems(tip):
            below.setdefault(node, []).append(place)
    across = {node: sum(places) / len(places) for node, places in below.items()}

    def layer(kind: Kind, some: list[Path], colour: Colour, label: str = "") -> Layer:
        tops = [node[:-1] or node for node in some]
        x, x2 = ([across[node] for node in ends] for ends in (some, tops))
        y, y2 = ([len(node) for node in ends] for ends in (some, tops))
        return Layer(kind, x, y, colour, label, x2, y2)

    tried, pruned = list(since), [node for node in nodes if node not in since]
    times, ends = list(since.values()), list(until.values())
    cuts = [max(since.get(stem, 0) for stem in _stems(node)) for node in pruned]
    layers = [
        replace(layer("links", pruned, "pale", tr("pruned") if pruned else ""), since=cuts),
        replace(layer("dots", pruned, "pale"), since=cuts),
        replace(layer("links", tried, "blue", tr("tried")), since=times),
        replace(layer("trail", tried, "orange", tr("the path now")), since=times, until=ends),
        replace(layer("dots", tried, "blue"), since=times),
    ]
    so_far = [sum(time <= now for time in times) for now in range(len(paths) + 1)]
    notes = [tr("Tried so far: {tried}.", tried=count) for count in so_far]
    title = tr("Paths tried in all: {tried}.", tried=len(tried))
    if unpruned:
        title += " " + tr("Pruned: {pruned}.", pruned=len(pruned))
    description = tr_plural(
        "A search tree, with {count} path tried and {pruned} pruned.",
        "A search tree, with {count} paths tried and {pruned} pruned.",
        len(tried),
        pruned=len(pruned),
    )
    deepest = max(map(len, nodes))
    return Chart(
        title,
        description,
        layers,
        (-0.5, len(tips) - 0.5),
        (deepest + 0.5, 0.5),
        y_label=tr("step"),
        notes=notes,
    )


def _stems(path: Path) -> list[Path]:
    return [path[:length] for length in range(1, len(path) + 1)]
