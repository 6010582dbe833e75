"""Read a public benchmark from the folder in which it is unpacked."""

import os
import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np

from coursekit import images
from coursekit.arrays import Array
from coursekit.datasets.copies import find_copies, linked_groups
from coursekit.datasets.dataset import Dataset
from coursekit.datasets.folder import read_files
from coursekit.datasets.listing import File, is_ignored
from coursekit.datasets.public import PublicSet
from coursekit.progress import progress

Facts = dict[str, str | int]
_NUMBERS = {"azimuth", "elevation", "number", "polar_angle"}
_BATCH = 50  # Few enough to be read before a second progress bar would appear.


def visible_files(folder: Path) -> Iterator[Path]:
    """Yield the path from `folder` to each file, in order, without entering hidden folders."""
    for parent, subfolders, files in os.walk(folder, followlinks=True):
        subfolders[:] = sorted(name for name in subfolders if not is_ignored(name))
        above = Path(parent).relative_to(folder)
        yield from (above / name for name in sorted(files) if not is_ignored(name))


def find_images(source: PublicSet, folder: Path) -> dict[Path, Facts]:
    """Return the path from `folder` to each of the set's images, with what its name tells.

    An image that is there twice, as after unpacking twice, is listed once.
    """
    pattern = re.compile(f"(?:^|/){source.pattern}$")
    found: dict[tuple[str | int, ...], tuple[Path, Facts]] = {}
    for file in visible_files(folder):
        if match := pattern.search(file.as_posix()):
            named = match.groupdict(source.unnamed_detail).items()
            facts: Facts = {k: int(v) if k in _NUMBERS else v for k, v in named}
            found.setdefault(tuple(facts.values()), (file, facts))
    return dict(found[key] for key in sorted(found))


def read(
    source: PublicSet, folder: Path, per_class: int | None, longest_side: int | None
) -> Dataset:
    """Read the set in `folder`. `datasets.load` explains the last two arguments."""
    found = find_images(source, folder)
    title = source.title
    if len(found) < source.n_images:
        title += f": {len(found):,} of its {source.n_images:,} images are on this computer"
    files = _choose(found, per_class)
    details = {key: np.array([found[file][key] for file in files]) for key in found[files[0]]}
    labels = details.pop("label")

    read_each = partial(_read_each, folder, longest_side or source.longest_side)
    decoded = read_each(files)
    pictures = _collect(map(_grey, decoded) if source.grey else decoded, len(files))
    masks = None
    if source.mask:
        maps = read_each([source.mask_of(file) for file in files])
        masks = np.asarray(_collect((np.atleast_3d(m)[..., 0] > 127 for m in maps), len(files)))
    return Dataset(
        title=title,
        credit=source.credit,
        images=pictures,
        labels=labels,
        groups=_groups(pictures, labels, details),
        masks=masks,
        names=np.array([file.as_posix() for file in files]),
        details=details,
    )


def _choose(found: dict[Path, Facts], per_class: int | None) -> list[Path]:
    """Draw `per_class` files of each class at random, the same ones every time."""
    files = list(found)
    labels = np.array([facts["label"] for facts in found.values()])
    order = np.random.default_rng(0).permutation(len(files))
    kept = [order[labels[order] == label][:per_class] for label in np.unique(labels)]
    return [files[index] for index in np.sort(np.concatenate(kept))]


def _groups(pictures: images.Images, labels: Array, details: dict[str, Array]) -> Array:
    if "object" in details:
        return np.unique(details["object"], return_inverse=True)[1]
    # Within a class only: a split cannot place a group that has two labels.
    pairs = [(i, j) for i, j in find_copies(list(pictures)) if labels[i] == labels[j]]
    if "azimuth" in details:  # On a turntable, every view of a round thing looks like a copy.
        pairs = [(i, j) for i, j in pairs if np.array_equal(pictures[i], pictures[j])]
    return linked_groups(len(pictures), pairs)


def _read_each(folder: Path, longest_side: int | None, paths: list[Path]) -> Iterator[Array]:
    files = [File(path.parts, partial((folder / path).open, "rb")) for path in paths]
    for start in progress(range(0, len(files), _BATCH), "Reading the set"):
        yield from read_files(files[start : start + _BATCH], longest_side, str(folder))


def _grey(picture: Array) -> Array:
    return picture if picture.ndim == 2 else images.as_uint8(images.to_grey(picture))


def _collect(arrays: Iterator[Array], count: int) -> images.Images:
    """Return one stack if the shapes agree, and a list if not, without ever holding both."""
    first = next(arrays)
    stack = np.empty((count, *first.shape), first.dtype)
    stack[0] = first
    for index, array in enumerate(arrays, start=1):
        if array.shape != first.shape:
            return [*stack[:index], array, *arrays]
        stack[index] = array
    return stack
