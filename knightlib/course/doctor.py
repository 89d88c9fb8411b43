"""Check that this computer can run the course, and say what to do about each fault."""

import json
import os
import platform
import subprocess
import sys
from collections.abc import Iterator
from importlib.metadata import PackageNotFoundError, requires, version
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from packaging.requirements import Requirement

from knightlib import __version__
from knightlib.course.front_ends import FRONT_ENDS, own_front_end

TRIAL = (
    "import ipykernel, knightlib as kl, sys; kl.replay(5); kl.walk(5)._repr_mimebundle_(); "
    "print(kl.__version__, ascii(sys.prefix))"
)
LIBRARIES = "knightlib", "numpy", "pandas", "matplotlib", "ipywidgets"  # those that lessons import
SECONDS = 300  # matplotlib lists the computer's fonts the first time


class Finding(NamedTuple):
    text: str
    remedy: str = ""  # there is one only for a fault


def findings() -> Iterator[Finding]:
    os.environ["JUPYTER_PREFER_ENV_PATH"] = "1"  # as the launcher does
    yield Finding(f"knightlib {__version__}, in {Path(__file__).parents[1]}")
    yield Finding(f"Python {platform.python_version()} on {platform.system()}: {sys.executable}")
    for check in _packages, _kernel, _own_files, _front_ends:
        try:
            yield from check()
        except (ImportError, OSError, ValueError, LookupError) as error:
            yield Finding(f"A check could not be made: {error}", "Install knightlib again.")


def _packages() -> Iterator[Finding]:
    for need in map(Requirement, requires("knightlib") or []):
        if need.marker and not need.marker.evaluate({"extra": ""}):
            continue
        remedy = f'Run: python -m pip install "{need.name}{need.specifier}"'
        try:
            installed = version(need.name)
        except PackageNotFoundError:
            yield Finding(f"{need.name} is not installed.", remedy)
            continue
        fits = need.specifier.contains(installed, prereleases=True)
        yield Finding(f"{need.name} {installed}", "" if fits else remedy)


def _kernel() -> Iterator[Finding]:
    from jupyter_client.kernelspec import KernelSpecManager

    kernel = KernelSpecManager().get_kernel_spec("python3")
    python = kernel.argv[0]
    if python in ("python", "python3"):  # Jupyter then uses its own
        python = sys.executable
    install = "Run: python -m ipykernel install --sys-prefix"
    try:
        with TemporaryDirectory() as empty:  # or a student's random.py would hide Python's own
            trial = subprocess.run(
                [python, "-c", TRIAL],
                cwd=empty,
                capture_output=True,
                text=True,
                errors="replace",
                timeout=SECONDS,
            )
    except (OSError, subprocess.TimeoutExpired):
        yield Finding(f"The kernel in {kernel.resource_dir} cannot start {python}.", install)
        return
    if trial.returncode:
        last_line = trial.stderr.strip().rpartition("\n")[2]
        remedy = "Install knightlib again." if python == sys.executable else install
        yield Finding(f"The kernel, {python}, cannot run the course: {last_line}", remedy)
    elif not trial.stdout.strip().endswith(f"{__version__} {sys.prefix!a}"):
        yield Finding(f"The kernel is another Python, {python}.", install)
    else:
        yield Finding("The kernel is this Python. It made a widget and drew a board.")


def _own_files() -> Iterator[Finding]:
    """A kernel takes a file beside its notebook before a library, but after Python's own."""
    folders = {notebook.parent for notebook in [*Path().glob("*.ipynb"), *Path().glob("*/*.ipynb")]}
    for folder in sorted(folders):
        for library in LIBRARIES:
            if (file := folder / f"{library}.py").exists():
                text = f"The notebooks beside {file} will load it in place of {library}."
                yield Finding(text, "Give that file another name.")


def _front_ends() -> Iterator[Finding]:
    from jupyter_core.paths import jupyter_path

    for extension, package in FRONT_ENDS.items():
        try:
            own = own_front_end(extension, package)
        except ValueError as error:
            yield Finding(f"{package} has no front end.", str(error))
            continue
        folders = [Path(home, extension) for home in jupyter_path("labextensions")]
        used = next((folder for folder in folders if (folder / "package.json").exists()), None)
        if used is None:
            remedy = "Install knightlib in a virtual environment, as its README shows."
            yield Finding(f"Jupyter does not look in {own}.", remedy)
        elif _release(used) != _release(own):
            text = f"The front end of {package} is {_release(used)}, and not {_release(own)}."
            yield Finding(text, f"Delete the folder {used}.")
        else:
            yield Finding(f"The front end of {package} matches its Python.")


def _release(folder: Path) -> str:
    return str(json.loads((folder / "package.json").read_bytes())["version"])
