"""Checks and problems run in a web page too, where there is only NumPy."""

import ast
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
FILES = [
    *ROOT.glob("coursekit/lessons/*/exercises.py"),
    *ROOT.glob("coursekit/lessons/*/problems.py"),
    *ROOT.glob("coursekit/lessons/**/__init__.py"),
    *ROOT.glob("coursekit/exercises/core/*.py"),
    *(ROOT / "coursekit" / name for name in ("__init__.py", "arrays.py", "exercises/__init__.py")),
]
MODULES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
    for path in sorted(FILES)
}


def imported(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            for alias in node.names:
                place = ROOT.joinpath(*node.module.split("."), alias.name)
                is_module = place.is_dir() or f"{alias.name}.py" in _names_in(place.parent)
                yield f"{node.module}.{alias.name}" if is_module else node.module


def _names_in(folder):
    return [path.name for path in folder.glob("*.py")]


@pytest.mark.parametrize("module", MODULES)
def test_only_numpy_and_the_standard_library_are_needed(module):
    allowed = {"numpy", *sys.stdlib_module_names}
    if module == "coursekit.exercises.core.showing":
        allowed.add("IPython")
    others = [name for name in imported(MODULES[module]) if name not in MODULES]
    assert [name for name in others if name.partition(".")[0] not in allowed] == []
