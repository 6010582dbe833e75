"""Find the nearest histograms by earth mover's distance, without solving every pair."""

from collections.abc import Callable

import numpy as np

from coursekit.arrays import Array

Solve = Callable[[Array, Array], tuple[float, dict[str, Array]]]


def solve_nearest(query: Array, references: Array, costs: Array, k: int, solve: Solve) -> Array:
    """Return the distance to each reference, or infinity where it cannot be among the k nearest.

    `solve(q, v)` returns the distance and POT's log, whose "u" prices q's filled bins.
    """
    amounts, costs = query[query > 0], costs[query > 0]
    found = np.full(len(references), np.inf)
    # At the least, each bin's earth comes from the nearest bin that the query fills.
    lower_bounds = references @ costs.min(axis=0)
    for n_solved in range(1, len(references) + 1):
        index = lower_bounds.argmin()
        found[index], log = solve(query, references[index])
        lower_bounds[index] = np.inf
        # Any prices with u[i] + w[j] ≤ costs[i, j] give a lower bound q·u + v·w on the work, for
        # every v (weak duality). The solver has just found a good u.
        prices = (costs - log["u"][:, None]).min(axis=0)
        lower_bounds = np.maximum(lower_bounds, amounts @ log["u"] + references @ prices)
        if n_solved >= k and lower_bounds.min() > np.sort(found)[k - 1] + 1e-9:
            break
    return found
