import numpy as np

from tests.lessons.harness import save

CHANGES = []


def make_files():
    noise = np.random.default_rng(0).random((18, 30, 40, 3))
    tints = np.repeat([[1, 1, 0.2], [0.2, 1, 0.2], [1, 0.2, 0.2]], 6, axis=0)
    save("fruit", noise * tints[:, None, None], np.repeat(["lemon", "lime", "plum"], 6))
