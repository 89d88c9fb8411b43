"""Drive real JupyterLab in Chromium. The browser tests and the benchmarks share this."""

import json
import os
import shutil
import socket
import subprocess
import sys
import time
import uuid
from contextlib import contextmanager, suppress
from pathlib import Path

import nbformat
import psutil
from playwright.sync_api import expect, sync_playwright

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
OFFLINE = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"
SCREEN = {"width": 1366, "height": 768}
PATIENCE = 300  # seconds. Only a hang should ever use it up, however slow the machine
FIRST_CELL = "import knightlib as kl"
PANEL = "const panel = window.jupyterapp?.shell.currentWidget"
CONNECTED = "panel?.sessionContext?.session?.kernel?.connectionStatus === 'connected'"
LAST_CELL = """[...panel.model.cells].findLast(
    cell => cell.type === "code" && cell.sharedModel.source)"""
FAILED = """[...panel.model.cells].some(
    cell => cell.sharedModel.outputs?.some(output => output.output_type === "error"))"""

# It leaves a kernel as good as new, but with its libraries loaded.
FORGET = """
import ipywidgets, knightlib
ipywidgets.Widget.close_all()
knightlib.language("en")
knightlib.projector(False)
get_ipython().reset()
"""


def find_chromium():
    names = [os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome"]
    return next(filter(None, map(shutil.which, names)), None)


def free_port():
    """Two servers that start at once would both take the default port for free."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def serve(home, port=None, command=(sys.executable, "-m", "knightlib"), cwd=None, **variables):
    """Run `knightlib open` with all of Jupyter's files under `home`. Yields the server's record."""
    runtime = home / f"runtime-{uuid.uuid4().hex}"
    folders = {"JUPYTER_RUNTIME_DIR": runtime, "JUPYTER_DATA_DIR": home / "data"}
    folders |= {"JUPYTER_CONFIG_DIR": home / "config", "IPYTHONDIR": home / "ipython"}
    # The second flag changes nothing on screen. It lets a test ask what the kernel is doing.
    flags = ["--no-browser", "--LabApp.expose_app_in_browser=True", f"--port={port or free_port()}"]
    with (home / "server.log").open("wb") as log:
        process = subprocess.Popen(
            [*command, "open", str(home / "mi curso de año"), "--", *flags],
            env=os.environ | {name: str(path) for name, path in (folders | variables).items()},
            cwd=cwd,
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
        )
    try:
        deadline = time.monotonic() + PATIENCE
        while not list(runtime.glob("jpserver-*-open.html")):
            assert process.poll() is None, (home / "server.log").read_text()
            assert time.monotonic() < deadline, "JupyterLab did not start"
            time.sleep(0.1)
        yield json.loads(next(runtime.glob("jpserver-*.json")).read_text(encoding="utf-8"))
    finally:
        _kill_with_its_kernels(process)


def _kill_with_its_kernels(process):
    """Asked politely while a kernel is starting or stopping, Jupyter Server may never exit."""
    with suppress(psutil.NoSuchProcess):
        for kernel in psutil.Process(process.pid).children(recursive=True):
            with suppress(psutil.NoSuchProcess):
                kernel.kill()
    process.kill()
    process.wait()


@contextmanager
def chromium(offline=True):
    with sync_playwright() as playwright:
        flags = [*QUIET, OFFLINE] if offline else QUIET
        yield playwright.chromium.launch(executable_path=find_chromium(), args=flags)


def find_firefox():
    return shutil.which("firefox-esr") or shutil.which("firefox")


@contextmanager
def firefox():
    with sync_playwright() as playwright:
        yield playwright.firefox.launch(channel="moz-firefox", executable_path=find_firefox())


def new_page(browser, **options):
    # A stock Firefox has no command for pretending to have these.
    as_it_is = dict.fromkeys(["color_scheme", "reduced_motion", "forced_colors"], "null")
    if browser.browser_type.name == "firefox":
        options |= as_it_is | {"contrast": "null"}
    return browser.new_page(viewport=SCREEN, **options)


def new_notebook(server, *sources):
    """Write a notebook with these cells. Returns its name."""
    cells = [nbformat.v4.new_code_cell(source) for source in (FIRST_CELL, *sources)]
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    path = Path(server["root_dir"]) / f"{uuid.uuid4().hex}.ipynb"
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), path)
    return path.name


class Lab:
    """One notebook, open in a fresh workspace on a laptop-sized screen."""

    def __init__(self, browser, server, notebook, **options):
        self._watch(new_page(browser, **options))
        self.path = Path(server["root_dir"]) / notebook
        workspace = f"{server['url']}lab/workspaces/{uuid.uuid4().hex}"
        self.page.goto(f"{workspace}/tree/{notebook}?token={server['token']}")
        self._wait_for(CONNECTED)

    @classmethod
    def running(cls, browser, server, *sources, **options):
        """Open a new notebook with these cells, and run it."""
        return cls(browser, server, new_notebook(server, *sources), **options).run_all()

    def open(self, notebook):
        self.path = self.path.with_name(notebook)
        opening = "async path => { await jupyterapp.commands.execute('docmanager:open', {path}) }"
        self.page.evaluate(opening, notebook)
        self._wait_for(f"panel?.context?.path === {json.dumps(notebook)} && {CONNECTED}")
        return self

    def has_kernel(self):
        """Closing any page stops every kernel, and this page may not have heard of that yet."""
        return self.page.evaluate(
            f"""async () => {{ {PANEL};
                const {{kernels}} = jupyterapp.serviceManager;
                const id = panel?.sessionContext?.session?.kernel?.id;
                await kernels.refreshRunning();
                return [...kernels.running()].some(kernel => kernel.id === id) }}"""
        )

    def start_over(self, *sources):
        """Put these cells in place of the notebook's, and empty the kernel. That saves a start."""
        cells = [{"cell_type": "code", "source": source} for source in (FIRST_CELL, *sources)]
        self.page.evaluate(
            f"""async ([cells, code]) => {{ {PANEL};
                const notebook = panel.model.sharedModel;
                notebook.deleteCellRange(0, notebook.cells.length);
                const {{kernel}} = panel.sessionContext.session;
                await kernel.requestExecute({{code, silent: true}}).done;
                const blank = notebook.cells.length;  // JupyterLab adds one to an empty notebook
                notebook.insertCells(0, cells);
                notebook.deleteCellRange(cells.length, cells.length + blank) }}""",
            [cells, FORGET],
        )
        return self

    def _watch(self, page):
        self.page, self.requests, self.errors = page, [], []
        page.set_default_timeout(PATIENCE * 1000)
        expect.set_options(timeout=PATIENCE * 1000)
        page.on("request", lambda request: self.requests.append(request.url))
        page.on("pageerror", lambda error: self.errors.append(error.stack or ""))

    def _wait_for(self, condition):
        self.page.wait_for_function(f"() => {{ {PANEL}; return {condition} }}", polling=50)

    def theme(self, name):
        change = "theme => jupyterapp.commands.execute('apputils:change-theme', {theme})"
        self.page.evaluate(change, f"JupyterLab {name}")

    def menu(self, name, item):
        self.page.get_by_role("menuitem", name=name, exact=True).click()
        self.page.locator(".lm-Menu").get_by_text(item, exact=True).click()

    def wait_until_idle(self):
        self._wait_for("panel.sessionContext.session.kernel.status === 'idle'")

    def restart(self):
        self.menu("Kernel", "Restart Kernel…")
        self.page.get_by_role("dialog").get_by_text("Restart", exact=True).click()
        expect(self.page.get_by_role("dialog")).to_have_count(0)

    def run_all(self, may_fail=False):
        self.wait_until_idle()
        self.page.evaluate(f"() => {{ {PANEL}; {LAST_CELL}.executionCount = null }}")
        self.menu("Run", "Run All Cells")
        self._wait_for(f"{LAST_CELL}.executionCount || ({json.dumps(may_fail)} && {FAILED})")
        # Run All focuses the last cell once it is drawn, which on a busy machine is after the run.
        # A key pressed before then would go to that cell.
        self._wait_for("panel.content.activeCell.node.contains(document.activeElement)")
        return self

    def cell(self, text):
        return self.page.locator(".jp-Cell").filter(has_text=text).first

    def save(self):
        """Press Ctrl+S, and return the notebook as the server then wrote it."""
        with self.page.expect_response(lambda r: r.request.method == "PUT" and ".ipynb" in r.url):
            self.page.keyboard.press("Control+s")
        return nbformat.read(self.path, as_version=4)

    def widget(self, number=0):
        return self.page.locator(".kl-live").nth(number)

    def close_notebook(self):
        """Stop the kernel, and close the notebook without saving it."""
        self.page.evaluate(
            f"""async () => {{ {PANEL};
                await jupyterapp.serviceManager.sessions.shutdownAll();
                panel?.dispose() }}"""
        )

    def close(self):
        self.page.evaluate("jupyterapp.serviceManager.sessions.shutdownAll()")
        self.page.close()


def slider(widget, description):
    label = widget.page.get_by_text(description, exact=True)
    return widget.locator(".widget-slider").filter(has=label)


def press(widget, description, key, times=1):
    for _ in range(times):
        slider(widget, description).locator(".noUi-handle").press(key)


def readout(widget, description):
    return slider(widget, description).locator(".widget-readout")


class Square:
    """A square of a board, to click or tap."""

    def __init__(self, widget, row, col, board=0):
        self.squares = widget.locator(".kl-board").nth(board).locator(".kl-light")
        self.row, self.col = row, col

    def _middle(self):
        side = self.squares.bounding_box()["width"] / int(self.squares.get_attribute("width"))
        return {"x": (self.col + 0.5) * side, "y": (self.row + 0.5) * side}

    def click(self):
        self.squares.click(position=self._middle())

    def tap(self):
        self.squares.tap(position=self._middle())
