"""Compare every histogram of one table with every histogram of another."""

from functools import partial

import numpy as np
from scipy.spatial.distance import cdist
from sklearn.metrics.pairwise import additive_chi2_kernel

from benchmarks.speed.harness import Call, Job, Side, close_to
from coursekit import distances, features, kernels
from coursekit.arrays import Array

N_ROWS = 1000


def random_histograms(n_rows: int, n_bins: int, empty: float, seed: int) -> Array:
    rows = np.random.default_rng(seed).random((n_rows, n_bins))
    rows -= empty
    rows.clip(0, out=rows)
    rows /= rows.sum(axis=1, keepdims=True)
    return rows


def floats(n_queries: int, n_bins: int, empty: float, dtype: str) -> tuple[Array, ...]:
    return tuple(
        random_histograms(n_rows, n_bins, empty, seed).astype(dtype)
        for seed, n_rows in enumerate([n_queries, N_ROWS])
    )


def word_counts(n_sizes: int, dtype: str) -> tuple[Array, ...]:
    """Return pyramids of 200 words, with a quarter of the bins filled, much as for scenes."""
    random, rows = np.random.default_rng(0), []
    for n_patches in 961 - random.integers(n_sizes, size=2 * N_ROWS):
        words = random.choice(200, n_patches, p=random.dirichlet(np.full(200, 0.3)))
        found = features.Occurrences(words, random.random((n_patches, 2)) * 255, np.ones(n_patches))
        rows.append(features.pyramid_histogram(found, (256, 256), 200))
    return tuple(np.split(np.array(rows, dtype), 2))


def calling(measure: distances.Pairwise) -> Side:
    return partial(partial, measure)


def scikit_learn_chi_square(queries: Array, references: Array) -> Array:
    return -additive_chi2_kernel(queries, references)


def opencv_chi_square(queries: Array, references: Array) -> Call:
    import cv2

    compare, method, rows = cv2.compareHist, cv2.HISTCMP_CHISQR_ALT, list(references)
    return lambda: np.array([[compare(q, v, method) for v in rows] for q in queries]) / 2


def scipy_jeffrey(queries: Array, references: Array) -> Array:
    return 2 * cdist(queries, references, "jensenshannon") ** 2


def scipy_intersection(queries: Array, references: Array) -> Array:
    return 1 - cdist(queries, references, "cityblock") / 2


def faiss_in_tiles(metric: str, offset: float, factor: float, *tables: Array) -> Call:
    """faiss is up to twice as quick if it is given only as many references as fit the cache."""
    import faiss

    queries, references = (table.astype(np.float32) for table in tables)
    tiles = np.array_split(references, 1 + references.nbytes // 400_000)
    compare = partial(faiss.pairwise_distances, queries, metric=getattr(faiss, metric))
    return lambda: offset + factor * np.hstack([compare(tile) for tile in tiles])


# faiss and OpenCV work only in float32, so they are left out where float64 is asked for.
CHI_SQUARE: dict[str, dict[str, Side]] = {
    "float32": {"scikit-learn": calling(scikit_learn_chi_square), "OpenCV": opencv_chi_square},
    "float64": {"scikit-learn": calling(scikit_learn_chi_square)},
}
INTERSECTION: dict[str, dict[str, Side]] = {
    "float32": {"faiss L1": partial(faiss_in_tiles, "METRIC_L1", 1, -0.5)},
    "float64": {"SciPy L1": calling(scipy_intersection)},
}
JEFFREY: dict[str, Side] = {
    "SciPy": calling(scipy_jeffrey),
    "faiss in float32": partial(faiss_in_tiles, "METRIC_JensenShannon", 0, 2),
}
AGREE = {"float32": close_to(1e-4, 1e-5), "float64": close_to(1e-10, 1e-12)}
SHAPES = [(n_bins, empty) for n_bins in (512, 4200) for empty in (0, 0.8)]


def _title(measure: str, n_queries: int, n_bins: int, empty: float, dtype: str) -> str:
    filling = f"{empty:.0%} zeros" if empty else "dense"
    return f"{measure}, {n_queries:,} × {N_ROWS:,}, {n_bins:,} bins, {filling}, {dtype}"


def _jobs() -> list[Job]:
    chi_square, jeffrey = calling(distances.chi_square), calling(distances.jeffrey)
    intersection, jobs = calling(kernels.intersection), []
    for dtype, peers in CHI_SQUARE.items():
        for n_bins, empty in SHAPES:
            case = N_ROWS, n_bins, empty, dtype
            title, inputs = _title("Chi-square", *case), partial(floats, *case)
            rounds = 3 if n_bins == 512 else 1
            jobs.append(Job(title, inputs, chi_square, peers, AGREE[dtype], rounds))
    for n_bins, empty in SHAPES:
        # With 1,000 queries of 4,200 bins, each peer would take most of a minute.
        case = N_ROWS if n_bins == 512 else 100, n_bins, empty, "float64"
        title, inputs = _title("Jeffrey", *case), partial(floats, *case)
        jobs.append(Job(title, inputs, jeffrey, JEFFREY, AGREE["float32"], rounds=1))
    for dtype, peers in INTERSECTION.items():
        for sizes, n_sizes in ("one size", 1), ("30 sizes", 30):
            title = f"Intersection, 1,000 × 1,000 pyramids of words, images of {sizes}, {dtype}"
            inputs = partial(word_counts, n_sizes, dtype)
            jobs.append(Job(title, inputs, intersection, peers, AGREE[dtype]))
        case = N_ROWS, 512, 0, dtype
        title, inputs = _title("Intersection", *case), partial(floats, *case)
        jobs.append(Job(title, inputs, intersection, peers, AGREE[dtype]))
    return jobs


JOBS = _jobs()
