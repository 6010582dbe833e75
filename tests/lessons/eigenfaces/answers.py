import numpy as np


def face_weights(face, mean_face, eigenfaces):
    return [eigenface.ravel() @ (face - mean_face).ravel() for eigenface in eigenfaces]


def error_rates(members, strangers, threshold):
    admitted = [
        sum(gap <= threshold for gap in group) / len(group) for group in (members, strangers)
    ]
    return 1 - admitted[0], admitted[1]


def distance_from_face_space(row, mean, components):
    return np.sqrt(np.sum((row - mean) ** 2) - np.sum((components @ (row - mean)) ** 2))


def answer_door(gaps, names, epsilon, name_limit, face_limit):
    gap, name = min(zip(gaps, names))
    if epsilon <= face_limit:
        return name if gap <= name_limit else "unknown"
    return "not a face"
