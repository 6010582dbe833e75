"""Describe the neighbourhood of a pixel by the responses of a bank of filters.

References
----------
Leung and Malik, "Representing and recognizing the visual appearance of materials using
three-dimensional textons", IJCV 43(1), 2001.
"""

from collections.abc import Sequence

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import ArrayLike

from coursekit.arrays import Array, check_counts
from coursekit.features.patches import LocalFeatures
from coursekit.features.sampling import grid_positions
from coursekit.images import to_grey

# A window is blank if its responses, as a vector, are shorter than a tenth of a grey level.
_BLANK = 0.1 / 255


def filter_bank(scales: Sequence[float] = (0.5, 1.0), n_angles: int = 4) -> Array:
    """Return edge, bar and spot filters, as `(len(scales) * (2 * n_angles + 1), side, side)`.

    Each scale, a Gaussian's σ in pixels, has `n_angles` edges, as many bars, and one spot. Edges
    and bars are twice as long as they are wide; the first is upright, and the others turn
    clockwise through half a turn. Each filter's weights add up to 0, and their sizes to 1.

    >>> filter_bank().shape
    (18, 11, 11)
    """
    check_counts(n_angles=n_angles)
    if np.ndim(scales) != 1 or len(scales) == 0 or min(scales) < 0.3:
        raise ValueError(f"scales lists widths from 0.3 pixels up, such as (1, 2), not {scales}.")
    reach = int(np.ceil(5 * max(scales)))
    y, x = np.mgrid[-reach : reach + 1, -reach : reach + 1]
    angles = np.pi * np.arange(n_angles)[:, None, None] / n_angles
    filters = []
    for scale in scales:
        across = (x * np.cos(angles) + y * np.sin(angles)) / scale
        along = (y * np.cos(angles) - x * np.sin(angles)) / (2 * scale)
        bell = np.exp(-(across**2 + along**2) / 2)
        squared_radius = (x**2 + y**2) / scale**2
        spot = _zero_sum(-squared_radius, np.exp(-squared_radius / 2))
        filters += [*_zero_sum(across, bell), *_zero_sum(-(across**2), bell), spot]
    bank = np.array(filters)
    return bank / np.abs(bank).sum(axis=(1, 2), keepdims=True)


def _zero_sum(shape: Array, bell: Array) -> Array:
    """Return (shape + c) × bell, with the c that makes its weights add up to 0.

    On a fine grid, these are the Gaussian's derivatives: c is 0, 1 and 2 for edge, bar and spot.
    """
    weights = bell / bell.sum(axis=(-2, -1), keepdims=True)
    return (shape - np.sum(shape * weights, axis=(-2, -1), keepdims=True)) * bell


_USUAL_FILTERS = filter_bank()


def filter_responses(
    image: ArrayLike, filters: ArrayLike | None = None, step: int | None = None
) -> LocalFeatures:
    """Apply every filter at each point of a grid where it fits, leaving out the blank places.

    The image is first scaled to a standard deviation of 1, so that contrast does not matter.

    Parameters
    ----------
    filters : (n_filters, side, side) array or None
        None means `filter_bank()`.
    step : int or None
        The grid's spacing. None means 2 pixels for 64 × 64, 4 for 128 × 128, and so on.

    Returns
    -------
    LocalFeatures
        With `descriptors`, `(n, n_filters)`, in rows from the top left.

    Examples
    --------
    >>> from skimage import data
    >>> filter_responses(data.brick()[:64, :64]).descriptors.shape
    (729, 18)
    """
    grey = to_grey(image, np.float32)
    bank = np.asarray(_USUAL_FILTERS if filters is None else filters, np.float32)
    if bank.ndim != 3 or bank.shape[1] != bank.shape[2] or bank.size == 0:
        raise ValueError(
            f"The filters have shape {bank.shape}, but should be a stack of squares: "
            "(n_filters, side, side). For a single filter, write [weights]."
        )
    side = bank.shape[1]
    if step is None:
        step = max(1, round(np.sqrt(grey.size) / 32))

    # 1. A response is the dot product of a filter with the window under it.
    positions = grid_positions(grey.shape, step, side)
    responses = np.empty((0, len(bank)), np.float32)
    if len(positions):
        windows = sliding_window_view(grey, (side, side))[::step, ::step]
        responses = windows.reshape(-1, side * side) @ bank.reshape(len(bank), -1).T

    # 2. Drop the blank windows, and divide by the image's contrast.
    kept = np.vecdot(responses, responses) > _BLANK**2
    return LocalFeatures(
        responses[kept] / max(grey.std(), _BLANK), positions[kept], np.full(kept.sum(), side)
    )
