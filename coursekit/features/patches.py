"""Cut patches out of an image, so that one surface gives one patch however it is seen.

| To undo a change of | Use |
|---|---|
| scale | `cut_patches`, on regions whose size follows the image's |
| viewpoint | `normalise_viewpoint`, and then `normalise_rotation` |
| rotation | `normalise_rotation` |
| brightness and contrast | `normalise_brightness` |
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy.ndimage import gaussian_filter, gaussian_filter1d, map_coordinates

from coursekit.arrays import Array, check_counts
from coursekit.features.sampling import Regions, symmetric_power
from coursekit.images import as_float, to_grey

# A patch whose grey levels spread by less than this shows nothing but rounding.
_FLAT = 0.5 / 255
_LONGEST_STRETCH = 6
_ROUNDS_OF_STRETCHING = 6


@dataclass(frozen=True, eq=False)
class LocalFeatures:
    """What a descriptor function, such as `dense_sift`, returns for one image.

    Attributes
    ----------
    descriptors : (n, d) array
    positions : (n, 2) array
        Each patch's centre, as (x, y).
    sizes : (n,) array
        Each patch's side, in pixels.
    angles : (n,) array, or None
        Only from `keypoint_sift`: each patch's direction, in radians from the x axis towards the
        y axis, which is clockwise on the screen.
    """

    descriptors: Array
    positions: Array
    sizes: Array
    angles: Array | None = None

    def __len__(self) -> int:
        return len(self.descriptors)


def cut_patches(image: ArrayLike, regions: Regions, side: int = 16) -> Array:
    """Resample each region to one size: `(n, side, side)`, or `(n, side, side, 3)` in colour.

    Large regions are blurred first, so that they do not alias. Beyond the image's edge, the
    nearest pixel stands in.

    >>> cut_patches(np.eye(4), Regions.squares([[1.5, 1.5]], 2), side=2)
    array([[[1., 0.],
            [0., 1.]]])
    """
    check_counts(side=side)
    pixels = as_float(image)
    points = regions.in_image(_patch_points(side).reshape(-1, 2))
    planes = np.atleast_3d(pixels)
    patches = np.empty((len(regions), side * side, planes.shape[2]))
    # Regions that shrink by about the same factor share one blurred image.
    factors = np.sqrt(2) ** np.round(2 * np.log2(np.maximum(1, regions.sizes / side)))
    for factor in np.unique(factors):
        blurred = gaussian_filter(planes, np.sqrt(factor**2 - 1) / 2, mode="nearest", axes=(0, 1))
        x, y = np.moveaxis(points[factors == factor], 2, 0)
        for channel, plane in enumerate(np.moveaxis(blurred, 2, 0)):
            values = map_coordinates(plane, [y, x], order=1, mode="nearest")
            patches[factors == factor, :, channel] = values
    return patches.reshape(len(regions), side, side, *pixels.shape[2:])


def normalise_brightness(patches: ArrayLike) -> Array:
    """Give each patch a mean of 0 and a standard deviation of 1. A flat patch becomes all 0.

    >>> normalise_brightness([[[0.2, 0.4]], [[0.7, 0.7]]])
    array([[[-1.,  1.]],
    <BLANKLINE>
           [[ 0.,  0.]]])
    """
    if np.ndim(patches) < 3:
        raise ValueError(
            f"I expected a stack of patches, (n, side, side), but got shape {np.shape(patches)}. "
            "For one patch, write [patch]."
        )
    values = np.array([as_float(patch) for patch in np.asarray(patches)])
    if len(values) == 0:
        return np.zeros(np.shape(patches))
    within = tuple(range(1, values.ndim))
    centred = values - values.mean(within, keepdims=True)
    spread = centred.std(within, keepdims=True)
    return np.divide(centred, spread, out=np.zeros_like(centred), where=spread > _FLAT)


def normalise_rotation(image: ArrayLike, regions: Regions) -> Regions:
    """Turn each region until its commonest gradient direction points to the patch's right.

    References
    ----------
    Lowe, "Distinctive image features from scale-invariant keypoints", IJCV 60(2), 2004.
    """
    # 1. Each gradient votes for its direction, with its strength.
    gradients = _weighted_gradients(to_grey(image), regions)
    degrees = np.degrees(np.arctan2(gradients[..., 1], gradients[..., 0]))
    votes = np.zeros((len(regions), 360))
    bins = np.arange(len(regions))[:, None], np.rint(degrees).astype(int) % 360
    np.add.at(votes, bins, np.linalg.norm(gradients, axis=2))

    # 2. Smooth the votes round the circle, and take the peak.
    angles = np.radians(gaussian_filter1d(votes, 12, mode="wrap").argmax(axis=1))

    # 3. Turn each frame by that angle.
    return regions.turned(angles)


def normalise_viewpoint(image: ArrayLike, regions: Regions) -> Regions:
    """Stretch each region, keeping its area, until its gradients are as strong every way.

    A circle seen at a slant is an ellipse, and this makes it a circle again. It is the shape
    adaptation of Harris-affine. A straight edge would stretch for ever, so regions stop before
    they are six times as long as wide. The rotation is left for `normalise_rotation`.

    References
    ----------
    Mikolajczyk and Schmid, "Scale and affine invariant interest point detectors",
    IJCV 60(1), 2004.
    """
    grey = to_grey(image)
    for _ in range(_ROUNDS_OF_STRETCHING):
        # 1. Measure how strong the gradients are in each direction.
        gradients = _weighted_gradients(grey, regions)
        second_moments = gradients.mT @ gradients + 1e-9 * np.eye(2)

        # 2. Stretch the frame where they are weak, and keep its area.
        stretches = symmetric_power(second_moments, -0.5)
        stretches /= np.sqrt(np.linalg.det(stretches))[:, None, None]
        frames = regions.frames @ stretches

        # 3. Undo any stretch that made a region too thin.
        lengths = np.linalg.svd(frames, compute_uv=False)
        too_long = lengths[:, 0] > _LONGEST_STRETCH * lengths[:, 1]
        frames[too_long] = regions.frames[too_long]
        regions = Regions(regions.positions, frames)
    return regions


def describe_pixels(image: ArrayLike, regions: Regions, side: int = 8) -> LocalFeatures:
    """Describe each region by its grey levels, normalised for brightness: `side²` numbers.

    Flat regions are left out.
    """
    patches = normalise_brightness(cut_patches(to_grey(image), regions, side))
    rows = patches.reshape(len(regions), side * side)
    kept = rows.any(axis=1)
    return LocalFeatures(rows[kept], regions.positions[kept], regions.sizes[kept])


def _patch_points(side: int) -> Array:
    """Return the centre of each pixel of a patch that runs from −½ to ½: `(side, side, 2)`."""
    offsets = (np.arange(side) + 0.5) / side - 0.5
    return np.dstack(np.meshgrid(offsets, offsets))


def _weighted_gradients(grey: Array, regions: Regions) -> Array:
    """Return the gradients within each patch, fading out to a circle: `(n, 24², 2)`."""
    side = 24
    patches = gaussian_filter(cut_patches(grey, regions, side), 1, mode="nearest", axes=(1, 2))
    gradients = np.stack(np.gradient(patches, axis=(2, 1)), axis=-1)
    fade = np.maximum(0, 1 - 4 * (_patch_points(side) ** 2).sum(axis=2, keepdims=True))
    return (gradients * fade).reshape(len(regions), side * side, 2)
