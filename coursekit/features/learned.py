"""Features that a neural network learnt from other people's pictures."""

import hashlib
from numbers import Integral
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from PIL import Image
from sklearn.preprocessing import normalize
from sklearn.utils.validation import check_is_fitted

from coursekit.arrays import Array
from coursekit.features.network import PATCH, TRAINED_GRID, WIDTH, run_network
from coursekit.features.network_weights import load_network
from coursekit.features.transformer import Transformer
from coursekit.images import Images, as_batch, as_uint8
from coursekit.progress import progress

_LARGEST_SIDE = TRAINED_GRID * PATCH
_PIXELS_AT_ONCE = 16 * 112**2
_POOLINGS = ("class", "mean")

# Both poolings of each picture met so far, at 3 kB a picture, so that cross-validation runs the
# network once and not once a fold. Nothing leaks: a row depends on its own picture alone.
_described: dict[bytes, dict[str, Array]] = {}


def patch_tokens(image: ArrayLike, side: int = 224) -> Array:
    """Return the network's description of each patch, as `(side // 14, side // 14, 384)`.

    The image is first stretched to `side` × `side` pixels. Each description has length 1.
    """
    _check_side(side)
    tokens = run_network(square(image, side)[None])[0, 1:]
    return normalize(tokens).reshape(side // PATCH, side // PATCH, -1)


class LearnedFeatures(Transformer):
    """Describe each image by 384 numbers from DINOv2-small, a pretrained vision transformer.

    The network is frozen: `fit` learns nothing from your images, which stay on this computer.

    Parameters
    ----------
    side : int
        Each whole image is stretched to this many pixels each way: a multiple of 14, up to 518.
        Doubling it takes about four times as long.
    pooling : "class" or "mean"
        Keep the class token, or the mean of the patches' tokens.

    References
    ----------
    Oquab and others, "DINOv2: learning robust visual features without supervision",
    Transactions on Machine Learning Research, 2024.
    """

    def __init__(self, side: int = 112, pooling: str = "class") -> None:
        self.side = side
        self.pooling = pooling

    def fit(self, images: Images, labels: object = None) -> Self:
        """Check the settings, and load the network."""
        _check_side(self.side)
        if self.pooling not in _POOLINGS:
            raise ValueError(f"pooling is {self.pooling!r}, but should be 'class' or 'mean'.")
        load_network()
        self.n_outputs_ = WIDTH
        return self

    def transform(self, images: Images) -> Array:
        """Return `(n_images, 384)`. Each row has length 1."""
        check_is_fitted(self)
        step = max(1, _PIXELS_AT_ONCE // self.side**2)
        rows = []
        images = as_batch(images)
        for start in progress(range(0, len(images), step), "Running the network"):
            pictures = [square(image, self.side) for image in images[start : start + step]]
            rows += [poolings[self.pooling] for poolings in _describe(pictures)]
        return normalize(np.array(rows, dtype=float))


def _describe(pictures: list[Array]) -> list[dict[str, Array]]:
    keys = [hashlib.sha256(picture.tobytes()).digest() for picture in pictures]
    new = {key: picture for key, picture in zip(keys, pictures) if key not in _described}
    if new:
        for key, tokens in zip(new, run_network(np.array(list(new.values())))):
            _described[key] = {"class": tokens[0].copy(), "mean": tokens[1:].mean(axis=0)}
    return [_described[key] for key in keys]


def square(image: ArrayLike, side: int) -> Array:
    """Stretch any image to `(side, side, 3)` bytes."""
    # The published recipe crops the edges off, and so may lose part of the object.
    picture = Image.fromarray(as_uint8(image)).convert("RGB")
    return np.asarray(picture.resize((side, side), Image.Resampling.BICUBIC))


def _check_side(side: object) -> None:
    if not (isinstance(side, Integral) and side in range(PATCH, _LARGEST_SIDE + 1, PATCH)):
        raise ValueError(
            f"side is {side!r}, but should be a multiple of {PATCH}, the width of a patch, up to "
            f"{_LARGEST_SIDE}. Try 112 or 224."
        )
