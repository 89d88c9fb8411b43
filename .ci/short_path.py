"""A build hook. It stops an install in a clone whose path is too long for Windows, and says why."""

import sys

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

LONGEST = 97  # characters. With .venv and JupyterLab's longest file, that makes Windows' 260


def allows_long_paths():
    if sys.platform != "win32":
        return True
    import winreg

    name = r"SYSTEM\CurrentControlSet\Control\FileSystem"
    try:
        with winreg.OpenKey(winreg.HKEY_LOCAL_MACHINE, name) as key:
            return bool(winreg.QueryValueEx(key, "LongPathsEnabled")[0])
    except OSError:
        return False


class ShortPath(BuildHookInterface):
    def initialize(self, version, build_data):
        if version == "editable" and len(self.root) > LONGEST and not allows_long_paths():
            sys.exit(
                f"This folder's path has {len(self.root)} characters. Windows cannot install "
                f"JupyterLab under one with more than {LONGEST}. Delete .venv, move the folder to "
                r"a shorter path, such as C:\knightlib, and run the command again."
            )
