"""Take several images in any of the ways that people hold them."""

from collections.abc import Iterable, Mapping, Set
from os import PathLike
from typing import Any

import numpy as np
from PIL import Image

from coursekit.arrays import Array, check_same_shape
from coursekit.images.forms import Images, as_float
from coursekit.images.pillow_images import pixels_of
from coursekit.images.reading import WORKING_SIDE, read
from coursekit.parallel import in_parallel


def as_batch(images: Iterable[Any]) -> Images:
    """Return several images as a stack or a list of arrays, having checked that they are not one.

    They may be a stack, a list or a pandas column, of arrays, Pillow images or paths. Files are
    read as `datasets.from_folder` reads them.
    """
    if isinstance(images, str | PathLike | Image.Image):
        raise ValueError(
            "I expected a list of images, but was given one image or one path. For one image "
            "write [image]; for a folder, use datasets.from_folder."
        )
    if isinstance(images, Mapping | Set) or hasattr(images, "columns"):
        raise ValueError(
            f"I expected a list of images, but was given a {type(images).__name__}. "
            "Give me the images alone, in the order of their labels: a list, or one column."
        )
    batch: Images
    if isinstance(images, np.ndarray) and images.dtype.kind not in "OU":
        if images.ndim < 3 or images.shape[2:] in ((3,), (4,)):
            raise ValueError(
                f"I expected a list of images, but shape {images.shape} looks like one image, or "
                "like flattened rows. For one image write [image]; reshape rows into images."
            )
        batch = images
    else:
        batch = list(images)  # A pandas column would look images up by its index, not by position.
        if any(isinstance(image, str | PathLike) for image in batch):
            batch = in_parallel(_as_array, batch, "Reading images")
        else:
            batch = [_as_array(image) for image in batch]
    if len(batch) == 0:
        raise ValueError("I expected a list of images, but the list is empty.")
    return batch


def _as_array(image: Any) -> Array:
    if isinstance(image, str | PathLike):
        return read(image, WORKING_SIDE)
    if isinstance(image, Image.Image):
        return pixels_of(image)
    return np.asarray(image)


def as_rows(images: Images) -> Array:
    """Unroll images of one size into a table of floats in [0, 1], with one image in each row.

    >>> as_rows(np.zeros((5, 112, 92), dtype=np.uint8)).shape
    (5, 10304)
    """
    floats = [as_float(image) for image in as_batch(images)]
    check_same_shape(floats, "images")
    return np.reshape(floats, (len(floats), -1))
