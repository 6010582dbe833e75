import numpy as np
from sklearn.metrics import hinge_loss
from sklearn.metrics.pairwise import chi2_kernel


def classify(points, w, b):
    return np.sign(points.dot(w) + b)


def clearance(points, labels, w, b):
    length = np.sqrt(sum(w**2))
    on_the_line = -b * w / length**2
    return min(y * (x - on_the_line) @ w / length for x, y in zip(points, labels))


def soft_margin_cost(points, labels, w, b, C):
    return 0.5 * np.linalg.norm(w) ** 2 + C * len(points) * hinge_loss(labels, points @ w + b)


def kernel_scores(similarities, alphas, labels, b):
    return [b + sum(a * y * k for a, y, k in zip(alphas, labels, row)) for row in similarities]


def chi_square_kernel(queries, references, width):
    return chi2_kernel(queries, references, gamma=1 / width)
