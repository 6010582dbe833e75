"""Count the colours of an image of bytes in one pass, with OpenCV."""

import numpy as np

from coursekit.arrays import Array


def can_count(pixels: Array, shape: tuple[int, ...]) -> bool:
    """Say whether these are RGB bytes, in bins whose edges OpenCV puts where we do."""
    is_bytes = pixels.dtype == np.uint8 and pixels.shape[2:] == (3,) and pixels.size > 0
    return is_bytes and all(256 % n_steps == 0 for n_steps in shape)


def count_rgb(pixels: Array, shape: tuple[int, ...]) -> Array:
    """Return the number of pixels in each bin, flat."""
    import cv2

    return cv2.calcHist([pixels], [0, 1, 2], None, shape, [0, 256] * 3).ravel().astype(float)
