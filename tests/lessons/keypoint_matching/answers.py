import itertools
import math

import numpy as np


def respond(window, filters):
    return [np.vdot(weights, window) for weights in filters]


def find_word(x, top, leaves):
    branches = range(len(top))
    i = min(branches, key=lambda i: math.dist(x, top[i]))
    return i * len(top) + min(branches, key=lambda j: math.dist(x, leaves[i, j]))


def tf_idf(counts):
    idf = [math.log2(len(counts) / np.count_nonzero(c)) if c.any() else 0 for c in counts.T]
    return [row * idf / (row @ idf) for row in counts]


def trials_needed(share, size, confidence):
    return next(t for t in itertools.count(1) if 1 - (1 - share**size) ** t >= confidence)
