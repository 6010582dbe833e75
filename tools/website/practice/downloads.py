"""The files that exercises need: Pyodide, NumPy, the editor and a Markdown renderer."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from tools.website import packages
from tools.website.contents import SiteError

CACHE = Path(__file__).parents[3] / "build" / "downloads"

# Each package's files, and their names on the site. Some web hosts do not know the type `.mjs`.
NPM = {
    "pyodide": {
        "pyodide.mjs": "pyodide.js",
        "pyodide.asm.mjs": "pyodide.asm.js",
        "pyodide.asm.wasm": "pyodide.asm.wasm",
        "pyodide-lock.json": "pyodide-lock.json",
        "python_stdlib.zip": "python_stdlib.zip",
    },
    "codemirror": {
        "lib/codemirror.js": "codemirror.js",
        "lib/codemirror.css": "codemirror.css",
        "mode/python/python.js": "codemirror-python.js",
        "addon/edit/matchbrackets.js": "codemirror-brackets.js",
        "LICENSE": "codemirror-licence.txt",
    },
    "marked": {"lib/marked.umd.js": "marked.js", "LICENSE": "marked-licence.txt"},
}
# The wheel must be built for the Python and the platform of the Pyodide in package.json.
NUMPY = "numpy==2.6.0"
PLATFORM = ["--python-version", "3.14", "--platform", "pyemscripten_2026_0_wasm32"]


def copy_to(folder: Path) -> None:
    """Put the packages' files in `folder`. Each package is downloaded only once."""
    packages.install()
    for package, names in NPM.items():
        for name, new_name in names.items():
            shutil.copyfile(packages.MODULES / package / name, folder / new_name)
    shutil.copyfile(_numpy_wheel(), folder / "numpy.zip")


def _numpy_wheel() -> Path:
    kept = CACHE / NUMPY
    if not kept.exists():
        pip = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary", ":all:"]
        CACHE.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=CACHE) as folder:
            command = [*pip, *PLATFORM, NUMPY]
            run = subprocess.run(
                command, cwd=folder, capture_output=True, text=True, errors="replace"
            )
            if run.returncode:
                raise SiteError(f"{NUMPY} could not be downloaded:\n{run.stderr.strip()}")
            [file] = Path(folder).iterdir()
            file.replace(kept)
    return kept
