"""Pack what is installed here into wheels for a browser, so that nothing is fetched by name."""

import subprocess
import sys
from hashlib import sha256
from importlib.metadata import distribution
from pathlib import Path
from tempfile import TemporaryDirectory

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from knightlib import __version__
from knightlib.course.contents import course_folder
from knightlib.files.text import files_in
from knightlib.files.writing import write_tree

# Pyodide loads these with the kernel. It would not see the imports that knightlib makes later.
FROM_PYODIDE = (
    *("ipython", "jedi", "lazy-loader", "matplotlib", "micropip"),
    *("numpy", "pandas", "pillow", "tqdm", "traitlets", "typing-extensions", "wcwidth"),
)
ONLY_FRONT_ENDS = ("jupyterlab-widgets", "widgetsnbextension")
IN_A_BROWSER = {"extra": "", "sys_platform": "emscripten"}
STARTUP = "_startup.py"
START = b"from knightlib.classroom.site.startup import start as _start\n\n_start()\n"
SOURCE = (".py", ".pyi", ".js", ".css")  # psygnal's compiled files only speed up its Python ones


def browser_wheels() -> dict[str, bytes]:
    """The wheels by file name. knightlib's has the data, and no notebook."""
    package = files_in(Path(__file__).parents[2])
    own = {name: path for name, path in package.items() if path.suffix in SOURCE}
    own |= {name: path for name, path in package.items() if path.name == "messages.mo"}
    for name, path in files_in(course_folder() / "data").items():
        if path.suffix in (".csv", ".txt"):
            own[f"_course/data/{name}"] = path
    contents = _read(own) | {STARTUP: START}
    contents = {f"knightlib/{name}": content for name, content in contents.items()}
    wheels = [_wheel("knightlib", __version__, contents)]
    for name in needed_by("anywidget", "ftfy"):
        installed = distribution(name)
        files = {file: Path(file.locate()) for file in installed.files or []}
        inside = {str(file): path for file, path in files.items() if ".." not in file.parts}
        source = {inner: path for inner, path in inside.items() if path.suffix in SOURCE}
        licences = {f"{name}/{file.name}": files[file] for file in files if "LICENSE" in file.name}
        wheels.append(_wheel(name, installed.version, _read(source | licences)))
    return dict(wheels)


def needed_by(*packages: str) -> list[str]:
    """The packages and all that they need, less what Pyodide has. These are packed from here."""
    names = list(packages)
    for name in names:  # the list grows as it is read
        for need in map(Requirement, distribution(name).requires or []):
            is_needed = not need.marker or need.marker.evaluate(IN_A_BROWSER)
            other = canonicalize_name(need.name)
            if is_needed and other not in (*names, *FROM_PYODIDE, *ONLY_FRONT_ENDS):
                names.append(other)
    return [name.replace("-", "_") for name in names]


def _read(files: dict[str, Path]) -> dict[str, bytes]:
    return {name: path.read_bytes() for name, path in files.items()}


def _wheel(name: str, version: str, files: dict[str, bytes]) -> tuple[str, bytes]:
    about = f"{name}-{version}.dist-info"
    contents = files | {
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
