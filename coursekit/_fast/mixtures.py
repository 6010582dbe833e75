"""Share thousands of descriptors among the Gaussians of a mixture, in float32."""

import numpy as np

from coursekit.arrays import Array

_BATCH_SIZE = 512


def soft_sums(
    table: Array, importance: Array, weights: Array, means: Array, variances: Array, softness: float
) -> list[Array]:
    """Return Σ r, Σ r x and Σ r x² for each Gaussian, with each term times its `importance`.

    A Gaussian's logarithm is linear in (1, x, x²), so one matrix product with those powers scores
    every Gaussian, and a second makes all three sums.
    """
    constants = np.log(weights) - (means**2 / variances + np.log(variances)).sum(1)[:, None] / 2
    coefficients = np.hstack([constants, means / variances, -0.5 / variances], dtype=np.float32)
    coefficients /= softness
    sums = np.zeros(coefficients.shape)
    for start in range(0, len(table), _BATCH_SIZE):
        batch = table[start : start + _BATCH_SIZE]
        powers = np.hstack([np.ones((len(batch), 1)), batch, batch * batch], dtype=np.float32)
        shares = coefficients @ powers.T
        shares -= shares.max(axis=0)
        # Smaller shares change nothing, and would become subnormal floats, which are very slow.
        np.exp(np.maximum(shares, -30, out=shares), out=shares)
        shares *= (importance[start : start + _BATCH_SIZE] / shares.sum(axis=0)).astype(np.float32)
        sums += shares @ powers
    return np.hsplit(sums, [1, 1 + table.shape[1]])
