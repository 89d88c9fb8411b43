"""Build the course as a static JupyterLite site, which runs in a student's own browser."""

import json
import subprocess
import sys
from collections.abc import Mapping
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from knightlib.classroom.marking.intake.handouts import read_teachers_notebook
from knightlib.classroom.site.page import front_door, page_files, scripts_folder
from knightlib.classroom.site.startup import SITE_LANGUAGE
from knightlib.classroom.site.wheels import FROM_PYODIDE, STARTUP, browser_wheels
from knightlib.course.contents import notebooks as our_notebooks
from knightlib.course.editions.handout import MARKER
from knightlib.course.editions.languages import edition_in
from knightlib.course.editions.notebook_files import notebook_bytes
from knightlib.course.editions.outline import code_of
from knightlib.course.front_ends import FRONT_ENDS, own_front_end
from knightlib.course.launching import SETTINGS
from knightlib.files.text import files_in
from knightlib.files.writing import write_tree
from knightlib.support.translation import ENGLISH, current_language, speaking, tr

EXTRA = "jupyterlite-pyodide-kernel>=0.8.8,<0.9"
MADE_HERE = ".knightlib-site"  # lists the site's files, which are all that a new build replaces
KERNEL = "@jupyterlite/pyodide-kernel-extension"


def build_site(
    folder: Path,
    source: Path | None = None,
    pyodide: Path | None = None,
    language: str | None = None,
) -> list[str]:
    """Write the site into `folder`. Returns notes on the files of `source`."""
    if not find_spec("jupyterlite_pyodide_kernel") or not find_spec("wheel"):
        raise ValueError(
            'Building a site needs JupyterLite. Run pip install -e ".[site]" in the clone, '
            f'or pip install wheel "{EXTRA}" anywhere.'
        )
    if folder.exists() and any(folder.iterdir()) and not (folder / MADE_HERE).exists():
        raise ValueError(f"{folder} has files that this command did not make. Name a new folder.")
    notebooks, notes = _for_students(source, language) if source else (_ours(language), [])
    runtime = _local_pyodide(pyodide) if pyodide else {}
    wheels = {f"wheels/{name}": wheel for name, wheel in browser_wheels().items()}
    with TemporaryDirectory() as scratch, speaking(language or ENGLISH):
        inputs = {f"files/{name}": content for name, content in notebooks.items()}
        write_tree(Path(scratch), inputs | _settings(min(notebooks), list(wheels), bool(pyodide)))
        built = _run_jupyterlite(Path(scratch))
        copies = {name: Path(scratch, "files", name) for name in notebooks}
        page = page_files(built["lab/index.html"].read_text("utf-8"), copies)
        page["index.html"] = front_door(built["index.html"].read_text("utf-8"))
        _replace_site(folder, built | runtime | wheels | page)
    return notes


def _pyodides_own_address() -> str:
    from jupyterlite_pyodide_kernel.constants import PYODIDE_VERSION

    return f"https://cdn.jsdelivr.net/pyodide/v{PYODIDE_VERSION}/full/"


def _ours(language: str | None) -> dict[str, bytes]:
    editions = {path.name: edition_in(language or ENGLISH, path) for path in our_notebooks()}
    return {name: notebook_bytes(notebook) for name, notebook in editions.items()}


def _for_students(source: Path, language: str | None) -> tuple[dict[str, bytes], list[str]]:
    """Only notebooks, and no inner folders: a teacher's may also hold keys, marks and hand-ins."""
    notebooks, notes = {}, []
    for name, path in files_in(source).items():
        if "/" not in name and path.suffix == ".ipynb":
            found = read_teachers_notebook(path)
            if (
                found.stamp.get("edition") == "solved"
                or any(map(MARKER.search, code_of(found.cells)))
                or "right" in found.statuses.values()
                or any(found.written.values())
            ):
                notes.append(f"{name} was left out, as it holds answers.")
                continue
            notebooks[name] = path.read_bytes()
            if language and found.language != language:
                notes.append(
                    f"{name} is in another language. To translate it, make it again with "
                    f"knightlib handout --language {language}."
                )
    if not notebooks:
        raise ValueError(
            f"{source} has no notebook for students. Make them with knightlib handout."
        )
    return notebooks, notes


