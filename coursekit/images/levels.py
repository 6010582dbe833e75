"""Tell which number stands for white in an image, and refuse values that are no brightnesses."""

import numpy as np

from coursekit.arrays import Array

# Noise can take single pixels far below 0, but not the mean of a whole neighbourhood.
_LOWEST_LOCAL_MEAN, _NEIGHBOURHOOD = -0.25, 8


def white_level(pixels: Array) -> int:
    """Return 1 for floats, 255 for whole numbers, or 65,535 for `uint16` that goes above 255."""
    if pixels.dtype == np.uint8:
        return 255
    if pixels.dtype == bool:
        return 1
    if pixels.dtype.kind not in "iuf":
        raise ValueError(f"An image holds real numbers, but this one's dtype is {pixels.dtype}.")
    low, high = pixels.min(), pixels.max()
    if pixels.dtype.kind in "iu" and low >= 0 and high <= 255:
        return 255
    if pixels.dtype.kind == "u" and pixels.dtype.itemsize == 2:
        return 65_535
    if pixels.dtype.kind == "f" and low >= -1 and high <= 2:
        if low < _LOWEST_LOCAL_MEAN and _lowest_local_mean(pixels) < _LOWEST_LOCAL_MEAN:
            raise ValueError(
                f"This image runs from {low:g} to {high:g}, but an image's floats run from 0 to 1. "
                "If yours run from -1 to 1, use (image + 1) / 2. If all below 0 should be black, "
                "use image.clip(0, 1)."
            )
        return 1
    raise ValueError(
        f"This {pixels.dtype} image runs from {low:g} to {high:g}. An image holds whole numbers "
        "from 0 to 255, or floats from 0 to 1. If yours are floats up to 255, divide them by 255."
    )


def _lowest_local_mean(pixels: Array) -> float:
    from scipy.ndimage import uniform_filter

    return float(uniform_filter(pixels.astype(np.float32), _NEIGHBOURHOOD, axes=(0, 1)).min())
