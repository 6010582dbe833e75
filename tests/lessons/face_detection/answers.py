import numpy as np
from scipy.optimize import minimize_scalar
from sklearn.metrics import average_precision_score

from coursekit import models


def box_sum(sums, top, left, height, width):
    pixels = np.diff(np.diff(sums, axis=0), axis=1)
    return pixels[top : top + height, left : left + width].sum()


def boosting_round(votes, labels, weights):
    best = (votes @ (labels * weights)).argmax()
    wrong = votes[best] != labels
    error = weights @ wrong
    return best, np.arctanh(1 - 2 * error), weights / np.where(wrong, 2 * error, 2 - 2 * error)


def overlap(first, second):
    return models.overlaps([first], [second])[0, 0]


def suppress(boxes, scores, limit):
    return models.suppress(boxes, scores, limit)


def average_precision(scores, is_hit, n_faces):
    return average_precision_score(is_hit, scores) * is_hit.sum() / n_faces


def one_round(weights, labels, votes):
    agreements = votes * labels
    fits = [minimize_scalar(lambda a, y=y: weights @ np.exp(-a * y)) for y in agreements]
    best = int(np.argmax([fit.x for fit in fits]))
    changed = weights * np.exp(-fits[best].x * agreements[best])
    return {"alpha": fits[best].x, "weights": changed / changed.sum()}


def cascade_counts(n_faces, n_others, stages, kept, passed):
    for _ in range(stages):
        n_others *= passed
    found = n_faces * np.prod([kept] * stages)
    return {"recall": found / n_faces, "precision": 1 - n_others / (n_others + found)}
