"""Each fault is really made, in a temporary folder that Python or Jupyter is then pointed at."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import jupyter_core.paths
import nbformat
import pytest

from coursekit import locations, workspace
from coursekit.cli import doctor
from coursekit.cli.updates.folder import update_folder

EXTENSION = Path("labextensions", "@jupyter-widgets", "jupyterlab-manager")


@pytest.fixture(autouse=True)
def jupyter(tmp_path, monkeypatch):
    """A folder that Jupyter searches first, in place of the user's own."""
    folder = tmp_path / "jupyter"
    folder.mkdir()
    for name in ["PATH", "CONFIG_DIR", "CONFIG_PATH", "DATA_DIR", "RUNTIME_DIR"]:
        monkeypatch.setenv(f"JUPYTER_{name}", str(folder))
    return folder


def run_doctor(tmp_path):
    return subprocess.run(
        [sys.executable, "-m", "coursekit.cli", "doctor"],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(tmp_path)},
        capture_output=True,
        text=True,
    )


def add_kernel(jupyter, name, python):
    folder = jupyter / "kernels" / name
    folder.mkdir(parents=True)
    argv = [str(python), "-m", "ipykernel_launcher", "-f", "{connection_file}"]
    # Lend the other Python our packages, so that its kernel starts.
    env = {"PYTHONPATH": sysconfig.get_path("purelib")}
    spec = {"argv": argv, "env": env, "display_name": name, "language": "python"}
    (folder / "kernel.json").write_text(json.dumps(spec))
    return folder


def add_package(folder, name, version, *requirements):
    record = folder / f"{name}-{version}.dist-info"
    record.mkdir()
    lines = [f"Name: {name}", f"Version: {version}", *(f"Requires-Dist: {r}" for r in requirements)]
    (record / "METADATA").write_text("\n".join(lines))


def test_a_sound_install_passes(tmp_path):
    update_folder(tmp_path / "my-course")
    result = run_doctor(tmp_path)
    assert result.returncode == 0, result.stdout + result.stderr
    assert "Your lessons" in result.stdout and "Nothing is wrong" in result.stdout


def test_a_package_that_will_not_import_is_reported_without_a_traceback(tmp_path):
    (tmp_path / "numpy.py").write_text("raise ImportError('DLL load failed')")
    result = run_doctor(tmp_path)
    assert result.returncode == 1
    assert "does not import. ImportError: DLL load failed" in result.stdout
    assert "To mend it" in result.stdout and "Traceback" not in result.stderr


def test_missing_and_old_packages_are_found_at_any_depth(tmp_path, monkeypatch):
    add_package(tmp_path, "coursekit", "1", "old>=2", "gone", "unwanted; extra == 'test'")
    add_package(tmp_path, "old", "1.5", "deep>=3", "coursekit")
    monkeypatch.syspath_prepend(tmp_path)
    faults = {fault.problem: fault.remedy for fault in doctor.package_faults()}
    assert sorted(faults) == [
        "coursekit needs gone, which is not installed.",
        "coursekit needs old>=2, but 1.5 is installed.",
        "old needs deep, which is not installed.",
    ]
    remedy = faults["coursekit needs old>=2, but 1.5 is installed."]
    assert remedy.endswith(("install 'old>=2'", '"install" "old>=2"'))


def test_a_kernel_of_another_python_is_found_and_the_remedy_works(jupyter, tmp_path):
    other = tmp_path / "autre é"
    venv.create(other, symlinks=os.name != "nt")
    python = other / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    folder = add_kernel(jupyter, "python3", python)
    [fault] = doctor.kernel_faults()
    assert "runs another Python" in fault.problem and other.name in fault.problem
    assert fault.remedy.endswith(f"remove the folder {folder}")
    shutil.rmtree(folder)
    assert list(doctor.kernel_faults()) == []


def test_a_kernel_whose_python_has_gone_is_found(jupyter, tmp_path):
    add_kernel(jupyter, "python3", tmp_path / "deleted" / "python")
    [fault] = doctor.kernel_faults()
    assert "does not start" in fault.problem


def test_a_kernel_that_dies_is_found(tmp_path, monkeypatch):
    (tmp_path / "ipykernel_launcher.py").write_text("raise SystemExit(1)")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    [fault] = doctor.kernel_faults()
    assert "does not start" in fault.problem


def test_a_missing_widget_extension_is_found(monkeypatch):
    monkeypatch.setattr(jupyter_core.paths, "ENV_JUPYTER_PATH", [])
    monkeypatch.setattr(jupyter_core.paths, "SYSTEM_JUPYTER_PATH", [])
    monkeypatch.setattr("site.ENABLE_USER_SITE", False)
    sliders, widgets = doctor.widget_faults()
    assert "lacks" in sliders.problem and "jupyterlab_widgets" in sliders.remedy
    assert "lacks" in widgets.problem and "anywidget" in widgets.remedy


@pytest.mark.parametrize(("version", "problem"), [("3.1.1", "too old"), ("5.0.0", "damaged")])
def test_a_bad_widget_extension_in_front_of_ours_is_found(jupyter, version, problem):
    (jupyter / EXTENSION).mkdir(parents=True)
    package = {
        "name": "@jupyter-widgets/jupyterlab-manager",
        "version": version,
        "jupyterlab": {"_build": {"load": "static/gone.js"}},
    }
    (jupyter / EXTENSION / "package.json").write_text(json.dumps(package))
    [fault] = doctor.widget_faults()
    assert problem in fault.problem and str(jupyter / EXTENSION) in fault.remedy


def test_a_disabled_widget_extension_is_found(jupyter):
    (jupyter / "labconfig").mkdir()
    page = {"disabledExtensions": {"@jupyter-widgets/jupyterlab-manager": True}}
    (jupyter / "labconfig" / "page_config.json").write_text(json.dumps(page))
    [fault] = doctor.widget_faults()
    assert "switched off" in fault.problem and "enable" in fault.remedy


def test_damaged_and_missing_data_are_found(tmp_path, monkeypatch):
    data = shutil.copytree(locations.DATA, tmp_path / "data")
    monkeypatch.setattr(locations, "DATA", data)
    faces = bytearray((data / "faces" / "faces.npz").read_bytes())
    faces[1000] ^= 1
    (data / "faces" / "faces.npz").write_bytes(faces)
    shutil.rmtree(data / "digits")
    first, second = doctor.data_faults()
    assert str(data / "digits") in first.problem and str(data / "faces") in second.problem


def test_damaged_and_missing_originals_are_found(tmp_path, monkeypatch):
    add_package(tmp_path, "coursekit", "1")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(locations, "NOTEBOOKS", tmp_path)
    (tmp_path / "01_cut.ipynb").write_text('{"cells": [')
    nbformat.write(nbformat.v4.new_notebook(), tmp_path / "02_whole.ipynb")
    first, second = doctor.lesson_faults()
    assert workspace.FIRST_LESSON in first.problem and "01_cut" in second.problem


def test_the_learners_damaged_copy_and_stray_kernel_are_found(tmp_path):
    (tmp_path / "01_cut.ipynb").write_text('{"cells": [')
    for name, kernel in [("02_stray.ipynb", "last-term"), ("03_fine.ipynb", "python3")]:
        metadata = {"kernelspec": {"name": kernel, "display_name": kernel}}
        nbformat.write(nbformat.v4.new_notebook(metadata=metadata), tmp_path / name)
    cut, stray = doctor.copy_faults(tmp_path)
    assert "01_cut.ipynb is not a readable notebook" in cut.problem
    assert "02_stray.ipynb asks for the kernel 'last-term', which is not installed" in stray.problem
