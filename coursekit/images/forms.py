"""Move an image between its forms: bytes or floats, grey or colour, large or small."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike, DTypeLike
from PIL import Image

from coursekit.arrays import Array, check_counts
from coursekit.images.levels import white_level
from coursekit.images.pillow_images import pixels_of

Images = Sequence[Array] | Array

# How much red, green and blue add to brightness (ITU-R BT.709, as in scikit-image).
_LUMA = (0.2125, 0.7154, 0.0721)
_BAND = 256


def as_float(image: ArrayLike, dtype: DTypeLike = np.float64) -> Array:
    """Return a copy of one image as floats in [0, 1], `(h, w)` or `(h, w, 3)`.

    Floats that overshoot a little, as after adding noise, are clipped. RGBA is laid on white.

    >>> as_float(np.array([[0, 51, 255]], dtype=np.uint8))
    array([[0. , 0.2, 1. ]])
    """
    pixels = _as_image(image)
    return _scale(pixels, white_level(pixels), dtype)


def _scale(pixels: Array, white: int, dtype: DTypeLike) -> Array:
    if pixels.dtype.kind == "f":
        scaled = pixels.clip(0, 1).astype(dtype, copy=False)
    else:
        scaled = np.divide(pixels, white, dtype=dtype)
    if scaled.ndim == 2 or scaled.shape[2] == 3:
        return scaled
    if scaled.shape[2] == 1:
        return scaled[..., 0]
    opacity = scaled[..., 3:]
    return scaled[..., :3] * opacity + (1 - opacity)


def _as_image(image: ArrayLike) -> Array:
    pixels = pixels_of(image) if isinstance(image, Image.Image) else np.asarray(image)
    if not (pixels.ndim == 2 or (pixels.ndim == 3 and pixels.shape[2] in (1, 3, 4))):
        raise ValueError(
            f"One image has shape (height, width) or (height, width, 3), but I was given shape "
            f"{pixels.shape}. Pick one image out of a stack, or reshape a row; "
            "a file needs images.read first."
        )
    if pixels.size == 0:
        raise ValueError(f"This image has shape {pixels.shape}, so no pixels. Check your crop.")
    return pixels


def checked_shape(image: ArrayLike) -> tuple[int, ...]:
    """Return the shape that `as_float` would give, or raise its error, without making the copy."""
    pixels = _as_image(image)
    white_level(pixels)
    is_grey = pixels.ndim == 2 or pixels.shape[2] == 1
    return pixels.shape[:2] if is_grey else (*pixels.shape[:2], 3)


def as_uint8(image: ArrayLike) -> Array:
    """Return a copy of one image as whole numbers from 0 to 255."""
    pixels = _as_image(image)
    if pixels.dtype == np.uint8 and pixels.shape[2:] in ((), (3,)):
        return pixels.copy()
    return np.rint(as_float(pixels, np.float32) * 255).astype(np.uint8)


def to_grey(image: ArrayLike, dtype: DTypeLike = np.float64) -> Array:
    """Return one image's brightness, as `(h, w)` floats in [0, 1]."""
    pixels = as_float(image, dtype)
    return pixels if pixels.ndim == 2 else (pixels @ np.array(_LUMA, dtype)).clip(0, 1)


def to_rgb(image: ArrayLike, dtype: DTypeLike = np.float64) -> Array:
    """Return one image as `(h, w, 3)` floats in [0, 1]. Grey fills all three channels."""
    pixels = as_float(image, dtype)
    return pixels if pixels.ndim == 3 else np.dstack([pixels] * 3)


def resize(image: ArrayLike, shape: tuple[int, int], cubic: bool = False) -> Array:
    """Return one image at `shape`, which is (height, width), as floats in [0, 1].

    Shrinking averages over the pixels that it merges, so fine patterns do not alias.
    `cubic` keeps edges sharper, as `read` does when it reduces a picture.
    """
    if np.shape(shape) != (2,) or min(shape) < 1:
        raise ValueError(f"The new shape is (height, width), such as (64, 48), not {shape}.")
    pixels = _as_image(image)
    white, (height, width) = white_level(pixels), shape
    method = Image.Resampling.BICUBIC if cubic else Image.Resampling.BILINEAR
    # Narrowing a band of rows at a time spares a copy of the whole photograph in floats.
    bands = (pixels[top : top + _BAND] for top in range(0, len(pixels), _BAND))
    narrow = [
        _resample(_scale(band, white, np.float32), len(band), width, method) for band in bands
    ]
    return as_float(_resample(np.concatenate(narrow), height, width, method))


def _resample(pixels: Array, height: int, width: int, method: Image.Resampling) -> Array:
    planes = [
        Image.fromarray(plane).resize((width, height), method)
        for plane in np.moveaxis(np.atleast_3d(pixels), 2, 0)
    ]
    return np.dstack([np.asarray(plane) for plane in planes])


def reduced_shape(shape: Sequence[float] | Array, longest_side: int) -> tuple[int, int]:
    """Return (height, width), reduced in proportion if either is above `longest_side`.

    >>> reduced_shape((3000, 4000, 3), 640), reduced_shape((30, 40), 640)
    ((480, 640), (30, 40))
    """
    check_counts(longest_side=longest_side)
    height, width = shape[:2]
    factor = min(1, longest_side / max(height, width))
    return max(1, round(height * factor)), max(1, round(width * factor))


def shrink(image: ArrayLike, longest_side: int) -> Array:
    """Return one image as float32, reduced in proportion if a side is above `longest_side`."""
    pixels = _as_image(image)
    height, width = reduced_shape(pixels.shape, longest_side)
    if (height, width) == pixels.shape[:2]:
        return as_float(pixels, np.float32)
    return resize(pixels, (height, width)).astype(np.float32)


def as_mask(mask: ArrayLike, image: Array) -> Array:
    """Return `mask` as an `(h, w)` array of bool that fits `image`.

    A mask of numbers is True where it is above half of its largest value.
    """
    values = np.asarray(mask)
    if values.shape != image.shape[:2]:
        raise ValueError(
            f"The mask has shape {values.shape}, but this image needs {image.shape[:2]}: "
            "one True or False for each pixel."
        )
    return values if values.dtype == bool else values > values.max() / 2
