"""A Pyodide made from npm and PyPI alone: python -m tests.site.offline_pyodide FOLDER

Neither has pandas, matplotlib or Pillow for wasm, so those three are empty wheels here, and
stand_ins.py takes their place. NumPy is PyPI's wasm build, which may be newer than Pyodide's.
"""

import json
import subprocess
import sys
import tarfile
import zipfile
from hashlib import sha256
from pathlib import Path

from knightlib.classroom.site.building import FROM_PYODIDE

MISSING = ("matplotlib", "pandas", "pillow")


def fetch_core(folder):
    """Unpack npm's Pyodide, which has no wheels. Returns its lock file."""
    from jupyterlite_pyodide_kernel.constants import PYODIDE_VERSION

    folder.mkdir(parents=True, exist_ok=True)
    subprocess.check_output(["npm", "pack", "-s", f"pyodide@{PYODIDE_VERSION}"], cwd=folder)
    with tarfile.open(packed := next(folder.glob("*.tgz"))) as archive:
        for member in archive:
            (folder / Path(member.name).name).write_bytes(archive.extractfile(member).read())
    packed.unlink()
    return json.loads((folder / "pyodide-lock.json").read_bytes())


def make(folder):
    lock, packages, wanted = fetch_core(folder), {}, list(FROM_PYODIDE)
    for name in wanted:
        packages[name] = entry = lock["packages"][name]
        needs = [] if name in MISSING else entry["depends"]
        entry["depends"] = [need.replace("_", "-") for need in needs]
        wanted += [need for need in entry["depends"] if need not in wanted]

    pins = [f"{n}=={packages[n]['version']}" for n in packages if n not in ("numpy", *MISSING)]
    platform = f"pyemscripten_{lock['info']['abi_version']}_wasm32"
    download = [sys.executable, "-m", "pip", "download", "-qq", "--no-deps", "--pre", "-d", folder]
    wasm = [
        "--only-binary=:all:",
        "--platform",
        platform,
        "--python-version",
        lock["info"]["python"],
    ]
    subprocess.run([*download, *wasm, "numpy", *pins], check=True)
    for name in MISSING:
        with zipfile.ZipFile(folder / f"{name}-0-py3-none-any.whl", "w") as wheel:
            wheel.writestr(f"{name}-0.dist-info/METADATA", f"Name: {name}\nVersion: 0\n")

    for name, entry in packages.items():
        wheel = next(folder.glob(f"{name.replace('-', '_')}-*.whl"))
        entry["file_name"], entry["sha256"] = wheel.name, sha256(wheel.read_bytes()).hexdigest()
    (folder / "pyodide-lock.json").write_text(json.dumps(lock | {"packages": packages}))
    return folder


if __name__ == "__main__":
    make(Path(sys.argv[1]))
