import math

import numpy as np
from sklearn.metrics import balanced_accuracy_score


def pixel_distance(first, second):
    return math.dist(first.ravel(), second.ravel())


def nearest_label(image, known_images, known_labels):
    return min(zip(known_images, known_labels), key=lambda pair: np.sum((pair[0] - image) ** 2))[1]


def balanced_accuracy(true, predicted):
    return balanced_accuracy_score(true, predicted)


def slide(scene, template):
    windows = np.lib.stride_tricks.sliding_window_view(scene, template.shape)
    return np.sqrt(((windows - template) ** 2).sum(axis=(2, 3)))
