"""Read an image, and move between its forms: bytes or floats, grey or colour, large or small.

An image is `(h, w)` or RGB `(h, w, 3)`, as `uint8` or as floats in [0, 1].
"""

from coursekit.images.batches import as_batch, as_rows
from coursekit.images.forms import (
    Images,
    as_float,
    as_mask,
    as_uint8,
    checked_shape,
    reduced_shape,
    resize,
    shrink,
    to_grey,
    to_rgb,
)
from coursekit.images.reading import WORKING_SIDE, UnreadableImageError, is_image, read

__all__ = [
    "WORKING_SIDE",
    "Images",
    "UnreadableImageError",
    "as_batch",
    "as_float",
    "as_mask",
    "as_rows",
    "as_uint8",
    "checked_shape",
    "is_image",
    "read",
    "reduced_shape",
    "resize",
    "shrink",
    "to_grey",
    "to_rgb",
]
