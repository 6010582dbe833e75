"""Check that the matches between two images agree on one movement of a flat object."""

from dataclasses import dataclass
from itertools import combinations
from math import comb

import numpy as np

from coursekit.arrays import Array, Seed, as_table, check_counts
from coursekit.features import LocalFeatures

# An object may look up to this many times longer, or shorter, in any direction.
_MOST_SCALE = 10
# Seen from the side, it may shorten this many times more in one direction than in another.
_MOST_SQUASH = 4


@dataclass(frozen=True, eq=False)
class Verdict:
    """What `verify` found.

    Attributes
    ----------
    inliers : (n,) array of bool
        The matches that agree.
    matrix : (3, 3) array, or None if no believable map was found
        It takes (x, y, 1) in the stored image to (x, y, 1) in the query.
    """

    inliers: Array
    matrix: Array | None


def match_indices(
    stored: LocalFeatures, query: LocalFeatures, max_ratio: float = 0.8
) -> tuple[Array, Array]:
    """Return the indices of the matching patches: `(n,)` in each image.

    Two patches match if each is the other's nearest, and they pass Lowe's ratio test: their
    distance is below `max_ratio` of that to the runner-up in the query.
    """
    if not 0 < max_ratio <= 1:
        raise ValueError(f"max_ratio is above 0 and at most 1, such as 0.8, not {max_ratio}.")
    if len(stored) == 0 or len(query) < 2:
        return np.empty(0, int), np.empty(0, int)
    first, second = (np.asarray(found.descriptors, np.float32) for found in (stored, query))
    rows = np.arange(len(first))

    # The squared distance between every pair is |a|² + |b|² − 2 a·b.
    squared = (-2 * first) @ second.T
    squared += np.vecdot(second, second)
    squared += np.vecdot(first, first)[:, None]

    # Find each stored patch's nearest. Hide that for a moment, to find the runner-up.
    nearest = squared.argmin(axis=1)
    best = squared[rows, nearest]
    squared[rows, nearest] = np.inf
    runner_up = squared[rows, squared.argmin(axis=1)]
    squared[rows, nearest] = best

    passed = rows[np.maximum(best, 0) < max_ratio**2 * runner_up]
    mutual = passed[squared[:, nearest[passed]].argmin(axis=0) == passed]
    return mutual, nearest[mutual]


def match_points(
    stored: LocalFeatures, query: LocalFeatures, max_ratio: float = 0.8
) -> tuple[Array, Array]:
    """Return the positions of the patches that `match_indices` pairs: `(n, 2)` in each image.

    A pair of places is given once, though SIFT may describe a place at two angles.
    """
    first, second = match_indices(stored, query, max_ratio)
    pairs = np.hstack([stored.positions[first], query.positions[second]])
    pairs = np.array(sorted(set(map(tuple, pairs.tolist())))).reshape(-1, 4)
    return pairs[:, :2], pairs[:, 2:]


def verify(
    sources: Array, targets: Array, tolerance: float = 3, trials: int = 500, random_state: Seed = 0
) -> Verdict:
    """Find by RANSAC the affine map that takes most `sources` to their `targets`, `(n, 2)` each.

    A match agrees if it lands within `tolerance` pixels. Maps that mirror the object, or squash it
    nearly flat, are refused. Any three matches fit some map, so three or four inliers mean nothing.

    References
    ----------
    Fischler and Bolles, "Random sample consensus", Communications of the ACM 24(6), 1981.
    Philbin, Chum, Isard, Sivic and Zisserman, "Object retrieval with large vocabularies and fast
    spatial matching", CVPR 2007.

    Examples
    --------
    >>> corners = np.array([[0, 0], [40, 0], [40, 40], [0, 40], [10, 25]])
    >>> verify(corners, np.vstack([2 * corners[:4], [500, -900]])).inliers
    array([ True,  True,  True,  True, False])
    """
    check_counts(trials=trials)
    sources, targets = as_table(sources, "sources"), as_table(targets, "targets")
    if sources.shape != targets.shape or sources.shape[1] != 2:
        raise ValueError(
            f"The sources have shape {sources.shape} and the targets {targets.shape}. Both should "
            "be (n, 2), with one match in each row, as match_points returns them."
        )
    nothing = Verdict(np.zeros(len(sources), bool), None)
    if len(sources) < 3:
        return nothing
    points = np.column_stack([sources, np.ones(len(sources))])

    # Draw three matches for each trial. Three points on a line cannot fix a map.
    samples = _triples(len(sources), trials, random_state)
    samples = samples[abs(np.linalg.det(points[samples])) > 1e-6]

    # Solve for each trial's map, (3, 2), and keep those that a camera could have seen.
    maps = np.linalg.solve(points[samples], targets[samples])
    maps = maps[_is_believable(maps[:, :2])]
    if len(maps) == 0:
        return nothing

    # Count the matches that agree with each map, and take the largest consensus.
    across, down = (maps[:, :, axis] @ points.T - targets[:, axis] for axis in (0, 1))
    agrees = across**2 + down**2 < tolerance**2
    inliers = agrees[agrees.sum(axis=1).argmax()]

    # Fit the map again, to all of its inliers.
    fitted = np.linalg.lstsq(points[inliers], targets[inliers])[0]
    return Verdict(inliers, np.vstack([fitted.T, [0, 0, 1]]))


def refine(sources: Array, targets: Array, affine: Verdict, tolerance: float = 3) -> Verdict:
    """Replace an affine map by a homography, which allows for perspective, if as many agree.

    With few inliers the affine map stays, as a homography's eight numbers would fit their noise.
    """
    import cv2

    if affine.inliers.sum() < 15:
        return affine
    matrix, inliers = cv2.findHomography(sources, targets, cv2.RANSAC, tolerance)
    if matrix is None or inliers.sum() < affine.inliers.sum():
        return affine
    return Verdict(inliers.ravel().astype(bool), matrix)


def project(points: Array, matrix: Array) -> Array:
    """Send `(n, 2)` points (x, y) through a `(3, 3)` affine map or homography.

    >>> project(np.array([[4, 6]]), np.diag([1, 1, 2]))
    array([[2., 3.]])
    """
    moved = np.column_stack([points, np.ones(len(points))]) @ matrix.T
    return moved[:, :2] / moved[:, 2:]


def _triples(count: int, trials: int, random_state: Seed) -> Array:
    """Return `(trials, 3)` random indices below `count`, or every triple if that is fewer."""
    if comb(count, 3) <= trials:
        return np.array(list(combinations(range(count), 3)))
    return np.random.default_rng(random_state).integers(count, size=(trials, 3))


def _is_believable(linear: Array) -> Array:
    """Could each of the `(n, 2, 2)` maps take one view of a flat object to another?"""
    most, least = np.linalg.svd(linear, compute_uv=False).T
    is_mirrored = np.linalg.det(linear) <= 0
    is_squashed = most > _MOST_SQUASH * least
    return ~is_mirrored & ~is_squashed & (most < _MOST_SCALE) & (least > 1 / _MOST_SCALE)
