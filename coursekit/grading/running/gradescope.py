"""Pack an assignment as a Gradescope autograder, and grade one submission inside it."""

import json
import re
import sys
import time
import zipfile
from dataclasses import replace
from importlib import metadata
from pathlib import Path
from typing import Any

from coursekit import locations
from coursekit.grading.authoring.answer_key import questions_of
from coursekit.grading.authoring.master import files_of, read_master
from coursekit.grading.authoring.release import check_master
from coursekit.grading.errors import GradingError, Ungradable
from coursekit.grading.reporting.collect import Submission, collect
from coursekit.grading.results import Result
from coursekit.grading.running.runner import grade_notebook
from coursekit.grading.running.sandbox import PACKAGE, Sandbox

# By default Gradescope stops an autograder after 10 minutes, and gives no marks at all.
_SECONDS_IN_ALL = 540

# The base image's own Python may be too old, so uv fetches the one that made the bundle.
_SETUP = """#!/usr/bin/env bash
set -euo pipefail
apt-get update
apt-get install --yes python3-venv
python3 -m venv /opt/uv
/opt/uv/bin/pip install uv
export UV_PYTHON_INSTALL_DIR=/opt/python
/opt/uv/bin/uv venv --python {python} /opt/venv
/opt/uv/bin/uv pip install --python /opt/venv --compile-bytecode \\
    --requirement /autograder/source/requirements.txt
cp -r /autograder/source/package /opt/coursekit
/opt/venv/bin/python -m compileall -q /opt/coursekit
chmod -R a+rX /opt
"""
_RUN = """#!/usr/bin/env bash
export PYTHONPATH=/opt/coursekit
exec /opt/venv/bin/python -m coursekit.grading.running.gradescope {timeout} {memory}
"""


def write_bundle(assignment: Path, out: Path, timeout: float, memory: int) -> None:
    """Write the zip to upload. It holds the master, and this very copy of coursekit."""
    master = read_master(assignment)
    check_master(master)
    scripts = {
        "setup.sh": _SETUP.format(python="{}.{}".format(*sys.version_info)),
        "run_autograder": _RUN.format(timeout=timeout, memory=memory),
        "requirements.txt": _requirements(),
    }
    data = [path for path in locations.DATA.glob("*/*") if path.is_file() and path.suffix != ".py"]
    code = [path for path in PACKAGE.rglob("*") if path.suffix in (".py", ".json", ".css")]
    code = [path for path in code if not path.is_relative_to(PACKAGE / "bundled")]
    out.parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as bundle:
        for name, text in scripts.items():
            member = zipfile.ZipInfo(name)
            member.external_attr = 0o100755 << 16
            bundle.writestr(member, text)
        for paths, base, folder in [
            (files_of(master.path), master.path.parent.parent, "assignment"),
            (code, PACKAGE, "package/coursekit"),
            (data, locations.DATA, "package/coursekit/bundled/data"),
        ]:
            for path in paths:
                bundle.write(path, f"{folder}/{path.relative_to(base).as_posix()}")
        about = f"Name: coursekit\nVersion: {metadata.version('coursekit')}\n"
        bundle.writestr("package/coursekit.egg-info/PKG-INFO", about)


def _requirements() -> str:
    """Pin what coursekit needs to the versions that the master was just checked with."""
    needs = [each for each in metadata.requires("coursekit") or [] if ";" not in each]
    names = [re.split(r"[^\w.-]", each)[0] for each in needs]
    return "".join(f"{name}=={metadata.version(name)}\n" for name in names)


def as_results(result: Result) -> dict[str, Any]:
    """Return `results.json`. Marks stay hidden until the due date, or resubmitting would probe."""
    received = "Your notebook was run." if result.marks else f"Not graded: {result.status}."
    notice = {
        "name": "Your file",
        "status": "passed" if result.marks else "failed",
        "output": "\n".join([received, *(result.faults if result.marks else [result.note])]),
        "visibility": "visible",
    }
    tests = [
        {
            "name": mark.question,
            "score": mark.score,
            "max_score": mark.max_score,
            "output": "\n".join([*mark.notes, *map("\n".join, mark.evidence.items())]),
        }
        for mark in result.marks
    ]
    return {
        "score": round(sum(mark.score for mark in result.marks), 6),
        "visibility": "after_due_date",
        "test_output_format": "text",
        "test_name_format": "text",
        "tests": [notice, *tests],
    }


def run(root: Path, sandbox: Sandbox) -> None:
    """Grade `root/submission`. Only root can enter `root`, so the student's code cannot."""
    deadline = time.monotonic() + _SECONDS_IN_ALL
    root.chmod(0o700)
    # This stands if the container is stopped, as it is when it runs out of memory.
    _write(
        root, Result("stopped", "The grader was stopped before it had finished. Tell the staff.")
    )
    (assignment,) = (root / "source" / "assignment").iterdir()
    master = read_master(assignment)
    try:
        files = [file for each in collect(root / "submission") for file in each.files]
    except GradingError:
        files = []
    questions_of(master)  # Running the master takes some of the time.
    sandbox = replace(sandbox, deadline=deadline - time.monotonic())
    try:
        result = grade_notebook(master, Submission(files).read(), sandbox)
    except Ungradable as error:
        result = Result(error.status, error.note)
    _write(root, result)


def _write(root: Path, result: Result) -> None:
    (root / "results" / "results.json").write_text(json.dumps(as_results(result), indent=1))


if __name__ == "__main__":
    run(Path("/autograder"), Sandbox("user", float(sys.argv[1]), int(sys.argv[2])))
