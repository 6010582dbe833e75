"""The Gradescope bundle, run in a stand-in for its container."""

import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from click.testing import CliRunner

from coursekit import locations
from coursekit.cli import main
from coursekit.grading.running import gradescope
from coursekit.grading.running.sandbox import PACKAGE, Sandbox, _needed_by_python
from tests.grading.notebooks import ONE_MEAN, SECRET, write


@pytest.fixture(scope="module")
def bundle(assignment, tmp_path_factory):
    path = tmp_path_factory.mktemp("bundle") / "autograder.zip"
    outcome = CliRunner().invoke(main, ["gradescope", str(assignment), "--out", str(path)])
    assert outcome.exit_code == 0, outcome.output
    return zipfile.ZipFile(path)


@pytest.fixture
def root(bundle, tmp_path):
    """The folders that Gradescope makes."""
    root = tmp_path / "autograder"
    bundle.extractall(root / "source")
    shutil.copy(root / "source/run_autograder", root)
    for name in ["submission", "results"]:
        (root / name).mkdir()
    return root


def results_in(root):
    return json.loads((root / "results/results.json").read_text())


def test_the_bundle_has_what_gradescope_looks_for(bundle):
    for script in ["setup.sh", "run_autograder"]:
        assert bundle.read(script).startswith(b"#!/usr/bin/env bash\n")
        assert bundle.getinfo(script).external_attr >> 16 & 0o100
    assert b"numpy==" in bundle.read("requirements.txt")
    assert "package/coursekit/bundled/data/faces/faces.npz" in bundle.namelist()


def test_the_bundle_has_the_files_beside_the_master(assignment, tmp_path):
    folder = shutil.copytree(assignment, tmp_path / "small")
    (folder / "labels.csv").write_text("3")
    gradescope.write_bundle(folder, tmp_path / "bundle.zip", 30, 2048)
    assert zipfile.ZipFile(tmp_path / "bundle.zip").read("assignment/small/labels.csv") == b"3"


def test_results_follow_the_specification(root, submission):
    gradescope.run(root, Sandbox("none"))
    (notice,) = results_in(root)["tests"]
    assert (notice["status"], notice["visibility"]) == ("failed", "visible")
    assert "no notebook" in notice["output"]

    write(root / "submission/any name.ipynb", submission(centre=ONE_MEAN))
    gradescope.run(root, Sandbox("none"))
    results = results_in(root)
    marks = [(test["name"], test["score"], test["max_score"]) for test in results["tests"][1:]]
    assert (results["score"], marks) == (4, [("centre", 0, 3), ("nearest", 4, 4)])
    assert (results["visibility"], results["test_output_format"]) == ("after_due_date", "text")
    assert "one mean" in results["tests"][1]["output"] and SECRET not in str(results)


def test_results_are_written_however_little_time_is_left(root, submission, monkeypatch):
    monkeypatch.setattr(gradescope, "_SECONDS_IN_ALL", 1)
    write(root / "submission/small.ipynb", submission(centre="def centre(rows):\n while True: 1"))
    gradescope.run(root, Sandbox("none", timeout=10_000))
    assert results_in(root)["tests"][1]["score"] == 0
    assert "time" in results_in(root)["tests"][1]["output"]


def test_in_the_container_a_student_cannot_read_the_master(root, submission, sandbox, tmp_path):
    if os.geteuid():
        pytest.skip("Only root can change to another account, as it does in Gradescope.")
    prying = ["open('/autograder/source/assignment/small/small.ipynb')"]
    prying += ["open('/autograder/results/results.json', 'w')"]
    write(root / "submission/small.ipynb", submission(*prying))
    # What setup.sh makes, without its downloads: the bundle's own package, and this Python.
    python = tmp_path / "python"
    python.write_text(f'#!/bin/sh\nexec "{sys.executable}" "$@"\n')
    python.chmod(0o755)
    mounts = {path: path for path in _needed_by_python() if path not in (PACKAGE, locations.DATA)}
    mounts |= {
        Path("/opt/coursekit"): root / "source/package",
        Path("/opt/venv/bin/python"): python,
    }
    words = ["bwrap", "--unshare-pid", "--unshare-net", "--proc", "/proc", "--dev", "/dev"]
    words += ["--cap-add", "ALL", "--perms", "1777", "--tmpfs", "/tmp"]
    for inside, outside in mounts.items():
        words += [word for folder in inside.parents[-2::-1] for word in ("--dir", folder)]
        words += ["--ro-bind", outside, inside]
    words += ["--bind", root, "/autograder", "--chdir", "/autograder", "bash", "run_autograder"]
    subprocess.run(words, check=True, env={"PATH": "/usr/bin:/bin", "HOME": "/tmp"})
    results = results_in(root)
    assert results["score"] == 7
    assert results["tests"][0]["output"].count("PermissionError") == 2
