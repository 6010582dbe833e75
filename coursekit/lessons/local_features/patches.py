"""The steps between OpenCV's keypoints and the lesson's patches."""

import numpy as np

from coursekit import distances, images
from coursekit.arrays import Array
from coursekit.features import LocalFeatures, Regions
from coursekit.features.sampling import symmetric_power


def frames(keypoints: LocalFeatures) -> dict[str, Regions]:
    """Return squares at the keypoints: all alike, at their own sizes, and also turned."""
    scaled = Regions.squares(keypoints.positions, keypoints.sizes)
    return {
        "fixed square": Regions.squares(keypoints.positions, 16),
        "own size": scaled,
        "own size and direction": scaled.turned(np.asarray(keypoints.angles)),
    }


def same_places(first: LocalFeatures, second: LocalFeatures, homography: Array) -> Array:
    """Return which pairs of keypoints are within 3 pixels of one place on the wall, `(n, m)`.

    The graffiti's `homography` is for the full photographs. The keypoints are of half-sized ones.
    """
    from skimage.transform import ProjectiveTransform

    moved = ProjectiveTransform(homography)(2 * first.positions + 0.5)
    return distances.euclidean((moved - 0.5) / 2, second.positions) < 3


def stable_region(grey: Array, point: tuple[int, int]) -> tuple[Array, Regions]:
    """Return the largest small MSER that holds the pixel (x, y): its mask, and its frame."""
    import cv2

    # Keep nested regions. By default, some versions of OpenCV drop nearly all of them.
    detector = cv2.MSER.create(max_area=600, min_diversity=0)
    regions, _ = detector.detectRegions(images.as_uint8(grey))
    pixels = np.array(max((each for each in regions if point in map(tuple, each)), key=len))
    mask = np.zeros(grey.shape, bool)
    mask[pixels[:, 1], pixels[:, 0]] = True
    # The ellipse with the region's covariance. The frame is twice as wide, to take in more.
    frame = 8 * symmetric_power(np.cov(pixels.T)[None], 0.5)
    return mask, Regions(pixels.mean(axis=0)[None], frame)
