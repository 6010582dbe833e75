"""Find the nearest colour histogram by the exact earth mover's distance."""

from functools import partial

import numpy as np

from benchmarks.speed.harness import Call, Job, close_to
from coursekit import datasets, distances, features
from coursekit.arrays import Array


def products(n_queries: int, n_references: int) -> tuple[Array, Array, Array]:
    rows = features.ColourHistogram().transform(datasets.load("products").images)
    rows = np.random.default_rng(0).permutation(rows)
    return rows[:n_queries], rows[-n_references:], features.colour_ground_distances()


def ours(queries: Array, references: Array, ground: Array) -> Call:
    distances.earth_movers(queries[:1], queries[:1], ground)  # imports POT
    return lambda: distances.earth_movers(queries, references, ground, nearest=1)


def pot(queries: Array, references: Array, ground: Array) -> Call:
    import ot

    emd = partial(ot.emd2, center_dual=False, check_marginals=False)

    def solve(q: Array, v: Array) -> float:
        # POT is quicker without the empty bins.
        return emd(q[q > 0], v[v > 0], ground[np.ix_(q > 0, v > 0)])

    return lambda: np.array([[solve(q, v) for v in references] for q in queries])


def nearest(table: Array, *inputs: Array) -> Array:
    return np.array([table.argmin(axis=1), table.min(axis=1)])


JOBS = [
    Job(
        f"Nearest of {n_references} by earth mover's distance, {n_queries} queries, 512 bins",
        partial(products, n_queries, n_references),
        ours,
        {"POT on every pair": pot},
        close_to(1e-9),
        digest=nearest,
    )
    for n_queries, n_references in [(40, 40), (10, 400)]
]
