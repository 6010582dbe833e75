import warnings

import numpy as np
from scipy.cluster.vq import kmeans2, vq
from scipy.spatial.distance import cdist

from coursekit import features


def fill_bag(document, vocabulary):
    known = [word for word in document if word in vocabulary]
    return [sum(each == word for each in known) / len(known) for word in vocabulary]


def clustering_error(points, centres):
    return sum(min(row) ** 2 for row in cdist(points, centres))


def k_means(points, start, rounds):
    with warnings.catch_warnings(action="ignore"):  # SciPy warns of an empty cluster.
        return kmeans2(1.0 * points, 1.0 * start, rounds, minit="matrix")[0]


def spread_starts(points, k):
    chosen = [0]
    for _ in range(k - 1):
        chosen.append(cdist(points, points[chosen]).min(axis=1).argmax())
    return points[chosen]


def two_rounds(points):
    column = points[:, None]
    first, second = (k_means(column, column[:2], rounds) for rounds in (1, 2))
    return {"first": first[:, 0], "second": second[:, 0], "error": clustering_error(column, second)}


def small_bag(words, descriptors):
    chosen = vq(1.0 * descriptors, 1.0 * words)[0]
    return {"chosen": chosen, "histogram": fill_bag(chosen, range(3))}


def sizes(width, height, step, k):
    found = features.dense_sift(np.random.default_rng(0).random((height, width)), int(step))
    return {"patches": len(found), "vocabulary": k * found.descriptors.shape[1], "row": k}
