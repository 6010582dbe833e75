import numpy as np


def mirror(image):
    return [list(reversed(row)) for row in image]


def blend(first, second):
    return np.mean([first, second], axis=0) / 255
