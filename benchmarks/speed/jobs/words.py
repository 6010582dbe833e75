"""The parts of a bag of words: dense SIFT, learning a vocabulary, and finding nearest words."""

from functools import cache, partial

import numpy as np
from skimage import data
from sklearn.cluster import KMeans
from sklearn.metrics import pairwise_distances_argmin, pairwise_distances_argmin_min

from benchmarks.speed import vlfeat
from benchmarks.speed.harness import Call, Job
from coursekit import datasets, features
from coursekit.arrays import Array

N_WORDS = 400


def photograph() -> tuple[Array]:
    return (data.camera()[::2, ::2].copy(),)


def our_sift(image: Array) -> Call:
    return lambda: features.dense_sift(image).descriptors


def vlfeat_sift(image: Array) -> Call:
    return lambda: vlfeat.dense_sift(image)[0]


def point_the_same_way(ours: Array, theirs: Array) -> str:
    """VLFeat's fast mode only approximates the Gaussian window, so they cannot be equal."""
    assert ours.shape == theirs.shape, f"Shapes {ours.shape} and {theirs.shape}."
    cosine = np.vecdot(ours, theirs).mean()
    assert cosine > 0.97, f"The mean cosine is {cosine:.3f}."
    return f"mean cosine {cosine:.3f}"


@cache
def descriptors() -> tuple[Array, Array]:
    """Return 100,000 descriptors of scenes to learn from, and 20,000 others to judge by."""
    scenes = datasets.load("scenes15", per_class=16).images
    table = np.concatenate([features.root_sift(scene, step=8).descriptors for scene in scenes])
    table = np.random.default_rng(0).permutation(table)
    return table[:100_000], table[-20_000:]


def our_vocabulary(table: Array, _: Array) -> Call:
    return lambda: features.Vocabulary(N_WORDS).fit(table).words_


def faiss_words(table: Array, passes: int = 6, per_word: int = 150) -> Array:
    import faiss

    k_means = faiss.Kmeans(128, N_WORDS, niter=passes, max_points_per_centroid=per_word)
    k_means.train(table)
    return np.asarray(k_means.centroids)


def faiss_vocabulary(passes: int, per_word: int, table: Array, _: Array) -> Call:
    import faiss  # noqa: F401

    return lambda: faiss_words(table, passes, per_word)


def converged_vocabulary(table: Array, _: Array) -> Call:
    return lambda: KMeans(N_WORDS, random_state=0).fit(table).cluster_centers_


def inertia(words: Array, _: Array, held_out: Array) -> float:
    return float(np.mean(pairwise_distances_argmin_min(held_out, words)[1] ** 2))


def fit_as_well(ours: float, theirs: float) -> str:
    """We may be 2% worse than the best. A quick peer may be ½% worse than we are."""
    remark = f"our inertia is {ours / theirs - 1:+.1%} on theirs"
    assert 0.995 < ours / theirs < 1.02, remark
    return remark


def descriptors_and_words() -> tuple[Array, features.Vocabulary]:
    table, _ = descriptors()
    return table, features.Vocabulary(N_WORDS).fit(table)


def our_assignment(table: Array, vocabulary: features.Vocabulary) -> Call:
    return lambda: vocabulary.predict(table)


def faiss_assignment(table: Array, vocabulary: features.Vocabulary) -> Call:
    import faiss

    return lambda: faiss.knn(table, vocabulary.words_, 1)[1][:, 0]


def scikit_learn_assignment(table: Array, vocabulary: features.Vocabulary) -> Call:
    return lambda: pairwise_distances_argmin(table, vocabulary.words_)


def same_but_for_near_ties(ours: Array, theirs: Array) -> None:
    assert np.mean(ours == theirs) > 0.9999, f"{np.sum(ours != theirs)} words differ."


JOBS = [
    Job(
        "Dense SIFT, 256 × 256, step 8",
        photograph,
        our_sift,
        {"VLFeat's fast mode": vlfeat_sift},
        point_the_same_way,
    ),
    Job(
        f"Learn {N_WORDS} words from 100,000 descriptors, within 2% of the best inertia",
        descriptors,
        our_vocabulary,
        {
            "faiss, 6 passes of 150 a word": partial(faiss_vocabulary, 6, 150),
            "faiss, 4 of 250": partial(faiss_vocabulary, 4, 250),
            "scikit-learn to convergence": converged_vocabulary,
        },
        fit_as_well,
        digest=inertia,
    ),
    Job(
        f"Nearest of {N_WORDS} words, 100,000 descriptors",
        descriptors_and_words,
        our_assignment,
        {"faiss": faiss_assignment, "scikit-learn": scikit_learn_assignment},
        same_but_for_near_ties,
    ),
]
