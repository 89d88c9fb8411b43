"""Start JupyterLab on a student's folder."""

import os
from collections.abc import Sequence
from pathlib import Path

from knightlib.support.translation import tr

# It turns off the pop-up that offers Jupyter's news, which would cover a corner of the lesson.
# Its one shortcut makes Shift+Enter open an answer box for typing. Otherwise the box would only be
# selected, and the student's words would be taken for shortcuts.
SETTINGS = Path(__file__).parents[1] / "lab_settings"


def jupyter_arguments(folder: Path, notebook: str, extra: Sequence[str]) -> list[str]:
    """Our settings, less any that `extra` gives too: Jupyter refuses a setting given twice."""
    settings = {
        "ServerApp.ip": "127.0.0.1",
        "ServerApp.root_dir": str(folder.resolve()),
        "ServerApp.port_retries": "50",
        "ServerApp.allow_root": "True",
        "LabApp.default_url": f"/lab/tree/{notebook}",
        # These three would otherwise reach for the network.
        "LabApp.news_url": "None",
        "LabApp.check_for_updates_class": "jupyterlab.NeverCheckForUpdate",
        "LabApp.extension_manager": "readonly",
    }
    given = {_setting(word) for word in extra if word.startswith("--")}
    ours = [f"--{name}={value}" for name, value in settings.items() if _setting(name) not in given]
    return [*ours, *extra]


def _setting(word: str) -> str:
    """`--port-retries=0` and `--ServerApp.port_retries` name the same setting."""
    name = word.removeprefix("--").split("=")[0].split(".")[-1].replace("-", "_")
    return "root_dir" if name == "notebook_dir" else name


def launch(folder: Path, notebook: str, extra: Sequence[str]) -> None:
    """Run JupyterLab until it is stopped. It makes its own token, and prints the link."""
    from jupyterlab.labapp import LabApp

    if not os.access(folder, os.W_OK):
        raise ValueError(
            tr(
                "{folder} is read-only, so your work could not be saved. Name another.",
                folder=folder,
            )
        )
    arguments = jupyter_arguments(folder, notebook, extra)
    # Otherwise a "python3" kernel in the user's own settings can win over the one with knightlib.
    os.environ["JUPYTER_PREFER_ENV_PATH"] = "1"
    config_path = [os.environ.get("JUPYTER_CONFIG_PATH", ""), str(SETTINGS)]
    os.environ["JUPYTER_CONFIG_PATH"] = os.pathsep.join(filter(None, config_path))
    LabApp.launch_instance(argv=arguments)  # type: ignore[no-untyped-call]
