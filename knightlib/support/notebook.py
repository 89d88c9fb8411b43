"""The notebook that the package runs in, if there is one, and the screen that shows it."""

import sys
from typing import Any

from knightlib.support.arguments import check_flags

_scale = 1.0


def shell() -> Any:
    """The IPython shell that runs a notebook's cells. In a script or a terminal it is None."""
    running = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    return running if getattr(running, "kernel", None) else None


def running_cell() -> str | None:
    """The id of the cell that is running, if the editor gives one.

    There is no public way to ask in mid-cell. Without it, cells with the same game share it.
    """
    try:
        return str(shell().parent_header["metadata"]["cellId"])
    except (AttributeError, LookupError, TypeError):
        return None


def tell(text: str) -> None:
    """Print in a notebook, where a cell that shows nothing seems to have done nothing."""
    if shell():
        print(text)


def debugging() -> bool:
    """Whether a debugger may pause the code: pdb is running, or the editor has a breakpoint."""
    if hasattr(getattr(sys.gettrace(), "__self__", None), "set_trace"):
        return True
    # ipykernel has no public way to ask. Without this one, a pause counts towards the time limit.
    try:
        return any(shell().kernel.debugger.breakpoint_list.values())
    except (AttributeError, TypeError):
        return False


def projector(on: bool = True) -> None:
    """Enlarge every board and chart drawn from now on. `projector(False)` goes back."""
    global _scale
    check_flags(on=on)
    _scale = 4 / 3 if on else 1.0  # any larger, and sliders no longer fit beside a board


def scale() -> float:
    return _scale
