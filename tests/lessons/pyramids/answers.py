from collections import Counter

import numpy as np
from scipy.special import softmax
from scipy.stats import norm

from coursekit import features, set_kernels


def pyramid_score(intersections):
    total = before = 0
    for level, pairs in enumerate(intersections):
        total += (pairs - before) * 0.5**level
        before = pairs
    return total


def cell_numbers(positions, shape, level):
    cell_height, cell_width = np.divide(shape, 2**level)
    return [y // cell_height * 2**level + x // cell_width for x, y in positions]


def responsibilities(x, weights, means, variances):
    return softmax(np.log(weights) + norm.logpdf(x, means, np.sqrt(variances)))


def grid_intersections(first, second, levels):
    def histogram(points, side):
        return Counter(tuple(np.floor(point / side)) for point in points)

    sides = 2 ** np.arange(levels + 1)
    return [(histogram(first, side) & histogram(second, side)).total() for side in sides]


def pyramid_row(words, positions, shape, n_words, levels):
    found = features.Occurrences(words, positions - 0.5, np.ones(len(words)))
    return features.pyramid_histogram(found, shape, n_words, levels)


def shifts_and_spreads(descriptors, weights, means, variances):
    def likelihood(means, deviations):
        densities = norm.pdf(descriptors[:, None], means, deviations).prod(axis=2)
        return np.log(densities @ weights).mean()

    # The definition: slopes of the log-likelihood, found numerically.
    deviations, slopes = np.sqrt(variances), np.zeros((2, *means.shape))
    both = np.array([means, deviations])
    for place in np.ndindex(both.shape):
        step = np.zeros(both.shape)
        step[place] = 1e-5
        slopes[place] = (likelihood(*both + step) - likelihood(*both - step)) / 2e-5
    shifts, spreads = slopes * deviations / np.sqrt(weights[:, None])
    return shifts, spreads / np.sqrt(2)


def match_by_hand(first, second):
    sets = [first[:, None]], [second[:, None]]
    return {
        "intersections": grid_intersections(first[:, None], second[:, None], 3),
        "score": set_kernels.pyramid_match(*sets, extent=8, levels=3, normalise=False).item(),
    }


def two_layouts(first, second):
    corners = np.array([[0, 0], [1, 0], [0, 1], [1, 1]])

    def row(counts):
        cells, words = np.repeat(np.indices((4, 2)).reshape(2, -1), counts.ravel(), axis=1)
        return pyramid_row(words, corners[cells] + 0.5, (2, 2), 2, 1)

    one, other = row(first), row(second)
    return {"bag": 2 * np.minimum(one, other)[:2].sum(), "pyramid": np.minimum(one, other).sum()}
