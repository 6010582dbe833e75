"""Recognisers that compare images by their colours alone."""

from inspect import signature
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.pipeline import Pipeline

from coursekit import distances, features, kernels
from coursekit.arrays import Array
from coursekit.distances.checks import check_is_function
from coursekit.features import ColourHistogram, colour_ground_distances
from coursekit.features.colour_bins import Bins, bins_or_default
from coursekit.models import NearestNeighbours


class ColourPipeline(Pipeline):
    """A pipeline that tells its distance how its histogram's bins lie, each time it is fitted.

    A distance asks for that with a parameter `ground` or `similarity`, whose default is None.
    """

    def fit(self, X: Any, y: Any = None, **params: Any) -> Self:
        """Fit to images, `X`, and their labels, `y`."""
        return super().fit(X, y, **(self._bin_matrices() | params))

    def _bin_matrices(self) -> dict[str, Array]:
        histogram, nearest = self.named_steps.get("histogram"), self.named_steps.get("nearest")
        # A slice of the pipeline, or one with other steps, has nothing to pass on.
        if not (isinstance(histogram, ColourHistogram) and isinstance(nearest, NearestNeighbours)):
            return {}
        check_is_function(nearest.distance, "distance", "distances.l1")
        parameters = signature(nearest.distance).parameters.values()
        unset = [parameter.name for parameter in parameters if parameter.default is None]
        bins = bins_or_default(histogram.bins, histogram.space)
        if "ground" in unset:
            return {"nearest__ground": colour_ground_distances(bins, histogram.space)}
        if "similarity" in unset:
            ground = colour_ground_distances(bins, histogram.space)
            return {"nearest__similarity": distances.similarity_from(ground)}
        return {}


def colour_histogram(
    space: str = "hsv",
    bins: Bins | None = None,
    distance: distances.Pairwise = distances.chi_square,
    reject_beyond: float | None = None,
) -> Pipeline:
    """Give each image the label of the training image whose colour histogram is nearest.

    For histogram intersection, pass `distance=kernels.intersection`.

    Parameters
    ----------
    space : "hsv", "rgb" or "rg"
        "rg" survives a dimmer lamp, and pays by confusing white with grey, or orange with brown.
    bins : int, tuple or None
        As in `features.ColourHistogram`.
    distance : function
        Any distance, or one of `kernels`. `earth_movers` and `quadratic_form` get the matrix for
        the bins.
    reject_beyond : float or None
        Reject an image that is further than this from every training image. Chi-square runs from
        0, for the same colours, to 2, for none in common.

    Examples
    --------
    >>> from skimage import data
    >>> cat, cup = data.chelsea(), data.coffee()
    >>> model = colour_histogram().fit([cat, cup], ["cat", "cup"])
    >>> model.predict([cup[::-2, ::2], cat[:, :250]]).tolist()
    ['cup', 'cat']
    """
    bins_or_default(bins, space)  # Refuses bad settings at once.
    return ColourPipeline(
        [
            ("histogram", ColourHistogram(bins, space)),
            ("nearest", NearestNeighbours(distance=distance, reject_beyond=reject_beyond)),
        ]
    )


def swain_ballard(bins: Bins = 8, reject_beyond: float | None = None) -> Pipeline:
    """Swain and Ballard's own score, on raw counts: Σ min(image, model) / Σ model.

    It is the share of a stored object's pixels that find a pixel of their colour in the image.
    Clutter cannot lower it, but it falls if the object covers fewer pixels than when it was
    stored. A plain backdrop is not counted. An image is rejected if every stored object has
    more than the share `reject_beyond` of its pixels left unmatched.

    References
    ----------
    Swain and Ballard, "Color indexing", International Journal of Computer Vision 7(1), 1991.
    """
    return Pipeline(
        [
            ("counts", ColourCounts(bins)),
            ("nearest", NearestNeighbours(distance=_unmatched_share, reject_beyond=reject_beyond)),
        ]
    )


class ColourCounts(ColourHistogram):
    """Raw counts of colours, without any plain backdrop."""

    def _describe(self, image: Array, shape: tuple[int, ...]) -> Array:
        counted = ~features.plain_background(image)
        if not counted.any():
            counted = ~counted  # The image is all one colour.
        return features.colour_histogram(image, shape, self.space, counted) * counted.sum()


def _unmatched_share(queries: ArrayLike, references: ArrayLike) -> Array:
    return 1 - kernels.intersection(queries, references) / np.sum(references, axis=1)
