"""A notebook for Colab: it installs the package, and has no raw cells, which Colab can't edit."""

import re
from copy import deepcopy

import nbformat
from nbformat import NotebookNode

from knightlib.course.editions.notebook_format import (
    BOX_IN_TEXT,
    INVITATION,
    PLACEHOLDER,
    without,
    written_id,
)
from knightlib.course.editions.outline import language_in
from knightlib.support.translation import speaking, tr

ADDRESS = re.compile(r"(git\+)?(https?|file)://\S+")
# With "knightlib @", pip takes it from that address alone. The name on PyPI is not ours.
INSTALL = """\
# {purpose}
import importlib.util
import subprocess
import sys

if not importlib.util.find_spec("knightlib"):
    pip = [sys.executable, "-m", "pip", "install", {requirement!r}]
    if "google.colab" in sys.modules:
        pip += ["ftfy", "--no-deps"]  # {why_no_deps}
    done = subprocess.run(pip, capture_output=True, text=True, errors="replace")
    if done.returncode != 0:
        raise RuntimeError("{failure} " + done.stderr)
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
    with speaking(language_in(notebook.cells)):
        placeholder, install = tr(PLACEHOLDER), _install_cell(address)
    cells = [cell for cell in notebook.cells if cell.get("id") != "install"]
    for place, cell in enumerate(cells):
        if written_id(cell) and cell.cell_type == "raw":
            # The id is in the text as well, in case an editor drops the tag.
            source = f"{BOX_IN_TEXT.format(written_id(cell))}\n\n{placeholder}"
            cells[place] = nbformat.v4.new_markdown_cell(source, id=cell.id, metadata=cell.metadata)
        elif cell.cell_type == "markdown":
            cell.source = without(INVITATION, cell.source).rstrip()
    for cell in cells:
        cell.metadata.id = cell.id  # this is where Colab keeps it
    first_code = next((n for n, cell in enumerate(cells) if cell.cell_type == "code"), 0)
    cells.insert(first_code, install)
    notebook.cells = cells
    return notebook


def _install_cell(address: str) -> NotebookNode:
    source = INSTALL.format(
        requirement=f"knightlib @ {address}",
        purpose=tr(
            "Run this first. It installs the course's package, unless that is here already."
        ),
        why_no_deps=tr("Colab has the rest, and an upgrade would need a restart"),
        failure=tr("The package was not installed. Show your teacher:"),
    )
    cell: NotebookNode = nbformat.v4.new_code_cell(source, id="install")
    return cell
