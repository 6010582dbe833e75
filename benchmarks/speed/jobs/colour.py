"""Count the colours of images in 8 × 8 × 8 bins."""

from functools import partial

import numpy as np
from skimage import data

from benchmarks.speed.harness import Call, Job, close_to
from coursekit import datasets, features
from coursekit.arrays import Array


def products() -> tuple[Array]:
    return (np.asarray(datasets.load("products").images),)


def photographs() -> tuple[list[Array]]:
    return ([data.astronaut(), data.coffee(), data.chelsea()],)


def ours(pictures: Array) -> Call:
    return lambda: [features.colour_histogram(picture) for picture in pictures]


def opencv(pictures: Array) -> Call:
    import cv2

    count = partial(cv2.calcHist, channels=[0, 1, 2], mask=None, histSize=[8] * 3)
    return lambda: [count([x], ranges=[0, 256] * 3).ravel() / (x.size // 3) for x in pictures]


JOBS = [
    Job(f"Colour histograms, {name}, uint8", inputs, ours, {"OpenCV": opencv}, close_to(1e-6))
    for name, inputs in [("480 products", products), ("3 photographs", photographs)]
]
