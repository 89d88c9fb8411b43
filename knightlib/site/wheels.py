"""Pack what is installed here into wheels for a browser, so that nothing is fetched by name."""

import subprocess
import sys
from hashlib import sha256
from importlib.metadata import distribution
from pathlib import Path
from tempfile import TemporaryDirectory

from knightlib import __version__
from knightlib.course import course_folder
from knightlib.files.text import files_in
from knightlib.files.writing import write_tree

# Pyodide lacks these. The installed copies are the ones that match the installed front ends.
WIDGET_PACKAGES = ("anywidget", "comm", "ipywidgets", "psygnal")
SOURCE = (".py", ".pyi", ".js", ".css")  # psygnal's compiled files only speed up its Python ones


def browser_wheels() -> dict[str, bytes]:
    """The wheels by file name. knightlib's has the data, and no notebook."""
    package = files_in(Path(__file__).parents[1])
    own = {name: path for name, path in package.items() if path.suffix in SOURCE}
    for name, path in files_in(course_folder() / "data").items():
        if path.suffix in (".csv", ".txt"):
            own[f"_course/data/{name}"] = path
    wheels = [_wheel("knightlib", __version__, own)]
    for name in WIDGET_PACKAGES:
        installed = distribution(name)
        files = files_in(str(installed.locate_file(name))).items()
        source = {inner: path for inner, path in files if path.suffix in SOURCE}
        licences = {f.name: Path(f.locate()) for f in installed.files or [] if "LICENSE" in f.name}
        wheels.append(_wheel(name, installed.version, source | licences))
    return dict(wheels)


def _wheel(name: str, version: str, files: dict[str, Path]) -> tuple[str, bytes]:
    about = f"{name}-{version}.dist-info"
    contents = {f"{name}/{inner}": path.read_bytes() for inner, path in files.items()} | {
        f"{about}/METADATA": f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n".encode(),
        f"{about}/WHEEL": b"Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
    }
    # The build number follows the contents, so that no browser keeps an old wheel in its cache.
    digest = sha256(repr(sorted(contents.items())).encode()).hexdigest()
    build = str(int(digest[:8], 16))
    with TemporaryDirectory() as scratch:
        write_tree(Path(scratch, name), contents)
        command = [sys.executable, "-m", "wheel", "pack", name, "--build-number", build]
        subprocess.run(command, cwd=scratch, check=True, capture_output=True)
        (wheel,) = Path(scratch).glob("*.whl")
        return wheel.name, wheel.read_bytes()
