"""Dense SIFT at several sizes, as the spatial pyramid and Fisher vectors use it."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.ndimage import uniform_filter

from coursekit.arrays import Array
from coursekit.features.patches import LocalFeatures
from coursekit.features.sift import dense_sift, root_sift
from coursekit.images import resize, to_grey

# A mirror reverses the columns of cells, and turns direction k into direction 4 − k.
_MIRRORED = np.arange(128).reshape(4, 4, 8)[:, ::-1, (4 - np.arange(8)) % 8].ravel()
_RIGHTWARDS = np.tile(np.cos(np.arange(8) * np.pi / 4), 16).astype(np.float32)
_ZOOMS = (1, 0.71, 0.5, 0.35, 0.25)
_PATCH = 12


def multiscale_sift(image: ArrayLike, step: int = 8) -> LocalFeatures:
    """Take `root_sift` on patches of 8, 16 and 32 pixels, and pool the three.

    >>> multiscale_sift(np.random.default_rng(0).random((32, 32)), step=16).sizes
    array([ 8,  8,  8,  8, 16, 16, 16, 16, 32])
    """
    return root_sift(image, step, patch=(8, 16, 32))


def rich_sift(image: ArrayLike, step: int = 4) -> LocalFeatures:
    """Describe patches of five sizes, from 12 to 48 pixels, by 133 numbers each.

    The first 128 are the logarithms of SIFT, which favour weak directions even more than square
    roots do. A patch and its mirror image get the same ones.

    The last five are what SIFT leaves out: the patch's distance from the upright midline,
    its height in the image, its size, its brightness and its contrast.

    Examples
    --------
    >>> rich_sift(np.random.default_rng(0).random((48, 48))).descriptors.shape
    (157, 133)
    """
    grey = to_grey(image, np.float32)
    parts = []
    for zoom in _ZOOMS:
        # 1. Shrink the image, so that a patch of the same size covers more of it.
        height, width = (max(1, round(side * zoom)) for side in grey.shape)
        small = grey if zoom == 1 else resize(grey, (height, width)).astype(np.float32)

        # 2. Take SIFT, turn every patch to face right, and take logarithms.
        found = _mirror_leftward(dense_sift(small, step, _PATCH))
        table = np.empty((len(found), 133), np.float32)
        table[:, :128] = _logarithms(found.descriptors)

        # 3. Add the patch's place, size, brightness and contrast.
        places = (found.positions + 0.5) / (width, height)
        table[:, 128] = np.abs(places[:, 0] - 0.5)
        table[:, 129] = places[:, 1]
        table[:, 130] = np.log2(zoom) / 4
        table[:, 131], table[:, 132] = _brightness_and_contrast(small, found.positions)
        parts.append(LocalFeatures(table, places * grey.shape[::-1] - 0.5, found.sizes / zoom))
    return _concatenate(parts)


def _concatenate(parts: list[LocalFeatures]) -> LocalFeatures:
    fields = zip(*((part.descriptors, part.positions, part.sizes) for part in parts))
    return LocalFeatures(*map(np.concatenate, fields))


def _mirror_leftward(found: LocalFeatures) -> LocalFeatures:
    """Mirror, in place, each descriptor whose gradients point mostly to the left."""
    leftward = found.descriptors @ _RIGHTWARDS < 0
    found.descriptors[leftward] = found.descriptors[leftward].take(_MIRRORED, axis=1)
    return found


def _logarithms(descriptors: Array) -> Array:
    """Take logarithms in place. Centre each row and give it length ½, to suit the other five."""
    descriptors += 0.008
    logs = np.log(descriptors, out=descriptors)
    logs -= logs.mean(axis=1, keepdims=True)
    logs /= 2 * np.sqrt(np.vecdot(logs, logs))[:, None] + 1e-12
    return logs


def _brightness_and_contrast(grey: Array, positions: Array) -> tuple[Array, Array]:
    """Return each patch's mean, and a tenth of the logarithm of its variance."""
    columns, rows = np.ceil(positions).astype(int).T
    mean, square = (uniform_filter(power, _PATCH)[rows, columns] for power in (grey, grey * grey))
    return mean, np.log(square - mean * mean + 1e-4) / 10
