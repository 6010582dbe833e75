"""Recognise 3,000 scenes: dense SIFT, 400 words, a spatial pyramid and an intersection SVM.

Every side follows one recipe, from images in memory to an accuracy. The peers get our savings
too: words from a sample of the images, and one kernel matrix for all the machines. Those that
work in tiles compute only half of that matrix, as it is symmetric.
"""

from collections.abc import Callable
from functools import cache, partial
from typing import Any, NamedTuple

import numpy as np
from joblib import Parallel, delayed
from scipy.spatial.distance import cdist
from sklearn.cluster import KMeans, MiniBatchKMeans
from sklearn.multiclass import OneVsRestClassifier
from sklearn.svm import SVC

from benchmarks.speed import vlfeat
from benchmarks.speed.harness import Call, Job
from benchmarks.speed.jobs.words import N_WORDS, faiss_words
from coursekit import datasets, evaluate, features, pipelines
from coursekit.arrays import Array
from coursekit.datasets import Dataset

STEP, ONE_SIZE, THREE_SIZES = 8, (16,), (8, 16, 32)


class Stack(NamedTuple):
    """The steps in which the peers differ."""

    sift: Callable[[Array, int, int], tuple[Array, Array]]
    learn_words: Callable[[Array], Callable[[Array], Array]]
    l1: Callable[[Array, Array], Array]
    rows_in_a_tile: int


@cache
def scenes() -> tuple[Dataset, Dataset]:
    return evaluate.split(datasets.load("scenes15", per_class=200), 100)


def ours(patches: tuple[int, ...], train: Dataset, test: Dataset) -> Call:
    import cv2  # noqa: F401

    model = pipelines.spatial_pyramid(N_WORDS)
    if patches != THREE_SIZES:
        model.set_params(pyramid__describe=partial(features.root_sift, step=STEP, patch=patches))
    return lambda: model.fit(train.images, train.labels).score(test.images, test.labels)


def vlfeat_and_faiss() -> Stack:
    import faiss

    # By default, one image has too few descriptors for faiss to use a matrix product.
    faiss.cvar.distance_compute_blas_threshold = 0

    def learn_words(sample: Array) -> Callable[[Array], Array]:
        index = faiss.IndexFlatL2(128)
        index.add(faiss_words(sample))
        return lambda descriptors: index.search(descriptors, 1)[1][:, 0]

    l1 = partial(faiss.pairwise_distances, metric=faiss.METRIC_L1)
    return Stack(vlfeat.dense_sift, learn_words, l1, rows_in_a_tile=12)


def usual_opencv() -> Stack:
    """As tutorials write it: k-means to convergence, and a NumPy loop for the kernel."""
    import cv2

    def learn_words(sample: Array) -> Callable[[Array], Array]:
        return KMeans(N_WORDS, random_state=0).fit(sample).predict

    def l1(queries: Array, references: Array) -> Array:
        return np.array([2 - 2 * np.minimum(query, references).sum(axis=1) for query in queries])

    # The default blur of 1.6 pixels is too much for small patches.
    sift = partial(_opencv_sift, partial(cv2.SIFT.create, sigma=0.8))
    return Stack(sift, learn_words, l1, rows_in_a_tile=1500)


def tuned_opencv() -> Stack:
    import cv2

    def learn_words(sample: Array) -> Callable[[Array], Array]:
        k_means = MiniBatchKMeans(N_WORDS, init="random", n_init=1, batch_size=4096, max_iter=3)
        return k_means.set_params(compute_labels=False, random_state=0).fit(sample).predict

    # Only the first layer is read, so more would be blurred for nothing.
    sift = partial(_opencv_sift, partial(cv2.SIFT.create, nOctaveLayers=1, sigma=0.8))
    return Stack(sift, learn_words, partial(cdist, metric="cityblock"), rows_in_a_tile=64)


def _opencv_sift(
    create: Callable[[], Any], image: Array, step: int, patch: int
) -> tuple[Array, Array]:
    keypoints, centres = _keypoints(image.shape, step, patch)
    return create().compute(image, keypoints)[1], centres


@cache
def _keypoints(shape: tuple[int, ...], step: int, patch: int) -> tuple[list[Any], Array]:
    import cv2

    centres = features.sample_grid(np.zeros(shape), step, patch).positions
    # OpenCV's patch is 6 times a keypoint's size.
    return [cv2.KeyPoint(x, y, patch / 6, angle=0) for x, y in centres], centres


def peer(
    make: Callable[[], Stack], patches: tuple[int, ...], train: Dataset, test: Dataset
) -> Call:
    stack = make()

    def describe(image: Array) -> tuple[Array, Array]:
        grey = image if image.ndim == 2 else image[..., 0]
        found = [stack.sift(grey, STEP, patch) for patch in patches]
        descriptors, centres = map(np.concatenate, zip(*found))
        descriptors /= descriptors.sum(axis=1, keepdims=True) + 1e-9
        return np.sqrt(descriptors, out=descriptors), centres

    def pyramid(nearest: Callable[[Array], Array], image: Array) -> Array:
        descriptors, centres = describe(image)
        found = features.Occurrences(nearest(descriptors), centres, centres[:, 0])
        return features.pyramid_histogram(found, image.shape, N_WORDS).astype(np.float32)

    def recognise() -> float:
        each = Parallel(-1, prefer="threads")
        sampled = train.images[:: 15 * len(patches)]
        nearest = stack.learn_words(np.concatenate([describe(image)[0] for image in sampled]))
        known, new = (
            np.array(each(delayed(pyramid)(nearest, image) for image in part.images))
            for part in (train, test)
        )
        svm = OneVsRestClassifier(SVC(kernel="precomputed", C=10))
        svm.fit(_intersection(stack, known, known), train.labels)
        return svm.score(_intersection(stack, new, known), test.labels)

    return recognise


def _intersection(stack: Stack, queries: Array, references: Array) -> Array:
    """For rows that sum to 1, Σ min(q, v) is 1 − L1/2. Tiles of references fit the cache."""
    l1 = np.zeros((len(queries), len(references)))
    for start in range(0, len(references), stack.rows_in_a_tile):
        tile = slice(start, start + stack.rows_in_a_tile)
        first = start if queries is references else 0
        l1[first:, tile] = stack.l1(queries[first:], references[tile])
    return 1 - (np.maximum(l1, l1.T) if queries is references else l1) / 2


def as_accurate(ours: float, theirs: float) -> str:
    """Two points are two standard errors, with 1,500 test images."""
    remark = f"{theirs:.1%} right, to our {ours:.1%}"
    assert abs(ours - theirs) < 0.02, remark
    return remark


JOBS = [
    Job(
        f"3,000 scenes, {sizes}, against {name}",
        scenes,
        partial(ours, patches),
        {name: partial(peer, stack, patches)},
        as_accurate,
        rounds=rounds,
    )
    for sizes, patches, name, stack, rounds in [
        ("one patch size", ONE_SIZE, "VLFeat + faiss", vlfeat_and_faiss, 2),
        ("the default three sizes", THREE_SIZES, "VLFeat + faiss", vlfeat_and_faiss, 1),
        ("one patch size", ONE_SIZE, "the usual OpenCV script", usual_opencv, 1),
        ("one patch size", ONE_SIZE, "a tuned OpenCV script", tuned_opencv, 1),
    ]
]