def _local_pyodide(folder: Path) -> dict[str, Path]:
    """Its files. A missing one would leave every student's kernel starting for ever."""
    from jupyterlite_pyodide_kernel.constants import PYODIDE_PYTHON_VERSION, PYODIDE_VERSION

    advice = f"Unpack the full release, pyodide-{PYODIDE_VERSION}.tar.bz2, and name that folder."
    try:
        lock = json.loads((folder / "pyodide-lock.json").read_bytes())
        python, wanted = lock["info"]["python"], list(FROM_PYODIDE)
        for name in wanted:  # the list grows as it is read
            needs = (need.lower().replace("_", "-") for need in lock["packages"][name]["depends"])
            wanted += [need for need in needs if need not in wanted]
    except (OSError, ValueError, LookupError, TypeError):
        raise ValueError(f"{folder} has no whole pyodide-lock.json. {advice}") from None
    if not python.startswith(f"{PYODIDE_PYTHON_VERSION}."):
        raise ValueError(f"{folder} is another release, with Python {python}. {advice}")
    files = files_in(folder)
    core = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip"]
    for name in core + [lock["packages"][name]["file_name"] for name in wanted]:
        if name not in files:
            raise ValueError(f"{folder} lacks {name}. {advice}")
    return {f"pyodide/{name}": path for name, path in files.items()}


def _settings(first: str, wheels: list[str], local_pyodide: bool) -> dict[str, bytes]:
    from jupyterlite_pyodide_kernel.constants import PYODIDE_PYTHON_VERSION

    # The kernel's worker lies four folders down, and looks for these from there.
    packages = [*FROM_PYODIDE, *(f"../../../../{wheel}" for wheel in wheels)]
    startup = f"/lib/python{PYODIDE_PYTHON_VERSION}/site-packages/knightlib/{STARTUP}"
    options = {
        "indexURL": "./pyodide/" if local_pyodide else _pyodides_own_address(),
        "packages": packages,
        "env": {"PYTHONSTARTUP": startup, SITE_LANGUAGE: current_language()},
    }
    kernel = {
        "disablePyPIFallback": True,
        "pyodideUrl": f"./lab/{scripts_folder()}/python.js",
        "loadPyodideOptions": options,
    }
    page = {
        "appName": tr("The knight's tour"),
        "exposeAppInBrowser": True,  # for the bar
        "litePluginSettings": {f"{KERNEL}:kernel": kernel},
        "settingsOverrides": {
            "@jupyterlab/docmanager-extension:plugin": {"autosaveInterval": 5},
            "@jupyterlab/notebook-extension:tracker": {"autoStartDefaultKernel": True},
            "@jupyterlab/statusbar-extension:plugin": {"visible": False},  # room for the notice
            **json.loads((SETTINGS / "labconfig/default_setting_overrides.json").read_bytes()),
        },
    }
    tab = f"notebook:{first}"
    layout = {"dock": {"type": "tab-area", "currentIndex": 0, "widgets": [tab]}, "current": tab}
    opened = {
        "layout-restorer:data": {"main": layout, "left": {"current": "filebrowser"}},
        tab: {"data": {"path": first, "factory": "Notebook"}},
    }
    extensions = {KERNEL: "jupyterlite_pyodide_kernel"} | FRONT_ENDS
    fronts = [own_front_end(name, package) for name, package in extensions.items()]
    build = {
        "apps": ["lab"],
        "federated_extensions": list(map(str, fronts)),
        "ignore_sys_prefix": True,
        "no_sourcemaps": True,
    }
    files = {
        "jupyter-lite.json": {"jupyter-lite-schema-version": 0, "jupyter-config-data": page},
        "jupyter_lite_config.json": {"LiteBuildConfig": build},
        "workspaces/default.jupyterlab-workspace": {
            "data": opened,
            "metadata": {"id": "default"},
        },
    }
    return {name: json.dumps(content).encode() for name, content in files.items()}


def _run_jupyterlite(scratch: Path) -> dict[str, Path]:
    command = [sys.executable, "-m", "jupyterlite_core", "build"]
    done = subprocess.run(command, cwd=scratch, capture_output=True, text=True, errors="replace")
    if done.returncode:
        raise ValueError(f"JupyterLite could not build the site. It said:\n{done.stderr[-1500:]}")
    return files_in(scratch / "_output")


def _replace_site(folder: Path, files: Mapping[str, Path | bytes]) -> None:
    listing = folder / MADE_HERE
    old = set(listing.read_text("utf-8").splitlines()) if listing.exists() else set()
    # The list goes first, so that a build that is cut short can be run again.
    write_tree(folder, {MADE_HERE: "\n".join(sorted(old | set(files))).encode(), **files})
    for name, path in files_in(folder).items():
        if name in old and name not in files:
            path.unlink()
    write_tree(folder, {MADE_HERE: "\n".join(sorted(files)).encode()})
