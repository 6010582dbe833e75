import numpy as np
from scipy.special import softmax
from scipy.stats import norm


def mean_best_match(alike):
    return sum(sum(map(max, table)) / len(table) for table in (alike, alike.T)) / 2


def pyramid_score(intersections):
    total = before = 0
    for level, pairs in enumerate(intersections):
        total += (pairs - before) * 0.5**level
        before = pairs
    return total


def cell_numbers(positions, shape, level):
    cell_height, cell_width = np.divide(shape, 2**level)
    return [y // cell_height * 2**level + x // cell_width for x, y in positions]


def count_votes(targets, weights, shape):
    edges = [np.arange(side + 1) - 0.5 for side in shape]
    return np.histogram2d(targets[:, 1], targets[:, 0], edges, weights=weights)[0]


def responsibilities(x, weights, means, variances):
    return softmax(np.log(weights) + norm.logpdf(x, means, np.sqrt(variances)))
