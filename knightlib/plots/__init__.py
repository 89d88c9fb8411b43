"""Pictures and charts. Each takes `ax=` and returns the axes it drew on."""

from knightlib.plots.boards import board, heat_map, starts, walk
from knightlib.plots.charts import histogram, patience, success
from knightlib.plots.figures import axes
from knightlib.plots.graphs import graph
from knightlib.plots.saving import save

__all__ = [
    "axes",
    "board",
    "graph",
    "heat_map",
    "histogram",
    "patience",
    "save",
    "starts",
    "success",
    "walk",
]
