"""Right answers to the eigenfaces assignment, written differently from the master's."""

import numpy as np
from scipy.ndimage import uniform_filter
from sklearn.decomposition import PCA


def remove_lamp(rows, patterns):
    _, lengths, directions = np.linalg.svd(patterns, full_matrices=False)
    span = directions[lengths > 1e-9]
    return [row - span @ row @ span for row in rows]


def face_space(rows, k):
    _, lengths, directions = np.linalg.svd(rows - rows.mean(axis=0), full_matrices=False)
    variances = [each**2 / (len(rows) - 1) for each in lengths[:k] if each > 1e-5 * lengths[0]]
    return rows.mean(axis=0), -directions[: len(variances)].astype(np.float32), variances


def fit_visible(row, visible, mean, basis):
    return np.linalg.pinv((basis * visible).T) @ np.where(visible, row - mean, 0)


def trusted_pixels(residuals, size, count):
    def suspicion(place):
        window = tuple(slice(max(0, at - size // 2), at + size // 2 + 1) for at in place)
        return abs(residuals[window]).mean()

    trusted = np.zeros(residuals.shape, bool)
    for place in sorted(np.ndindex(residuals.shape), key=suspicion)[:count]:
        trusted[place] = True
    return trusted


def similarities(weights, stored, variances):
    def cosine(w, u):
        return w @ u / (np.sqrt((w @ w) * (u @ u)) or 1)

    return [[cosine(w, u) for u in stored / variances**0.5] for w in weights / variances**0.5]


def match_curve(scores, names, true_names):
    ranks = [
        len(set(names[row >= row[names == truth].max()])) for row, truth in zip(scores, true_names)
    ]
    return np.bincount(ranks, minlength=len(set(names)) + 1).cumsum()[1:] / len(ranks)


def recognise(photographs, names, visitors):
    """Weigh the pixels softly, and compare the later weights by Euclidean distance."""
    lamps = np.vstack([np.ones(56 * 46), np.indices((56, 46)).reshape(2, -1) / 50])
    pca = PCA(40, random_state=0)
    stored = pca.fit_transform(remove_lamp(np.log(photographs).reshape(len(names), -1), lamps))
    basis, answers = np.vstack([pca.components_, lamps]), []
    for visitor in visitors:
        row, say = np.log(visitor).ravel() - pca.mean_, 1
        for _ in range(4):
            fit = np.linalg.solve((basis * say) @ basis.T, (basis * say) @ row)
            errors = uniform_filter((row - fit @ basis).reshape(56, 46) ** 2, 3).ravel()
            say = 1 / (0.1 + errors) ** 2
        answers.append(names[np.linalg.norm(stored[:, 3:] - fit[3:40], axis=1).argmin()])
    return answers
