import numpy as np
from scipy.optimize import brentq
from scipy.special import softmax
from sklearn.metrics import roc_curve


def learning_step(weights, patch, target, rate):
    shortfall = target - sum(weight * pixel for weight, pixel in zip(weights, patch))
    return [weight + rate * shortfall * pixel for weight, pixel in zip(weights, patch)]


def cut_into_patches(image, size):
    return [
        image[top : top + size, left : left + size].ravel()
        for top in range(0, image.shape[0], size)
        for left in range(0, image.shape[1], size)
    ]


def attend(queries, keys, values):
    return [
        np.average(values, axis=0, weights=softmax(keys @ query / len(query) ** 0.5))
        for query in queries
    ]


def equal_error_rate(genuine, impostor):
    same = [True] * len(genuine) + [False] * len(impostor)
    impostors_in, genuine_in, _ = roc_curve(
        same, -np.r_[genuine, impostor], drop_intermediate=False
    )
    return min(map(max, impostors_in, 1 - genuine_in))


def rate_per_pair(overall, gallery_size):
    return brentq(lambda rate: 1 - (1 - rate) ** gallery_size - overall, 0, 1)
