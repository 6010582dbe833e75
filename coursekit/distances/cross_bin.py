"""Distances between histograms that know which bins are neighbours.

Each needs a table about the bins. To give one to a classifier, fix that argument first:
`functools.partial(distances.earth_movers, ground=features.colour_ground_distances())`.
"""

import numpy as np
from numpy.typing import ArrayLike

from coursekit._fast import pairwise as fast
from coursekit._fast.transport import solve_nearest
from coursekit.arrays import Array, as_table
from coursekit.distances.pairs import as_histograms, as_pair, is_large

_SOLVER_SETTINGS = {
    "numItermax": 10**8,
    "log": True,
    "center_dual": False,
    "check_marginals": False,
}


def similarity_from(ground: ArrayLike) -> Array:
    """Turn the distances between bins into the similarities 1 − d/d_max, for `quadratic_form`.

    >>> similarity_from([[0, 1, 2], [1, 0, 1], [2, 1, 0]])[0]
    array([1. , 0.5, 0. ])
    """
    table = as_table(ground, "ground distances")
    if table.max() == 0:
        return np.ones_like(table)
    return 1 - table / table.max()


def quadratic_form(
    queries: ArrayLike, references: ArrayLike, similarity: ArrayLike | None = None
) -> Array:
    """Return (q − v)ᵀA(q − v) for every pair, `(n_queries, n_references)`. No root is taken.

    Parameters
    ----------
    similarity : (n_bins, n_bins) array
        The matrix A, which must be given: how alike each two bins are. See `similarity_from`.

    References
    ----------
    Hafner, Sawhney, Equitz, Flickner and Niblack, "Efficient color histogram indexing for
    quadratic form distance functions", IEEE Trans. PAMI 17(7), 1995.

    Examples
    --------
    >>> alike = [[1, 0.5, 0], [0.5, 1, 0.5], [0, 0.5, 1]]
    >>> quadratic_form([[1, 0, 0]], np.eye(3), alike)
    array([[0., 1., 2.]])
    """
    queries, references = as_pair(queries, references)
    matrix = _about_bins(similarity, queries.shape[1], "quadratic_form", "similarity")
    matrix = (matrix + matrix.T) / 2

    def formula(q: Array, v: Array) -> Array:
        return np.sum((q - v) @ matrix * (q - v), axis=-1)

    if is_large(queries, references):
        result = fast.quadratic_form(queries, references, matrix, formula)
    else:
        result = formula(queries[:, None], references)

    largest_value = max(np.abs(queries).max(initial=0), np.abs(references).max(initial=0))
    rounding_error = 1e-9 * largest_value**2 * np.abs(matrix).max(initial=0)
    if result.min(initial=0) < -rounding_error:
        raise ValueError(
            "This similarity matrix gives negative distances, so it is not positive semi-definite. "
            "If it holds distances between bins, pass it through distances.similarity_from."
        )
    return result.clip(min=0)


def earth_movers(
    queries: ArrayLike,
    references: ArrayLike,
    ground: ArrayLike | None = None,
    nearest: int | None = None,
) -> Array:
    """Return the least work that reshapes q into v, per unit moved, `(n_queries, n_references)`.

    All rows must have the same total. Each pair is a linear program, solved exactly by POT.

    Parameters
    ----------
    ground : (n_bins, n_bins) array
        The distance from each bin to each other, which must be given.
    nearest : int, optional
        Find only this many nearest references for each query. Those that are shown to be further
        are never solved, and get infinity. `NearestNeighbours` sets this for you.

    References
    ----------
    Rubner, Tomasi and Guibas, "The earth mover's distance as a metric for image retrieval",
    International Journal of Computer Vision 40(2), 2000.

    Examples
    --------
    >>> steps = [[0, 1, 2], [1, 0, 1], [2, 1, 0]]
    >>> earth_movers([[1, 0, 0]], np.eye(3), steps)
    array([[0., 1., 2.]])
    """
    import ot

    queries, references = as_histograms(queries, references)
    costs = _about_bins(ground, queries.shape[1], "earth_movers", "ground")
    if nearest is not None and nearest < 1:
        raise ValueError(f"nearest should be 1 or more, or None for all, but it is {nearest}.")
    totals = np.r_[queries.sum(axis=1), references.sum(axis=1)]
    if totals.size and totals.min() <= totals.max() * (1 - 1e-4):
        raise ValueError(
            f"These rows sum to between {totals.min():g} and {totals.max():g}, but earth can only "
            "be moved between equal heaps that are not empty. Divide each row by its sum."
        )
    queries = queries / queries.sum(axis=1, keepdims=True)
    references = references / references.sum(axis=1, keepdims=True)

    def solve(q: Array, v: Array) -> tuple[float, dict[str, Array]]:
        # Find flows from q's filled bins to v's, with the least Σ flow × ground distance.
        between = costs[np.ix_(q > 0, v > 0)]
        return ot.emd2(q[q > 0], v[v > 0], between, **_SOLVER_SETTINGS)

    result = np.empty((len(queries), len(references)))
    for row, query in enumerate(queries):
        if nearest is None:
            result[row] = [solve(query, reference)[0] for reference in references]
        else:
            result[row] = solve_nearest(query, references, costs, nearest, solve)
    return result


def _about_bins(matrix: ArrayLike | None, n_bins: int, function: str, name: str) -> Array:
    if matrix is None or np.shape(matrix) != (n_bins, n_bins):
        given = "none" if matrix is None else f"shape {np.shape(matrix)}"
        raise ValueError(
            f"For rows of {n_bins} bins, {function} needs a {name} matrix of shape "
            f"{(n_bins, n_bins)}, but was given {given}. For colours, start from "
            "features.colour_ground_distances(bins, space). A classifier takes "
            f"functools.partial(distances.{function}, {name}=matrix)."
        )
    return as_table(matrix, f"{name} values").astype(np.float64, copy=False)
