"""Serve a built site on this computer, and drive it in a browser."""

import json
import threading
from contextlib import contextmanager, suppress
from http.server import ThreadingHTTPServer
from pathlib import Path

from playwright.sync_api import expect

from knightlib.classroom.site import preview
from tests.browser.lab import PANEL, PATIENCE, Lab

STAND_INS = Path(__file__).with_name("stand_ins.py").read_text(encoding="utf-8")
FIRST, ADDED = "01-the-knight.ipynb", "00-added.ipynb"
DEEP = "/clase%20de%20a%C3%B1o/2/"  # the site must work under any path
# Runs code, or else every cell in turn. Gives what each run printed or raised, and its seconds.
RUN = f"""async code => {{ {PANEL};
    const cells = [...panel.model.cells].filter(cell => cell.type === "code"), runs = [];
    for (const source of code ? [code] : cells.map(cell => cell.sharedModel.source)) {{
        const began = performance.now(), run = {{source, printed: "", error: ""}};
        const job = panel.sessionContext.session.kernel.requestExecute({{code: source}});
        job.onIOPub = ({{content}}) => {{
            run.printed += content.text ?? "";
            run.error ||= content.traceback?.join("\\n") ?? "";
            run.status ??= content.metadata?.knightlib?.status;
        }};
        await new Promise((ok, hung) => {{ job.done.then(ok); setTimeout(hung, {PATIENCE}e3) }});
        runs.push({{...run, seconds: (performance.now() - began) / 1000}});
    }}
    return runs }}"""
# With no graphics card, a spinner takes much of the processor from the Python that it waits for.
NO_SPINNING = """{ const sheet = new CSSStyleSheet();
    sheet.replaceSync("*, ::before, ::after { animation-iteration-count: 1 !important }");
    document.adoptedStyleSheets.push(sheet) }"""


class Handler(preview.Handler):
    def translate_path(self, path):
        self.directory = self.server.folder
        return super().translate_path(path.removeprefix(DEEP)) if path.startswith(DEEP) else ""

    def end_headers(self):
        self.send_header("Cache-Control", "max-age=86400")  # most hosts let a browser keep files
        super().end_headers()

    def copyfile(self, source, target):
        content = source.read()
        is_cut = self.server.cut and self.server.cut in self.path
        with suppress(ConnectionError):  # the page may have closed
            target.write(content[: len(content) // 2] if is_cut else content)


class Host(ThreadingHTTPServer):
    """Serves its `folder` at its `address`. A download with `cut` in its name ends halfway."""

    request_queue_size = 100  # a page asks for many scripts at once

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), Handler)
        self.folder, self.cut = folder, None
        self.address = f"http://127.0.0.1:{self.server_port}{DEEP}"
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


@contextmanager
def hosting(folder):
    """Yields the site's address."""
    with Host(folder) as host:
        yield host.address


def prepared(page):
    page.add_init_script(NO_SPINNING)
    page.set_default_timeout(PATIENCE * 1000)
    expect.set_options(timeout=PATIENCE * 1000)
    return page


class Visit(Lab):
    """A student follows the link, in a browser that has never been there, or is there."""

    def __init__(self, page, address=None, stand_ins=True):
        self.stand_ins = stand_ins
        self._watch(prepared(page))
        if address:
            page.goto(address)
        self.start()

    def start(self):
        self._wait_for("panel?.sessionContext?.session?.kernel?.connectionStatus === 'connected'")
        self.printed(f"exec({STAND_INS!r}, {{}})" if self.stand_ins else "pass")

    def asked_elsewhere(self):
        return [url for url in self.requests if url.startswith("http") and "//127." not in url]

    def run(self, code):
        return self.page.evaluate(RUN, code)[0]

    def printed(self, code):
        run = self.run(code)
        assert not run["error"], run["error"]
        return run["printed"]

    def wait_until_saved(self):
        self._wait_for("!panel.context.model.dirty")

    def run_each_cell(self):
        return self.page.evaluate(RUN)

    def open(self, name, notebook=None):
        """Open a notebook of the site. One that is given goes into this browser's storage alone."""
        self.page.evaluate(
            f"""async ([path, content]) => {{ {PANEL};
                await jupyterapp.serviceManager.sessions.shutdownAll();
                panel.dispose();
                const file = {{type: "notebook", format: "json", content}};
                if (content) await jupyterapp.serviceManager.contents.save(path, file);
                await jupyterapp.commands.execute("docmanager:open", {{path}}) }}""",
            [name, notebook],
        )
        self._wait_for(f"panel?.context?.path === {json.dumps(name)}")
        self.start()
        return self

    def show(self, *sources):
        """Put these cells in place of the open notebook's. That saves starting another Python."""
        cells = [{"cell_type": "code", "source": source} for source in sources]
        self.page.evaluate(
            f"""cells => {{ {PANEL};
                const notebook = panel.model.sharedModel, old = notebook.cells.length;
                notebook.insertCells(0, cells);
                notebook.deleteCellRange(cells.length, cells.length + old) }}""",
            cells,
        )
        return self

    def close(self):
        self.page.close()
