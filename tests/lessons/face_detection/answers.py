import numpy as np

from coursekit.models import overlaps


def box_sum(sums, top, left, height, width):
    pixels = np.diff(np.diff(sums, axis=0), axis=1)
    return pixels[top : top + height, left : left + width].sum()


def reweight(weights, labels, votes):
    error = weights @ (labels != votes)
    changed = weights * np.exp(-np.log((1 - error) / error) / 2 * labels * votes)
    return changed / changed.sum()


def overlap(first, second):
    return overlaps([first], [second])[0, 0]


def precision_and_recall(scores, is_hit, n_faces, threshold):
    reported = [hit for score, hit in zip(scores, is_hit) if score >= threshold]
    return [np.mean(reported), sum(reported) / n_faces]
