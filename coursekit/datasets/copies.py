"""Find the pictures that are one photograph saved twice, perhaps resized or recompressed."""

import hashlib
import math
from collections.abc import Iterable, Sequence
from functools import lru_cache

import numpy as np
from PIL import Image

from coursekit.arrays import Array

# Copies differ nowhere by more than this many of their own standard deviations, once blurred.
_TOLERANCE = 0.2
# To be worth that test, two pictures must have 6 × 6 thumbnails within so many levels of 255.
_SKETCH_SIDE, _SKETCH_TOLERANCE = 6, 8
_CANDIDATES, _SEARCH_DIMENSIONS = 4, 12


def find_copies(pictures: Sequence[Array]) -> list[tuple[int, int]]:
    """Return pairs of indices that link each `uint8` picture to its copies.

    A cropped, mirrored or retouched picture does not count as a copy.
    """
    first_seen: dict[tuple[object, ...], int] = {}
    pairs = []
    for index, picture in enumerate(pictures):
        fingerprint = picture.shape, hashlib.sha256(picture.tobytes()).digest()
        if (first := first_seen.setdefault(fingerprint, index)) != index:
            pairs.append((first, index))

    distinct = list(first_seen.values())
    sketches = np.array([_blur(pictures[index], "RGB", _SKETCH_SIDE).ravel() for index in distinct])
    candidates = [(distinct[one], distinct[other]) for one, other in _similar_rows(sketches)]

    @lru_cache(maxsize=20_000)
    def blurred(index: int, side: int) -> Array:
        return _blur(pictures[index], "L", side)

    for one, other in candidates:
        shapes = pictures[one].shape[:2], pictures[other].shape[:2]
        # Cells as large as JPEG's blocks average its noise away, yet still show a small change.
        side = min(max(min(*shapes[0], *shapes[1]) // 8, 16), 64)
        if _same_proportions(*shapes) and _look_the_same(blurred(one, side), blurred(other, side)):
            pairs.append((one, other))
    return pairs


def _similar_rows(sketches: Array) -> list[tuple[int, int]]:
    """Pair each sketch with those of its nearest few that are within the tolerance."""
    from scipy.spatial import KDTree

    # A tree spares comparing every pair only in a few dimensions, so search the principal ones.
    centred = sketches - sketches.mean(axis=0)
    directions = np.linalg.eigh(centred.T @ centred).eigenvectors[:, -_SEARCH_DIMENSIONS:]
    points = centred @ directions
    # Nor can it divide equal points, so move each a little.
    points += np.random.default_rng(0).normal(0, 0.01, points.shape)
    ranks = np.arange(min(_CANDIDATES + 1, len(points))) + 1
    nearest = KDTree(points).query(points, ranks, eps=1)[1]
    pairs = set()
    for row, others in enumerate(nearest):
        gaps = np.abs(sketches[others].astype(int) - sketches[row]).max(axis=1)
        for other in others[(gaps <= _SKETCH_TOLERANCE) & (others != row)].tolist():
            pairs.add((min(row, other), max(row, other)))
    return sorted(pairs)


def linked_groups(count: int, pairs: Iterable[tuple[int, int]]) -> Array:
    """Number `count` things, so that any that are linked by a chain of pairs share a number.

    >>> linked_groups(5, [(0, 2), (4, 2)]).tolist()
    [0, 1, 0, 2, 0]
    """
    from scipy.sparse import coo_array, csgraph

    ends = np.array(list(pairs), int).reshape(-1, 2).T
    links = coo_array((np.ones(ends.shape[1]), tuple(ends)), shape=(count, count))
    return csgraph.connected_components(links, directed=False)[1]


def _same_proportions(one: tuple[int, ...], other: tuple[int, ...]) -> bool:
    return abs(math.log(one[0] * other[1] / (one[1] * other[0]))) <= 0.03


def _look_the_same(one: Array, other: Array) -> bool:
    largest_gap = np.abs(one.astype(int) - other).max()
    return bool(largest_gap < _TOLERANCE * one.std() and largest_gap < _TOLERANCE * other.std())


def _blur(picture: Array, mode: str, side: int) -> Array:
    small = Image.fromarray(picture).resize((side, side), Image.Resampling.BILINEAR)
    return np.asarray(small.convert(mode))
