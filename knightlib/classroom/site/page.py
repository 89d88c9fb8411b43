"""Add the course's bar to JupyterLite's page. Its code for the browser is in page/."""

import json
import re
from collections.abc import Mapping
from hashlib import sha256
from html import escape
from pathlib import Path

from knightlib.course.editions.notebook_files import read_notebook
from knightlib.support.translation import current_language, later, tr

FOLDER = Path(__file__).with_name("page")
STARTS_JUPYTER = re.compile(r"await import\((?=\s*'\.\./config-utils\.js)")
FINDS_THE_PAGE = "await import('./config-utils.js');"
WORDS = {
    "kept": later("Your work is kept in this browser only."),
    "advice": later(
        "To hand it in, save and choose File ▸ Download. "
        "If ■ does not stop a cell, choose Kernel ▸ Restart Kernel."
    ),
    "start_fresh": later("Download my work and start fresh"),
    "download_first": later(
        "Click each file to download it. Then erase your work from this browser, "
        "so that the next person starts fresh. Erasing cannot be undone."
    ),
    "no_work": later("You have not changed anything."),
    "cancel": later("Keep my work here"),
    "erase": later("Erase and start fresh"),
    "other_tab": later("The course is open in another tab. Work there, or close it to go on here."),
    "loading": later("Python is loading. The first time, that can take a minute or two."),
    "slow": later("Python has still not loaded. Wait a little longer, or try again."),
    "failed": later(
        "A part of Python or of the course could not be downloaded. Check your connection and "
        "try again. If that fails too, tell your teacher: the network may block it."
    ),
    "try_again": later("Try again"),
    "new_version": later("There is a new version of {name}. Your own copy is kept."),
    "open_beside": later("Open it beside mine"),
    "no_thanks": later("No, thanks"),
}


def scripts_folder() -> str:
    """Its name follows the scripts' contents, so that no browser keeps old ones in its cache."""
    return f"kl-{sha256(b''.join(_scripts().values())).hexdigest()[:8]}"


def page_files(page: str, notebooks: Mapping[str, Path]) -> dict[str, bytes]:
    """The new page, its scripts, and the list of the notebooks' versions."""
    folder = scripts_folder()
    words = {name: tr(text) for name, text in WORDS.items()}
    values = {name: escape(text) for name, text in words.items()}
    values["language"] = current_language().replace("_", "-")
    values["words"] = json.dumps(words).replace("<", r"\u003c")
    bar = re.sub(r"\{(\w+)\}", lambda gap: values[gap[1]], (FOLDER / "bar.html").read_text("utf-8"))
    page = STARTS_JUPYTER.sub(f"await startCourse('./{folder}/course.js', ", page)
    page = page.replace("<script>", (FOLDER / "start.html").read_text("utf-8") + "<script>", 1)
    page = page.replace("</body>", f"{bar}</body>")
    # These are apart from the page, which a browser may take from its cache.
    versions = {name: _version(path) for name, path in notebooks.items()}
    files = {f"lab/{folder}/{name}": script for name, script in _scripts().items()}
    return files | {"lab/index.html": page.encode(), "versions.json": json.dumps(versions).encode()}


def front_door(page: str) -> bytes:
    """JupyterLite's first page downloads its settings to find ours. If that fails, it is blank."""
    return page.replace(FINDS_THE_PAGE, "location.replace('lab/index.html');").encode()


def _scripts() -> dict[str, bytes]:
    return {path.name: path.read_bytes() for path in sorted(FOLDER.glob("*.js"))}


def _version(path: Path) -> str:
    text = "\0".join(cell.source for cell in read_notebook(path).cells)
    return sha256(text.encode(errors="replace")).hexdigest()
