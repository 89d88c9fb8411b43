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
STARTS_JUPYTER = re.compile(r"(?=await import\(\s*'\.\./config-utils\.js)")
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
    "slow": later(
        "Python has still not loaded. Reload the page. If that fails too, tell your teacher."
    ),
    "failed": later(
        "Python could not be downloaded, so no cell will run. Check your connection and "
        "reload the page. If that fails too, tell your teacher: the network may block it."
    ),
    "new_version": later("There is a new version of {name}. Your own copy is kept."),
    "open_beside": later("Open it beside mine"),
    "no_thanks": later("No, thanks"),
}


def page_files(page: str, notebooks: Mapping[str, Path], python: str) -> dict[str, bytes]:
    """The new page and its scripts. `python` is the address that Python comes from."""
    scripts = {path.name: path.read_bytes() for path in sorted(FOLDER.glob("*.js"))}
    folder = f"kl-{sha256(b''.join(scripts.values())).hexdigest()[:8]}"  # for browsers' caches
    versions = {name: _version(path) for name, path in notebooks.items()}
    words = {name: tr(text) for name, text in WORDS.items()}
    course = json.dumps({"words": words, "versions": versions, "python": python})
    values = {name: escape(text) for name, text in words.items()}
    values["language"] = current_language().replace("_", "-")
    values["course"] = course.replace("<", r"\u003c")
    bar = re.sub(r"\{(\w+)\}", lambda gap: values[gap[1]], (FOLDER / "bar.html").read_text("utf-8"))
    first = (
        f"await import('./{folder}/course.js').then(m => m.beforeJupyter()).catch(console.warn);"
    )
    page = STARTS_JUPYTER.sub(first, page).replace("</body>", f"{bar}</body>")
    files = {f"lab/{folder}/{name}": script for name, script in scripts.items()}
    return files | {"lab/index.html": page.encode()}


def _version(path: Path) -> str:
    text = "\0".join(cell.source for cell in read_notebook(path).cells)
    return sha256(text.encode(errors="replace")).hexdigest()
