import math

import numpy as np
from scipy.signal import correlate2d
from scipy.spatial.distance import cdist


def texton_histogram(image, filters, textons, step):
    maps = [correlate2d(image / np.std(image), each, "valid")[::step, ::step] for each in filters]
    words = cdist(np.reshape(maps, (len(filters), -1)).T, textons).argmin(axis=1)
    return [np.mean(words == word) for word in range(len(textons))]


def strongest_responses(responses, n_angles):
    columns = []
    for scale in np.split(responses, responses.shape[1] // (2 * n_angles + 1), axis=1):
        edges, bars, spot = np.split(scale, [n_angles, 2 * n_angles], axis=1)
        columns += [np.hstack([edges, -edges]).max(axis=1), bars.max(axis=1), spot[:, 0]]
    return np.transpose(columns)


def find_word(x, top, leaves):
    branches = range(len(top))
    i = min(branches, key=lambda i: math.dist(x, top[i]))
    return i * len(top) + min(branches, key=lambda j: math.dist(x, leaves[i, j]))


def tf_idf(counts):
    idf = [math.log2(len(counts) / np.count_nonzero(c)) if c.any() else 0 for c in counts.T]
    return [row * idf / (row @ idf) for row in counts]


def search(weights, queries):
    return 1 - cdist(queries, weights, "cityblock") / 2


def down_the_tree(value, top, leaves):
    word = find_word([value], top[:, None], leaves[..., None])
    return {"word": word, "nearest": cdist([[value]], leaves.reshape(-1, 1)).argmin()}


def one_score(counts, query):
    idf = np.log(4 / np.count_nonzero(counts, axis=0))
    weights = counts[0] * idf / (counts[0] @ idf)
    return {"weights": weights, "score": search([weights], [query * idf / (query @ idf)])[0, 0]}
