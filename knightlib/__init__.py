"""The package behind a notebook course on the knight's tour.

>>> import knightlib as kl
>>> kl.walk(8, "a8", rule=kl.rules.warnsdorff).is_tour
True
"""

from importlib import import_module
from typing import Any

from knightlib import rules
from knightlib.board import Board
from knightlib.dice import dice_walk
from knightlib.walks import IllegalWalk, Walk, walk

# Each of these loads when first used, which keeps `import knightlib` quick.
_HOMES = {
    "Estimate": "experiments.estimates",
    "binomial_interval": "experiments.estimates",
    "Tally": "experiments.tally",
    "squares_reached": "experiments.sampling",
    "walk_until": "experiments.sampling",
    "every_walk": "experiments.obstacles",
    "why_no_tour": "experiments.obstacles",
    "abort_chance": "experiments.aborts",
    "miss_chance": "experiments.aborts",
    "patience_for": "experiments.aborts",
    "leaderboard": "experiments.sweeps",
    "start_map": "experiments.sweeps",
    "success_rates": "experiments.sweeps",
    "repair_by_symmetry": "experiments.symmetry",
    "start_classes": "experiments.symmetry",
    "symmetries": "experiments.symmetry",
    "NoTour": "experiments.obstacles",
    "find_tour": "experiments.search.finding",
    "count_tours": "experiments.counting.exact",
    "exact_distribution": "experiments.counting.exact",
    "completion_chance": "experiments.counting.estimating",
    "estimate_tours": "experiments.counting.estimating",
    "UnreadableWalk": "reading.printouts",
    "read_walk": "reading.printouts",
    "check_folder": "reading.verdicts",
    "read_tally": "reading.tally_files",
    "save_tally": "reading.tally_files",
    "compare_tally": "reading.pooling",
    "pool": "reading.pooling",
    "projector": "plots.figures",
    "flipbook": "widgets.replays",
    "replay": "widgets.replays",
    "play": "widgets.by_hand",
    "histogram_explorer": "widgets.explorers",
    "patience_explorer": "widgets.explorers",
    "start_explorer": "widgets.start_maps",
    "side_by_side": "widgets.mirrors",
    "paste_board": "widgets.pasting",
    "check": "exercises.checking",
    "report": "exercises.checking",
    "homework": "exercises.assignments",
    "data_path": "course",
}

__all__ = ["Board", "IllegalWalk", "Walk", "dice_walk", "plots", "rules", "walk"]
__all__ += _HOMES


def __getattr__(name: str) -> Any:
    if name == "plots":
        return import_module("knightlib.plots")
    if name not in _HOMES:
        raise AttributeError(f"module 'knightlib' has no attribute {name!r}")
    return getattr(import_module(f"knightlib.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return sorted(__all__)
