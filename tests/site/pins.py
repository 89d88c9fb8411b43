"""Print the releases that Pyodide ships, as requirements: python -m tests.site.pins"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.site.offline_pyodide import fetch_core

if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        lock = fetch_core(Path(folder))
    if not lock["info"]["python"].startswith("{}.{}.".format(*sys.version_info)):
        sys.exit(f"Pyodide has Python {lock['info']['python']}. Run this with that release.")
    for name in "ipython", "matplotlib", "numpy", "pandas", "pillow":
        print(f"{name}=={lock['packages'][name]['version']}")
