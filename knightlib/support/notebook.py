"""The notebook that the package runs in, if there is one, and the screen that shows it."""

import os
import sys
from pathlib import Path
from typing import Any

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


def running_notebook() -> Path:
    """The notebook's file. Where the editor does not name it, a folder's notebooks count as one."""
    return Path(os.environ.get("JPY_SESSION_NAME") or "notebook").absolute()


def games_folder(notebook: Path) -> Path:
    """Where a notebook's games are kept: among Jupyter's own hidden files."""
    return notebook.parent / ".ipynb_checkpoints" / f"{notebook.name}.games"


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


def set_scale(factor: float) -> None:
    global _scale
    _scale = factor


def scale() -> float:
    """How much larger than usual to draw boards and charts."""
    return _scale
