"""Serve a built site on this computer. Python's own server takes files' types from the system."""

from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

# Windows may call a script plain text, and then a browser refuses to run it.
TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".json": "application/json",
    ".mjs": "text/javascript",
    ".svg": "image/svg+xml",
    ".wasm": "application/wasm",
}


class Handler(SimpleHTTPRequestHandler):
    extensions_map = SimpleHTTPRequestHandler.extensions_map | TYPES

    def log_message(self, *_: object) -> None:
        pass


def server_for(folder: Path, port: int) -> ThreadingHTTPServer:
    if not (folder / "lab/index.html").exists():
        raise ValueError(f'{folder} has no site. Build one with: knightlib site "{folder}"')
    try:
        return ThreadingHTTPServer(("127.0.0.1", port), partial(Handler, directory=str(folder)))
    except (OSError, OverflowError):
        raise ValueError(f"Port {port} cannot be used. Choose another with --port.") from None
