import numpy as np
from scipy.spatial.distance import jensenshannon

from coursekit import distances


def bin_shares(bin_numbers, n_bins):
    return [np.mean(bin_numbers == number) for number in range(n_bins)]


def match_scores(query, stored):
    return [sum(map(min, query, row)) / sum(row) for row in stored]


def chi_square(q, v):
    return np.sum((q - v) ** 2 / (q + v + 1e-12))


def jeffrey(q, v):
    return 2 * jensenshannon(q, v) ** 2


def quadratic_forms(q, stored, similarity):
    return distances.quadratic_form([q], stored, similarity)[0]
