import cmath
import math

from scipy.spatial.distance import cdist
from sklearn.preprocessing import normalize


def fill_bag(document, vocabulary):
    known = [word for word in document if word in vocabulary]
    return [sum(each == word for each in known) / len(known) for word in vocabulary]


def direction_histogram(right, down):
    votes = [0.0] * 8
    for x, y in zip(right.flat, down.flat):
        strength, angle = cmath.polar(complex(x, y))
        votes[int((math.degrees(angle) + 22.5) % 360 // 45)] += strength
    return votes


def finish_descriptor(votes):
    return normalize(normalize([votes]).clip(max=0.2))[0]


def clustering_error(points, centres):
    return sum(min(row) ** 2 for row in cdist(points, centres))
