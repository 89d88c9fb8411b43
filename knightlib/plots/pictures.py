"""How a notebook shows one board. A Walk uses this, so it must know nothing of walks."""

from knightlib.plots.drawing import board_size, draw_scene
from knightlib.plots.figures import loose_figure
from knightlib.scenes import Scene


def picture(scene: Scene) -> dict[str, str]:
    """The scene in each form that a notebook can show."""
    figure = loose_figure(board_size(scene.board))
    draw_scene(figure.subplots(), scene)
    return figure.bundle()
