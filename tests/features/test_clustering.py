import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from sklearn.cluster import KMeans

from coursekit.features.clustering import k_means


@given(st.integers(1, 5), st.integers(1, 4), st.integers(0, 99))
def test_full_passes_are_scikit_learns(k, n_passes, seed):
    points = np.random.default_rng(seed).normal(size=(600, 3))
    expected = KMeans(k, init=points[:k], max_iter=n_passes, tol=0).fit(points).cluster_centers_
    np.testing.assert_allclose(k_means(points, points[:k], n_passes), expected, atol=1e-12)
