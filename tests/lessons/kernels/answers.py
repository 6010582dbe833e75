from itertools import combinations, combinations_with_replacement

import numpy as np
from sklearn.metrics.pairwise import additive_chi2_kernel, chi2_kernel, polynomial_kernel


def kernel_scores(similarities, alphas, labels, b):
    return [b + sum(a * y * k for a, y, k in zip(alphas, labels, row)) for row in similarities]


def train_kernel_svm(matrix, labels, C, n_steps):
    times_with_slack, b = np.zeros(len(labels)), 0
    for done in range(n_steps):
        alphas = C * times_with_slack / max(done, 1)
        has_slack = labels * (matrix * labels @ alphas + b) < 1
        times_with_slack += has_slack
        b += C / (done + 1) * (labels @ has_slack)
    return C * times_with_slack / n_steps, b


def one_against_rest(matrix, labels, similarities, C, n_steps):
    scores = {}
    for name in set(labels):
        signs = 2 * (labels == name) - 1
        alphas, b = train_kernel_svm(matrix, signs, C, n_steps)
        scores[name] = kernel_scores(similarities, alphas, signs, b)
    return [max(scores, key=lambda name: scores[name][i]) for i in range(len(similarities))]


def chi_square_kernel(queries, references, width):
    return chi2_kernel(queries, references, gamma=1 / width)


def quadratic_lift(points):
    columns = [*points.T, np.ones(len(points))]
    pairs = combinations_with_replacement(range(len(columns)), 2)
    return np.transpose([columns[i] * columns[j] * len({i, j}) ** 0.5 for i, j in pairs])


def quadratic_score(support, labels, alphas, b, new):
    similarities = polynomial_kernel([new], support, degree=2, gamma=1)[0]
    w = (alphas * labels) @ quadratic_lift(support)
    return {"similarities": similarities, "score": w @ quadratic_lift(new[None])[0] + b}


def histogram_kernels(q, v, width):
    return {
        "intersection": (q.sum() + v.sum() - np.abs(q - v).sum()) / 2,
        "chi_square": -additive_chi2_kernel([q], [v])[0, 0],
        "kernel": chi_square_kernel([q], [v], width)[0, 0],
    }


def many_machines(n_classes, per_class, n_new):
    labels = np.arange(n_classes).repeat(per_class)
    return {
        "machines": len(list(combinations(range(n_classes), 2))),
        "images_each": np.isin(labels, [0, 1]).sum(),
        "shape": polynomial_kernel(np.ones((n_new, 1)), labels[:, None]).shape,
    }
