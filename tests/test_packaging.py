import ast
import json
import os
import shutil
import subprocess
import sys
import tomllib
import zipfile
from importlib import metadata
from pathlib import Path

import pytest
import yaml
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
DATA_SETS = sorted(path.parent for path in ROOT.glob("data/*/about.json"))
LESSONS = sorted(path.name for path in ROOT.glob("notebooks/*.ipynb"))
CONDA_NAMES = {"matplotlib": "matplotlib-base", "opencv-python-headless": "py-opencv"}


def bounds(lines):
    return {canonicalize_name(r.name): r.specifier for r in map(Requirement, lines)}


def test_conda_and_pip_ask_for_the_same_packages():
    environment = yaml.safe_load((ROOT / "environment.yml").read_text(encoding="utf-8"))
    assert environment["channels"] == ["conda-forge", "nodefaults"]
    *packages, from_pip = environment["dependencies"]
    assert from_pip == {"pip": ["--editable ."]}
    wanted = [*PROJECT["dependencies"], f"python{PROJECT['requires-python']}", "pip"]
    for on_pypi, on_conda in CONDA_NAMES.items():
        wanted = [line.replace(f"{on_pypi}>", f"{on_conda}>") for line in wanted]
    assert bounds(packages) == bounds(wanted)


@pytest.mark.parametrize("python", ["3.11", "3.12", "3.13"])
def test_every_dependency_has_a_pin_within_its_bounds(python):
    environment = {"python_version": python, "python_full_version": f"{python}.0"}
    pins = {
        canonicalize_name(pin.name): str(pin.specifier).removeprefix("==")
        for pin in read_pins()
        if pin.marker.evaluate(environment)
    }
    extras = [line for extra in PROJECT["optional-dependencies"].values() for line in extra]
    for name, allowed in bounds(PROJECT["dependencies"] + extras).items():
        assert name in pins, "run `make pins`"
        assert pins[name] in allowed


def test_pins_name_no_address_and_leave_newer_pythons_alone():
    for pin in read_pins():
        assert pin.url is None
        assert not pin.marker.evaluate({"python_version": "3.14", "python_full_version": "3.14.0"})


def read_pins():
    lines = (ROOT / "constraints.txt").read_text(encoding="utf-8").splitlines()
    return [Requirement(line) for line in lines if not line.startswith("#")]


def test_everything_that_the_package_imports_is_declared():
    imported = set()
    for path in ROOT.glob("coursekit/**/*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                imported |= {alias.name.split(".")[0] for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and node.level == 0:
                imported.add(node.module.split(".")[0])
    providers = metadata.packages_distributions()
    declared = set(bounds(PROJECT["dependencies"]))
    undeclared = [
        module
        for module in imported - sys.stdlib_module_names - {"coursekit"}
        if not declared & {canonicalize_name(name) for name in providers.get(module, [module])}
    ]
    assert undeclared == []


def test_the_licence_expression_covers_the_code_the_lessons_and_each_data_set():
    licences = {"BSD-3-Clause", "CC-BY-4.0"}
    for folder in DATA_SETS:
        licences.update(json.loads((folder / "about.json").read_bytes())["licence"].split(" AND "))
    assert set(PROJECT["license"].split(" AND ")) == licences


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """A folder in which the built wheel is unpacked, as an installer would leave it."""
    folder = tmp_path_factory.mktemp("wheel")
    build = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", folder]
    subprocess.run(build, cwd=ROOT, check=True)
    [wheel] = folder.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(folder / "site")
    return folder / "site"


def run_from(site, cwd, *words):
    env = os.environ | {"PYTHONPATH": str(site)}
    command = [sys.executable, *words]
    return subprocess.run(command, cwd=cwd, env=env, capture_output=True, text=True, check=True)


def test_the_wheel_holds_the_package_with_its_licences_and_no_build_scripts(site):
    [record] = site.glob("*.dist-info")
    assert {path.name for path in site.iterdir()} == {"coursekit", record.name}
    assert list(site.glob("coursekit/bundled/**/*.py")) == []
    for folder in [ROOT, ROOT / "notebooks", *DATA_SETS]:
        assert (record / "licenses" / folder.relative_to(ROOT) / "LICENSE").is_file()


def test_the_wheel_brings_its_own_lessons_and_data(site, tmp_path):
    run_from(site, tmp_path, "-m", "coursekit.cli", "start", "--no-lab")
    assert sorted(path.name for path in (tmp_path / "my-course").glob("*.ipynb")) == LESSONS
    assert (tmp_path / "my-course/docs/glossary.md").is_file()
    handouts = [path.name for path in tmp_path.glob("my-course/assignments/*/*.ipynb")]
    assert sorted(handouts) == sorted(path.name for path in ROOT.glob("assignments/*/*.ipynb"))
    assert not any(b"BEGIN SOLUTION" in path.read_bytes() for path in site.rglob("*.ipynb"))
    script = (
        "from coursekit import locations; from coursekit.cli import doctor;"
        "print(locations.DATA, *doctor.data_faults(), *doctor.lesson_faults())"
    )
    printed = run_from(site, tmp_path, "-c", script).stdout
    assert printed.strip() == str(site.resolve() / "coursekit" / "bundled" / "data")


def test_doctor_finds_a_wheels_lesson_that_was_changed_or_deleted(site, tmp_path):
    damaged = shutil.copytree(site, tmp_path / "site")
    changed, deleted = (damaged / "coursekit/bundled/notebooks" / LESSONS[i] for i in (0, -1))
    changed.write_bytes(changed.read_bytes() + b"\n")
    deleted.unlink()
    script = "from coursekit.cli import doctor; print(*doctor.lesson_faults(), sep='\\n')"
    first, second = run_from(damaged, tmp_path, "-c", script).stdout.splitlines()
    assert changed.name in first and deleted.name in second


def test_installing_the_course_leaves_colabs_packages_alone():
    lines = (ROOT / "tools/colab.txt").read_text(encoding="utf-8").splitlines()
    in_colab = bounds(line for line in lines if not line.startswith("#"))
    needed = bounds(PROJECT["dependencies"])
    assert {"ipykernel", "ipython", "numpy"} <= in_colab.keys() & needed.keys()
    for name in in_colab.keys() & needed.keys():
        assert str(in_colab[name]).removeprefix("==") in needed[name], name
