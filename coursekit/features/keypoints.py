"""Lowe's keypoints, from OpenCV, in the form that the course's other descriptors have."""

import numpy as np
from numpy.typing import ArrayLike

from coursekit.features.patches import LocalFeatures
from coursekit.images import to_grey


def keypoint_sift(image: ArrayLike) -> LocalFeatures:
    """Find blobs, and describe each at its own size and angle: `(n, 128)` rows of length 1.

    Positions are (x, y), and a size is the side of the square that was described. An image that
    is blank or tiny has n = 0. Shrink a large photograph first, as the time grows with its area.

    References
    ----------
    Lowe, "Distinctive image features from scale-invariant keypoints", IJCV 60(2), 2004.

    Examples
    --------
    >>> len(keypoint_sift(np.zeros((32, 32))).descriptors)
    0
    """
    import cv2

    grey = np.round(255 * to_grey(image, np.float32)).astype(np.uint8)
    # Without precise upscaling, every position is a quarter of a pixel out.
    sift = cv2.SIFT.create(enable_precise_upscale=True)
    keypoints, descriptors = sift.detectAndCompute(grey, None)
    if not keypoints:
        none = np.empty(0)
        return LocalFeatures(np.empty((0, 128), np.float32), np.empty((0, 2)), none, none)
    positions = np.array([keypoint.pt for keypoint in keypoints])
    # OpenCV's size is 2 σ, and the 4 × 4 cells are each 3 σ wide.
    sizes = 6 * np.array([keypoint.size for keypoint in keypoints])
    angles = np.radians([keypoint.angle for keypoint in keypoints])
    lengths = np.linalg.norm(descriptors, axis=1, keepdims=True)
    return LocalFeatures(descriptors / lengths, positions, sizes, angles)
