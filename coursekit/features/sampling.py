"""Four ways to choose where in an image to look.

A position is always a patch's centre as (x, y): x counts columns and y counts rows, and the
top left pixel is at (0, 0). So `plt.scatter(*positions.T)` draws them over `plt.imshow(image)`.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from coursekit.arrays import Array, Seed, check_counts
from coursekit.images import as_float, to_grey, to_rgb


@dataclass(frozen=True, eq=False)
class Regions:
    """The parts of an image that patches are cut from: squares, or in general parallelograms.

    Attributes
    ----------
    positions : (n, 2) array
        The centres, as (x, y).
    frames : (n, 2, 2) array
        The columns of each are the patch's top and left edges, as vectors in the image. An
        upright square of 16 pixels has [[16, 0], [0, 16]].

    Examples
    --------
    >>> Regions.squares([[20, 10]], 8).outlines[0, :4]
    array([[16.,  6.],
           [24.,  6.],
           [24., 14.],
           [16., 14.]])
    """

    positions: Array
    frames: Array

    @classmethod
    def squares(cls, positions: ArrayLike, sizes: ArrayLike) -> "Regions":
        """Make upright squares at `positions`, `(n, 2)`, with one size for all or one for each."""
        centres = np.array(positions, float).reshape(-1, 2)
        return cls(centres, np.broadcast_to(sizes, len(centres))[:, None, None] * np.eye(2))

    @property
    def sizes(self) -> Array:
        """The side of a square with each region's area, `(n,)`."""
        return np.sqrt(np.abs(np.linalg.det(self.frames)))

    @property
    def outlines(self) -> Array:
        """Each region's corners, from the patch's top left round to it again, `(n, 5, 2)`."""
        return self.in_image(np.array([[-1, -1], [1, -1], [1, 1], [-1, 1], [-1, -1]]) / 2)

    def in_image(self, points: Array) -> Array:
        """Map m points of a patch, as (x, y) from −½ to ½, into the image: `(n, m, 2)`."""
        return self.positions[:, None] + points @ self.frames.mT

    def turned(self, angles: Array) -> "Regions":
        """Turn each frame by its angle, in radians from the patch's x axis towards its y axis."""
        cos, sin = np.cos(angles), np.sin(angles)
        turns = np.column_stack([cos, -sin, sin, cos]).reshape(-1, 2, 2)
        return Regions(self.positions, self.frames @ turns)

    def __getitem__(self, which: Any) -> "Regions":
        kept = np.atleast_1d(np.arange(len(self))[which])
        return Regions(self.positions[kept], self.frames[kept])

    def __len__(self) -> int:
        return len(self.positions)


def sample_grid(image: ArrayLike, step: int = 8, patch: int = 16) -> Regions:
    """Take every square of `patch` pixels that fits, `step` pixels apart, row by row.

    >>> sample_grid(np.zeros((16, 32))).positions
    array([[ 7.5,  7.5],
           [15.5,  7.5],
           [23.5,  7.5]])
    """
    return Regions.squares(grid_positions(as_float(image).shape, step, patch), patch)


def grid_positions(shape: tuple[int, ...], step: int, patch: int) -> Array:
    """Return the centres of `sample_grid` for an image of `shape`, as `(n, 2)`."""
    check_counts(step=step, patch=patch)
    y, x = (np.arange(0, side - patch + 1, step) + (patch - 1) / 2 for side in shape[:2])
    centres = np.empty((len(y), len(x), 2))
    centres[..., 0], centres[..., 1] = x, y[:, None]
    return centres.reshape(-1, 2)


def sample_random(
    image: ArrayLike,
    count: int = 200,
    sizes: tuple[float, float] = (12, 32),
    random_state: Seed = 0,
) -> Regions:
    """Take `count` squares from anywhere inside the image, with sides between the two `sizes`.

    References
    ----------
    Nowak, Jurie and Triggs, "Sampling strategies for bag-of-features image classification",
    ECCV 2006.
    """
    check_counts(count=count)
    if np.shape(sizes) != (2,) or not 0 < sizes[0] <= sizes[1]:
        raise ValueError(f"sizes is (smallest, largest) in pixels, such as (12, 32), not {sizes}.")
    extent = np.array(as_float(image).shape[1::-1])
    if extent.min() < sizes[0]:
        return Regions.squares([], [])
    random = np.random.default_rng(random_state)
    sides = random.uniform(sizes[0], min(sizes[1], extent.min()), (count, 1))
    corners = random.uniform(0, extent - sides) - 0.5
    return Regions.squares(corners + sides / 2, sides[:, 0])


def sample_interest_points(image: ArrayLike, count: int = 200) -> Regions:
    """Take up to `count` blobs, the strongest first, each at the size at which it stands out.

    A blob is a peak of the difference of Gaussians over position and scale. Its square is
    8 σ wide, so an object seen from twice as near gets squares twice as large.

    References
    ----------
    Lowe, "Distinctive image features from scale-invariant keypoints", IJCV 60(2), 2004.
    """
    from scipy.ndimage import gaussian_filter, maximum_filter

    check_counts(count=count)
    grey = to_grey(image, np.float32)

    # 1. Blur more and more, and take the differences.
    # scikit-image's blob_dog finds only bright blobs, and does not say how strong they are.
    sigmas = 2 ** (np.arange(13) / 3)
    blurred = [gaussian_filter(grey, sigma, mode="nearest") for sigma in sigmas]
    strength = np.abs(np.diff(blurred, axis=0))

    # 2. Find the peaks over position and scale.
    is_peak = (strength == maximum_filter(strength, 3)) & (strength > 0.005)
    is_peak[[0, -1]] = False  # The ends have no neighbour in scale to beat.

    # 3. Keep the strongest, each with a square to suit its scale.
    strongest = np.argsort(-strength[is_peak], kind="stable")[:count]
    level, y, x = np.argwhere(is_peak)[strongest].T
    return Regions.squares(np.column_stack([x, y]), 8 * np.sqrt(sigmas[level] * sigmas[level + 1]))


def segment(image: ArrayLike, count: int = 50) -> Array:
    """Divide the image into about `count` patches of even colour, and number them: `(h, w)`.

    References
    ----------
    Achanta et al., "SLIC superpixels compared to state-of-the-art superpixel methods",
    PAMI 34(11), 2012.
    """
    from skimage.segmentation import slic

    check_counts(count=count)
    return slic(to_rgb(image, np.float32), count, compactness=20, sigma=1, start_label=0)


def sample_segments(image: ArrayLike, count: int = 50) -> Regions:
    """Take one region for each part that `segment` finds, with that part's centre and spread.

    The ellipse inside a region has its part's covariance. MSER regions are framed in this way.
    """
    parts = segment(image, count)
    pixels = [np.argwhere(parts == part)[:, ::-1] for part in np.unique(parts)]
    # A pixel is a unit square, which has a variance of 1/12 in each direction.
    spreads = np.array([np.cov(points.T, bias=True) + np.eye(2) / 12 for points in pixels])
    centres = np.array([points.mean(axis=0) for points in pixels])
    return Regions(centres, 4 * symmetric_power(spreads, 0.5))


def symmetric_power(matrices: Array, power: float) -> Array:
    """Raise each of `(n, 2, 2)` positive definite matrices to a power."""
    values, vectors = np.linalg.eigh(matrices)
    return (vectors * values[:, None] ** power) @ vectors.mT
