import math

import numpy as np


def weight_gaps(row, mean, components, stored):
    weights = [np.dot(row - mean, component) for component in components]
    return [math.dist(weights, each) for each in stored]


def choose_threshold(members, strangers, cost):
    def errors(limit):
        admitted = [
            sum(gap <= limit for gap in group) / len(group) for group in (members, strangers)
        ]
        return 1 - admitted[0], admitted[1]

    best = min(members, key=lambda limit: (np.dot(errors(limit), [1, cost]), limit))
    return best, *errors(best)


def distance_from_face_space(row, mean, components):
    return np.sqrt(np.sum((row - mean) ** 2) - np.sum((components @ (row - mean)) ** 2))


def answer_door(gaps, names, epsilon, name_limit, face_limit):
    gap, name = min(zip(gaps, names))
    if epsilon <= face_limit:
        return name if gap <= name_limit else "unknown"
    return "not a face"


def align_points(points, eyes, targets):
    points, eyes, targets = (pairs @ [1, 1j] for pairs in (points, eyes, targets))
    moved = np.polyval(np.polyfit(eyes, targets, 1), points)
    return np.column_stack([moved.real, moved.imag])


def four_pixels(face, mean, components, stored):
    weights, (squared,), *_ = np.linalg.lstsq(components.T, face - mean)
    name = min(stored, key=lambda each: math.dist(stored[each], weights))
    return {"weights": weights, "epsilon": math.sqrt(squared), "name": name}


def two_errors(members, strangers, threshold, visits):
    let_in = sum(gap <= threshold for gap in strangers) / len(strangers)
    shut_out = sum(gap > threshold for gap in members) / len(members)
    return {"rejection": shut_out, "acceptance": let_in, "intruders": visits * let_in}


def saving(n, d, k):
    stored = np.zeros(d).size + np.zeros((k, d)).size + np.zeros((n, k)).size
    return {"numbers": stored, "multiplications": stored - d}
