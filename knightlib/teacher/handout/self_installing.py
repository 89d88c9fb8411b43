"""A notebook for Colab: it installs the package, and has no raw cells, which Colab can't edit."""

import re
from copy import deepcopy

import nbformat
from nbformat import NotebookNode

from knightlib.teacher.notebook_format import (
    BOX_IN_TEXT,
    INVITATION,
    PLACEHOLDER,
    written_id,
)

ADDRESS = re.compile(r"(git\+)?(https?|file)://\S+")
# With "knightlib @", pip takes it from that address alone. The name on PyPI is not ours.
INSTALL = """\
# Run this first. It installs the course's package, unless that is here already.
import importlib.util
import subprocess
import sys

if not importlib.util.find_spec("knightlib"):
    pip = [sys.executable, "-m", "pip", "install", {requirement!r}]
    if "google.colab" in sys.modules:
        pip.append("--no-deps")  # Colab has all that it needs, and an upgrade would need a restart
    done = subprocess.run(pip, capture_output=True, text=True, errors="replace")
    if done.returncode != 0:
        raise RuntimeError("The package was not installed. Show your teacher: " + done.stderr)
    importlib.invalidate_caches()"""


def check_address(address: str) -> None:
    if not ADDRESS.fullmatch(address):
        raise ValueError(
            f"{address!r} is not an address. Give that of a wheel, as https://…/knightlib-….whl, "
            "or of a repository, as git+https://…."
        )


def self_installing(notebook: NotebookNode, address: str) -> NotebookNode:
    check_address(address)
    notebook = deepcopy(notebook)
    cells = [cell for cell in notebook.cells if cell.get("id") != "install"]
    for place, cell in enumerate(cells):
        if written_id(cell) and cell.cell_type == "raw":
            # The id is in the text as well, in case an editor drops the tag.
            source = f"{BOX_IN_TEXT.format(written_id(cell))}\n\n{PLACEHOLDER}"
            cells[place] = nbformat.v4.new_markdown_cell(source, id=cell.id, metadata=cell.metadata)
        elif cell.cell_type == "markdown":
            cell.source = cell.source.replace(INVITATION, "").rstrip()
    for cell in cells:
        cell.metadata.id = cell.id  # this is where Colab keeps it
    source = INSTALL.format(requirement=f"knightlib @ {address}")
    first_code = next((n for n, cell in enumerate(cells) if cell.cell_type == "code"), 0)
    cells.insert(first_code, nbformat.v4.new_code_cell(source, id="install"))
    notebook.cells = cells
    return notebook
