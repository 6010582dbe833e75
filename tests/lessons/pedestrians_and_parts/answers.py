from collections import Counter

import numpy as np
from scipy.signal import correlate
from skimage.feature import hog


def cell_histograms(image, cell):
    histograms = np.zeros((len(image) // cell, image.shape[1] // cell, 9))
    for y, x in np.ndindex(cell * len(histograms), cell * histograms.shape[1]):
        right = image[y, x + 1] - image[y, x - 1] if 0 < x < image.shape[1] - 1 else 0
        down = image[y + 1, x] - image[y - 1, x] if 0 < y < len(image) - 1 else 0
        angle = np.angle(complex(right, down), deg=True) % 180
        histograms[y // cell, x // cell, int(angle / 20)] += abs(complex(right, down))
    return histograms


def normalise_blocks(cells):
    def block(row, column):
        numbers = cells[row : row + 2, column : column + 2].ravel()
        return numbers / (np.linalg.norm(numbers) or 1)

    return [[block(r, c) for c in range(cells.shape[1] - 1)] for r in range(len(cells) - 1)]


def score_windows(blocks, template):
    return correlate(blocks, template, "valid")[..., 0]


def count_votes(targets, weights, shape):
    edges = [np.arange(side + 1) - 0.5 for side in shape]
    return np.histogram2d(targets[:, 1], targets[:, 0], edges, weights=weights)[0]


def best_placements(scores, stiffness):
    y, x = np.indices(scores.shape)
    best = [
        np.max(scores - stiffness * ((y - r) ** 2 + (x - c) ** 2)) for r, c in zip(y.flat, x.flat)
    ]
    return np.reshape(best, scores.shape)


def search_size(cell, bins, window, image):
    tops, lefts = (range(0, whole - part + 1, cell) for whole, part in zip(image, window))
    length = hog(np.zeros(window), bins, (cell, cell), (2, 2)).size
    return {"length": length, "windows": len(tops) * len(lefts)}


def election(offsets, positions):
    tally = Counter()
    for position, stored in zip(positions, offsets):
        for offset in stored:
            tally[tuple(position + offset)] += 1 / len(stored)
    centre, total = tally.most_common(1)[0]
    return {"centre": centre, "total": total}
