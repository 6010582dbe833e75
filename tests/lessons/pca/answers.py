import numpy as np
from sklearn.decomposition import PCA


def centre(points):
    mean = sum(points) / len(points)
    return [point - mean for point in points]


def variance_along(points, direction):
    return direction @ np.cov(points.T) @ direction / (direction @ direction)


def reconstruct(points, mean, components):
    return [mean + sum((point - mean) @ v * v for v in components) for point in points]


def components_needed(variances, share):
    k = 1
    while sum(variances[:k]) < share * sum(variances):
        k += 1
    return k


def top_components(rows, k):
    return -PCA(k, svd_solver="full").fit(rows).components_
