"""Compare two sets by the overlap of the Gaussians fitted to them."""

import numpy as np

from coursekit.arrays import Array, check_positive
from coursekit.set_kernels.sets import Sets, as_sets


def bhattacharyya(queries: Sets, references: Sets, extra_variance: float = 1e-3) -> Array:
    """Fit a Gaussian to each set, and return ∫√(p q) for every pair, from 0 to 1.

    `extra_variance` is added in every direction, so that a set with fewer features than
    dimensions still has a density. The Gaussians are fitted to the features as they are; the
    paper can also fit them in the space of a second kernel.

    References
    ----------
    Kondor and Jebara, "A kernel between sets of vectors", ICML 2003.

    Examples
    --------
    >>> bhattacharyya([[[0], [2]]], [[[2], [0]], [[4], [6]]]).round(2)
    array([[1.  , 0.37]])
    """
    check_positive("extra_variance", extra_variance)
    first, second = as_sets(queries, references)

    # 1. Fit a Gaussian to each set.
    query_gaussians = zip(*_fit(first, extra_variance))
    means, covariances, log_volumes = _fit(second, extra_variance)

    # 2. Two Gaussians overlap less if their means are apart, or if their shapes differ.
    rows = []
    for mean, covariance, log_volume in query_gaussians:
        average, gaps = (covariance + covariances) / 2, mean - means
        mean_term = np.vecdot(gaps, np.linalg.solve(average, gaps[..., None])[..., 0]) / 8
        shape_term = _log_volume(average) - (log_volume + log_volumes) / 2
        rows.append(np.exp(-mean_term - shape_term))

    # 3. An empty set overlaps nothing.
    sizes = np.outer([len(each) for each in first], [len(each) for each in second])
    return np.where(sizes > 0, rows, 0)


def _fit(sets: list[Array], extra_variance: float) -> tuple[Array, Array, Array]:
    """Return each set's mean, covariance and log volume. A lone feature has no spread itself."""
    means = np.array([each.sum(axis=0) / max(1, len(each)) for each in sets])
    centred = [each - mean for each, mean in zip(sets, means)]
    covariances = np.array([each.T @ each / max(1, len(each) - 1) for each in centred])
    covariances += extra_variance * np.eye(means.shape[1])
    return means, covariances, _log_volume(covariances)


def _log_volume(covariances: Array) -> Array:
    return np.linalg.slogdet(covariances).logabsdet / 2
