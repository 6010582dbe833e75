import numpy as np
from scipy import stats


def mean_colour(image):
    return [image[:, :, channel].mean() for channel in range(3)]


def all_differences(first, second):
    return [[one - other for other in second] for one in first]


def class_mean(rows, labels, wanted):
    return np.average(rows, axis=0, weights=labels == wanted)


def group_means(values, groups):
    return [values[groups == group].mean() for group in np.unique(groups)]


def positions_along(rows, direction):
    return np.sum(rows * direction, axis=1) / np.sum(direction**2) ** 0.5


def geometric_mean(values):
    return stats.gmean(values)
