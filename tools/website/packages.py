"""The site's files from npm. `python -m tools.website.packages` installs them."""

import shutil
import subprocess
from pathlib import Path

from tools.website.contents import SiteError

HERE = Path(__file__).parent
MODULES = HERE / "node_modules"

# What the pages use of each package. It goes to the same path under _static/npm.
FILES = {
    "mathjax": [
        "LICENSE",
        "startup.js",
        "core.js",
        "input/tex.js",
        "input/tex/extensions/*.js",
        "output/chtml.js",
        "a11y/assistive-mml.js",
    ],
    "@mathjax/mathjax-tex-font": ["chtml.js", "chtml/woff2/*"],
    "minisearch": ["LICENSE.txt", "dist/umd/index.js"],
    "reveal.js": ["LICENSE", "dist/reveal.js", "dist/reveal.css", "plugin/notes/notes.js"],
}


def install() -> None:
    """Install the versions in package-lock.json, unless they are there already."""
    lock, installed = HERE / "package-lock.json", MODULES / "installed-lock.json"
    if installed.exists() and installed.read_bytes() == lock.read_bytes():
        return
    if not (npm := shutil.which("npm")):
        raise SiteError("The site needs `npm`, which comes with Node.js. Install that first.")
    if subprocess.run([npm, "ci", "--ignore-scripts", "--no-audit"], cwd=HERE).returncode:
        raise SiteError("`npm ci` failed in tools/website.")
    shutil.copyfile(lock, installed)


def copy(site: Path) -> None:
    """Put the packages' `FILES` on the `site`."""
    install()
    for package, patterns in FILES.items():
        for pattern in patterns:
            if not (paths := list((MODULES / package).glob(pattern))):
                raise SiteError(f"The npm package {package} has no {pattern}.")
            for path in paths:
                target = site / "_static/npm" / path.relative_to(MODULES)
                target.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(path, target)


if __name__ == "__main__":
    install()
