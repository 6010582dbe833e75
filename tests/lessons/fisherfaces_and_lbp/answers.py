import numpy as np


def fisher_ratio(first, second):
    gap = np.mean(second) - np.mean(first)
    return gap * gap / (len(first) * np.var(first) + len(second) * np.var(second))


def within_scatter(rows, labels):
    offsets = [row - rows[labels == label].mean(axis=0) for row, label in zip(rows, labels)]
    return sum(np.outer(offset, offset) for offset in offsets)


def pattern_code(patch):
    ring = [(1, 2), (0, 2), (0, 1), (0, 0), (1, 0), (2, 0), (2, 1), (2, 2)]
    return sum(2**bit for bit, place in enumerate(ring) if patch[place] >= patch[1, 1])


def grid_histogram(bins, cell, n_bins):
    counts = np.zeros((bins.shape[0] // cell, bins.shape[1] // cell, n_bins))
    for (row, column), value in np.ndenumerate(bins):
        counts[row // cell, column // cell, value] += 1
    return counts.ravel() / counts.sum()
