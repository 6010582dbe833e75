"""The container's recipe and its command, as far as they can be run without a container."""

import os
import re
import shutil
import subprocess
import sys
import zipfile

import pytest

from tests.grading.notebooks import CENTRE, ROOT, write

# It earns nothing unless both files are out of its reach.
CURIOUS = """
import os
if not any(map(os.path.exists, {paths!r})):
    exec({answer!r})
"""


@pytest.fixture
def installed(tmp_path):
    """The package, as built from only those files that the recipe copies."""
    source = tmp_path / "source"
    source.mkdir()
    for line in re.findall(r"^COPY (.*)", (ROOT / "Dockerfile").read_text(), re.MULTILINE):
        for name in line.split()[:-1]:
            copy = shutil.copytree if (ROOT / name).is_dir() else shutil.copy
            copy(ROOT / name, source / name)
    assert not any(b"BEGIN SOLUTION" in path.read_bytes() for path in source.rglob("*.ipynb"))
    build = [sys.executable, "-m", "hatchling", "build", "--target", "wheel"]
    subprocess.run(build, cwd=source, check=True)
    [wheel] = source.glob("dist/*.whl")
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(tmp_path / "site")
    return tmp_path / "site"


@pytest.mark.skipif(sys.platform != "linux" or os.geteuid(), reason="a container's user is root")
def test_the_command_grades_with_no_network_and_keeps_the_files_apart(
    sandbox, installed, assignment, submission, rows_of, tmp_path
):
    page = (ROOT / "docs/grading.md").read_text(encoding="utf-8")
    [words] = [line.split() for line in re.findall(r"^docker run .* coursekit (.*)", page, re.M)]
    _, master, download, _, out = words
    folder = tmp_path / "class"
    shutil.copytree(assignment, folder / master)
    paths = [str(folder / master / "small.ipynb"), str(folder / download)]
    curious = submission(centre=CURIOUS.format(paths=paths, answer=CENTRE))
    with zipfile.ZipFile(folder / download, "w") as archive:
        for name, book in ("ann", submission()), ("bob", curious):
            archive.write(write(tmp_path / f"{name}.ipynb", book), f"{name}.ipynb")

    command = ["unshare", "--net", sys.executable, "-m", "coursekit.cli", *words]
    subprocess.run(command, cwd=folder, env=os.environ | {"PYTHONPATH": str(installed)}, check=True)
    rows = rows_of(folder / out / "grades.csv")
    assert [(row["student"], row["score"]) for row in rows] == [
        (name, rows[0]["max_score"]) for name in ("ann", "bob")
    ]
