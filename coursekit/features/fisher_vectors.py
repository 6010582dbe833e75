"""Describe an image by how its descriptors depart from a mixture of Gaussians.

References
----------
Perronnin, Sánchez and Mensink, "Improving the Fisher kernel for large-scale image
classification", ECCV 2010.
Arandjelović and Zisserman, "All about VLAD", CVPR 2013. Rescaling each word's part.
"""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.mixture import GaussianMixture
from sklearn.utils.validation import check_is_fitted

from coursekit._fast.mixtures import soft_sums
from coursekit.arrays import Array, Seed, as_table, check_counts, check_positive
from coursekit.features.describing import (
    LONGEST_SIDE,
    Describe,
    WorkingSize,
    describe_image,
    sample_descriptors,
)
from coursekit.features.pca import PCA
from coursekit.features.scene_sift import rich_sift
from coursekit.features.transformer import Transformer
from coursekit.images import Images, as_batch
from coursekit.parallel import in_parallel

_USUAL_GAUSSIANS = 128
_SAMPLES_PER_GAUSSIAN = 300


def fisher_vector(
    descriptors: ArrayLike,
    mixture: GaussianMixture,
    importance: ArrayLike | None = None,
    softness: float = 1.0,
) -> Array:
    """Return the Fisher vector of one set of descriptors, `(n, d)`, as `(2, k, d)`.

    With z = (x − μ)/σ, and r for the share of x that a Gaussian of weight w takes, the two halves
    are the means of r z/√w and of r (z² − 1)/√(2w). Those means are weighted by `importance`,
    `(n,)`, if it is given. An empty set gives zeros. With a `softness` above 1, the shares are
    raised to the power 1/`softness` and rescaled, so that more Gaussians see each descriptor.

    scikit-image's `fisher_vector` has the same values, in another order and with the second half
    negated. This one works in float32, a block at a time, as images have thousands of descriptors.

    >>> mixture = GaussianMixture(covariance_type="diag").fit([[-1], [1]])
    >>> fisher_vector([[3]], mixture).ravel().round(2)
    array([3.  , 5.66], dtype=float32)
    """
    table = as_table(descriptors, "descriptors")
    check_is_fitted(mixture)
    if mixture.covariance_type != "diag" or mixture.n_features_in_ != table.shape[1]:
        raise ValueError(
            f"These descriptors need a GaussianMixture(covariance_type='diag') fitted on "
            f"(n, {table.shape[1]}), but this one is '{mixture.covariance_type}' and was fitted "
            f"on (n, {mixture.n_features_in_})."
        )
    importance = np.ones(len(table)) if importance is None else np.asarray(importance)
    if importance.shape != (len(table),) or not (importance > 0).all():
        raise ValueError(f"importance needs a number above 0 for each of {len(table)} descriptors.")
    check_positive("softness", softness)
    # Measuring from the middle of the mixture spares float32 a difference of large squares.
    middle = mixture.weights_ @ mixture.means_
    centred, means = table - middle.astype(table.dtype), mixture.means_ - middle
    weights, variances = mixture.weights_[:, None], mixture.covariances_

    # 1. Share each descriptor x among the Gaussians, and add up r, r x and r x² for each.
    count, total, squares = soft_sums(
        centred, importance / importance.sum(), weights, means, variances, softness
    )

    # 2. The mean of r z: how far a Gaussian's descriptors lie from its centre.
    shifts = (total - means * count) / np.sqrt(variances)

    # 3. The mean of r (z² − 1)/√2: how much wider than the Gaussian they spread.
    squared_offsets = squares - 2 * means * total + means**2 * count
    spreads = (squared_offsets / variances - count) / np.sqrt(2)

    # 4. Divide by √w, so that a rare Gaussian counts as much as a common one.
    return (np.array([shifts, spreads]) / np.sqrt(weights)).astype(np.float32)


