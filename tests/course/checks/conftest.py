import pytest
from jupyter_client.manager import run_kernel

from tests.course.checks.beginners import SETUP


@pytest.fixture(scope="session")
def run(tmp_path_factory):
    """Runs code in one real kernel, and returns the text that it shows."""

    def running(code, typed=()):
        shown, typed = [], iter(typed)

        def keep(message):
            content = message["content"]
            shown.append(content.get("text") or content.get("data", {}).get("text/plain", ""))

        client.execute_interactive(
            code, allow_stdin=True, output_hook=keep, stdin_hook=lambda _: client.input(next(typed))
        )
        return "".join(shown)

    with run_kernel(startup_timeout=600, cwd=tmp_path_factory.mktemp("kernel")) as client:
        running(f"{SETUP}\nfrom knightlib.support import deadline\ndeadline.SECONDS = 3600")
        yield running
