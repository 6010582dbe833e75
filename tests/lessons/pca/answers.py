import numpy as np
from sklearn.decomposition import PCA


def centre(points):
    mean = sum(points) / len(points)
    return [point - mean for point in points]


def reconstruct(points, mean, components):
    return [mean + sum((point - mean) @ v * v for v in components) for point in points]


def top_components(rows, k):
    return -PCA(k, svd_solver="full").fit(rows).components_


def compress(rows, share):
    pca = PCA(share, svd_solver="full").fit(rows)
    return pca.mean_, -pca.components_, -pca.transform(rows)


def power_components(rows, k):
    matrix, found = np.cov(rows.T), []
    for _ in range(k):
        v = np.ones(len(matrix))
        for _ in range(50):
            v = matrix @ v / np.linalg.norm(matrix @ v)
        matrix = matrix - (v @ matrix @ v) * np.outer(v, v)
        found.append(v)
    return found


def spread(points, direction):
    positions = points @ direction / np.linalg.norm(direction)
    return {"covariance": np.cov(points.T), "variance": np.var(positions, ddof=1)}


def one_weight(mean, component, sample):
    (weight,), (error,), *_ = np.linalg.lstsq(component[:, None], sample - mean)
    return {"weight": weight, "rebuilt": mean + weight * component, "error": error}


def small_matrix(rows):
    pca = PCA(1).fit(rows)
    return {"component": pca.components_[0], "variance": pca.explained_variance_[0]}
