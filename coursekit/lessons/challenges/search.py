"""Lesson 1's search over positions and scales, with scikit-image's quick correlation."""

import numpy as np
from skimage.feature import match_template

from coursekit import images
from coursekit.arrays import Array


def shrink(image: Array, scale: float) -> Array:
    """Return a grey copy of `image`, `scale` times as high and as wide."""
    grey = images.to_grey(image)
    return images.resize(grey, (round(scale * grey.shape[0]), round(scale * grey.shape[1])))


def best_windows(scene: Array, scales: Array, template: Array) -> tuple[Array, Array]:
    """Return each scale's best score, and its (top, left, height, width) in the whole scene."""
    peaks, boxes = [], []
    for scale in scales:
        scores = match_template(shrink(scene, scale), template)
        corner = np.unravel_index(scores.argmax(), scores.shape)
        peaks.append(scores.max())
        boxes.append(np.array([*corner, *template.shape]) / scale)
    return np.array(peaks), np.array(boxes)
