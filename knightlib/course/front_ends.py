"""A widget package has a part for the browser, which must be of the same release as its Python."""

from importlib.metadata import distribution
from pathlib import Path

FRONT_ENDS = {  # the name of each JupyterLab extension, and the package that brings it
    "@jupyter-widgets/jupyterlab-manager": "jupyterlab_widgets",
    "anywidget": "anywidget",
}


def own_front_end(extension: str, package: str) -> Path:
    """The copy that came with the installed package. Jupyter may find another one first."""
    ending = f"share/jupyter/labextensions/{extension}/package.json"
    for file in distribution(package).files or []:
        if file.as_posix().endswith(ending) and Path(file.locate()).exists():
            return Path(file.locate()).resolve().parent
    raise ValueError(
        f"The part of {package} that runs in the browser is missing. "
        f"Run: python -m pip install --force-reinstall --no-deps {package}"
    )