class FisherVector(Transformer):
    """Learn PCA and a Gaussian mixture from training images, and give any image its Fisher vector.

    A patch counts in proportion to its side, so that the many small ones do not drown the large.
    Each entry is replaced by its signed square root. Each Gaussian's entries are then divided by
    the root of their length, so that a repeated texture cannot dominate (burstiness), and the row
    is scaled to length 1. Dividing by the whole length would magnify an unused Gaussian's noise.

    Parameters
    ----------
    n_gaussians : int or None
        None means 128, or fewer if there are not 100 distinct descriptors for each, or if there
        are under 23 images.
    n_components : int
        PCA first shortens the descriptors to this length, at most. That also removes their overall
        correlations, which Gaussians with one variance for each axis could not follow.
    softness : float
        As in `fisher_vector`. In 80 dimensions, the nearest Gaussian would take nearly all of a
        descriptor, and a small change could hand it to another.
    describe, longest_side, n_jobs, random_state
        As in `BagOfWords`.

    Attributes
    ----------
    mean_, components_ : (d,) and (n_components, d) arrays
        The PCA.
    mixture_ : sklearn.mixture.GaussianMixture

    Examples
    --------
    >>> from skimage import data
    >>> textures = [data.brick()[:64, :64], data.grass()[:64, :64]]
    >>> FisherVector(n_gaussians=3, n_components=10).fit_transform(textures).shape
    (2, 60)
    """

    def __init__(
        self,
        n_gaussians: int | None = None,
        n_components: int = 80,
        softness: float = 2.5,
        describe: Describe = rich_sift,
        longest_side: int = LONGEST_SIDE,
        n_jobs: int | None = -1,
        random_state: Seed = 0,
    ) -> None:
        self.n_gaussians = n_gaussians
        self.n_components = n_components
        self.softness = softness
        self.describe = describe
        self.longest_side = longest_side
        self.n_jobs = n_jobs
        self.random_state = random_state

    def fit(self, images: Images, labels: object = None) -> Self:
        """Learn from a random sample of the images' descriptors."""
        most = _USUAL_GAUSSIANS if self.n_gaussians is None else self.n_gaussians
        check_counts(n_gaussians=most, n_components=self.n_components)

        # 1. Sample some descriptors.
        random, count = np.random.default_rng(self.random_state), _SAMPLES_PER_GAUSSIAN * most
        images = as_batch(images)
        self.size_ = WorkingSize.learn(images, self.longest_side)
        sample = sample_descriptors(images, self.describe, count, self.size_, self.n_jobs, random)
        distinct = len({row.tobytes() for row in sample})
        if self.n_gaussians and self.n_gaussians > distinct:
            raise ValueError(
                f"You asked for {self.n_gaussians} Gaussians, but there are only {distinct} "
                "distinct descriptors to learn them from. Ask for fewer, or add images."
            )
        if distinct < 2:
            # With nothing to learn from, one wide Gaussian describes whatever comes later.
            sample = np.outer([-1, 1], np.ones(sample.shape[1]))

        # 2. Shorten them by PCA.
        pca = PCA().fit(sample)
        self.mean_ = pca.mean_.astype(np.float32)
        self.components_ = pca.components_[: self.n_components].astype(np.float32)
        shortened = self._shorten(sample)

        # 3. Fit the mixture. A Gaussian that serves one image fits it exactly, so tells nothing.
        affordable = min(distinct // 100, len(images) ** 2 // 4)
        self.mixture_ = GaussianMixture(
            self.n_gaussians or int(np.clip(affordable, 1, most)),
            covariance_type="diag",
            init_params="random_from_data",
            # A looser fit encodes as well. The floor stops a Gaussian shrinking on to one point.
            tol=0.05,
            reg_covar=0.02 * float(shortened.var(axis=0).mean()),
            random_state=random.integers(2**32),
        ).fit(shortened)
        return self

    def transform(self, images: Images) -> Array:
        """Return a row for each image, `(n_images, 2 × n_gaussians × n_components)`."""
        check_is_fitted(self)
        return np.array(in_parallel(self._encode, as_batch(images), "Encoding", self.n_jobs))

    def _shorten(self, descriptors: Array) -> Array:
        return descriptors @ self.components_.T - self.components_ @ self.mean_

    def _encode(self, image: ArrayLike) -> Array:
        found = describe_image(image, self.describe, self.size_)
        shortened = self._shorten(found.descriptors)
        vector = fisher_vector(shortened, self.mixture_, found.sizes, self.softness)
        # Signed square roots, then each Gaussian's part, then the whole row.
        roots = np.copysign(np.sqrt(np.abs(vector)), vector)
        lengths = np.linalg.norm(roots, axis=(0, 2), keepdims=True)
        row = (roots / np.sqrt(np.where(lengths > 0, lengths, 1))).ravel()
        length = np.linalg.norm(row)
        return row / length if length > 0 else row
