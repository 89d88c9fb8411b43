"""`knightlib site`: the browser edition. `knightlib preview` serves it."""

from argparse import Namespace
from pathlib import Path

from knightlib.commands.shared import Commands, add_command, add_language, say


def add_to(commands: Commands) -> None:
    text = "Build the course as a web site that needs no install."
    command = add_command(commands, "site", _site, text)
    command.add_argument("folder", type=Path, metavar="FOLDER")
    command.add_argument(
        "--notebooks", type=Path, metavar="FOLDER", help="your own, in place of ours"
    )
    command.add_argument("--pyodide", type=Path, metavar="PATH", help="a copy to use, not its CDN")
    add_language(command)

    text = "Serve a site on this computer, to try it."
    command = add_command(commands, "preview", _preview, text)
    command.add_argument("folder", type=Path, metavar="FOLDER")
    command.add_argument("--port", type=int, default=8000, help="default: 8000")


def _site(options: Namespace) -> None:
    from knightlib.classroom.site.building import build_site

    for note in build_site(options.folder, options.notebooks, options.pyodide, options.language):
        say(note)
    say(f'The site is in {options.folder}. To try it, run: knightlib preview "{options.folder}"')


def _preview(options: Namespace) -> None:
    from knightlib.classroom.site.preview import server_for

    with server_for(options.folder, options.port) as server:
        say(f"Open http://localhost:{server.server_port} in a browser. Ctrl+C stops this.")
        server.serve_forever()
