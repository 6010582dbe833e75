"""Tell, from where each file lies, its class, its group and its side of a ready-made split."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from coursekit.datasets.listing import Route

_PARTS = {
    "train": "train",
    "training": "train",
    "val": "val",
    "valid": "val",
    "validation": "val",
    "test": "test",
    "testing": "test",
}
_ALL_PARTS = _PARTS | {"dev": "val", "eval": "val", "evaluation": "val", "holdout": "test"}
_LAYOUT = "Give each class a subfolder, such as mugs/ and keys/, with its images inside."


class Place(NamedTuple):
    """`part` is "train", "val" or "test". It and `subfolder` are "" where there is none."""

    part: str
    label: str
    subfolder: str


def arrange(root: str, files: list[Route], folders: set[Route]) -> tuple[int, list[Place]]:
    """Return how many folders merely wrap the rest, and each file's place."""
    if not files:
        raise ValueError(f"'{root}' has no images. {_LAYOUT}")
    depth = _count_wrappers(files, folders)
    files = [route[depth:] for route in files]
    folders = {route[depth:] for route in folders if route[depth:]}
    if _is_wrapped_twice(files):
        files = [route[1:] for route in files]
        folders = {route[1:] or route for route in folders}
    contents = _subfolders(folders)
    inner = set().union(*contents.values())
    parts_outside = _is_split_outside(contents)
    parts_inside = _is_split(inner) and all(_part(name) for name in inner)
    if parts_outside and (others := sorted(name for name in contents if not _part(name))):
        raise ValueError(
            f"'{root}' is split into folders for training and testing, but has others beside "
            f"them: {some_of(others)}. Move these into one of the two, or out of the way."
        )
    levels = 2 if parts_outside or parts_inside else 1
    if loose := ["/".join(route) for route in files if len(route) <= levels]:
        home = "no class's folder" if parts_outside or levels == 1 else "neither train/ nor test/"
        raise ValueError(
            f"These files in '{root}' are in {home}: {some_of(loose)}. {_LAYOUT} "
            "Move each file into the folder where it belongs, or out of the way."
        )
    filled = {route[:end] for route in files for end in (1, 2)}
    if empty := sorted("/".join(route) for route in folders - filled if len(route) <= levels):
        raise ValueError(
            f"These folders in '{root}' have no images: {some_of(empty)}. "
            "Add some to each, or remove it."
        )
    places = []
    for route in files:
        steps = list(route[:-1])
        part = _part(steps.pop(0 if parts_outside else 1)) if levels == 2 else ""
        places.append(Place(part, steps[0], steps[1] if steps[1:] else ""))
    return depth, places


def some_of(names: Iterable[str], most: int = 10) -> str:
    """Quote the first few names, and count the rest."""
    quoted = [f"'{name}'" for name in names]
    return ", ".join(quoted[:most]) + (f" and {len(quoted) - most} more" if quoted[most:] else "")


def _count_wrappers(files: list[Route], folders: set[Route]) -> int:
    """Zipping a folder, and unzipping it, can each put another folder around it."""
    depth = 0
    while len({route[depth] for route in [*files, *folders] if len(route) > depth}) == 1 and any(
        len(route) > depth + 2 for route in files
    ):
        depth += 1
    return depth


def _part(name: str) -> str:
    """Return the part of a split that a folder's name suggests, or "".

    >>> [_part(name) for name in ("seg_train", "TestSet", "val2017", "dev", "contest")]
    ['train', 'test', 'val', 'val', '']
    """
    words = [word.lower() for word in re.findall("[A-Z]?[a-z]+|[A-Z]+", name)]
    stems = {re.sub("(set|data|images)$", "", word) for word in words}
    parts = {_ALL_PARTS[stem] for stem in stems if stem in _ALL_PARTS}
    return parts.pop() if len(parts) == 1 else ""


def _is_split(names: Iterable[str]) -> bool:
    """`train` by itself is a class, beside `bus` and `car`."""
    parts = {_part(name) for name in names} - {""}
    return "train" in parts and len(parts) > 1


def _is_split_outside(contents: dict[str, set[str]]) -> bool:
    """`bullet_train` and `test_tube` are classes among others, unless they hold the same ones."""
    if _is_split(name for name in contents if name.lower() in _PARTS):
        return True
    if not _is_split(contents):
        return False
    if all(_part(name) for name in contents):
        return True
    return bool(set.intersection(*(inside for name, inside in contents.items() if _part(name))))


def _is_wrapped_twice(files: list[Route]) -> bool:
    """Unzipping each part of a split often gives `seg_train/seg_train/` and the like."""
    is_doubled = all(len(route) > 2 and route[0] == route[1] for route in files)
    return is_doubled and _is_split({route[0] for route in files})


def _subfolders(folders: set[Route]) -> dict[str, set[str]]:
    """Return the names of the folders inside each outermost folder."""
    contents: dict[str, set[str]] = {}
    for route in folders:
        contents.setdefault(route[0], set()).update(route[1:2])
    return contents
