import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from coursekit.features import robust_pca


@settings(max_examples=10, deadline=None)
@given(st.integers(0, 99), st.sampled_from([(60, 90), (90, 60)]), st.sampled_from([1e-6, 1, 255]))
def test_a_planted_table_and_its_errors_are_recovered(seed, shape, unit):
    random = np.random.default_rng(seed)
    planted = random.normal(size=(shape[0], 2)) @ random.normal(size=(2, shape[1]))
    errors = (random.random(shape) < 0.05) * random.choice([-10, 10], shape)
    low_rank, sparse = robust_pca(unit * (planted + errors))
    assert np.allclose(low_rank / unit, planted, atol=1e-3)
    assert np.allclose(sparse / unit, errors, atol=1e-3)


def test_it_comes_near_the_least_cost_that_a_slow_solver_finds():
    table = np.random.default_rng(0).random((12, 20))
    penalty, sparse, dual = 20**-0.5, 0 * table, 0 * table
    for _ in range(1000):
        u, s, vt = np.linalg.svd(table - sparse + dual, full_matrices=False)
        best = u * np.maximum(s - 1, 0) @ vt
        left = table - best + dual
        sparse = np.sign(left) * np.maximum(abs(left) - penalty, 0)
        dual = left - sparse

    def cost(low_rank):
        return np.linalg.norm(low_rank, "nuc") + penalty * abs(table - low_rank).sum()

    assert cost(robust_pca(table)[0]) == pytest.approx(cost(best), rel=1e-3)


def test_awkward_input():
    assert not np.any(robust_pca(np.zeros((3, 4))))
    assert np.allclose(sum(robust_pca([[1, 2, 3]])), [[1, 2, 3]], atol=1e-3)
    with pytest.raises(ValueError, match="above 0"):
        robust_pca(np.eye(3), penalty=0)
