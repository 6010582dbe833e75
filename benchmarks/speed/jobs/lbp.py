"""Count local binary patterns in a grid over each face."""

from functools import partial
from importlib import import_module

import numpy as np

from benchmarks.speed.harness import Call, Job
from coursekit import datasets, features, kernels
from coursekit.arrays import Array

RADIUS, ROWS, COLUMNS = 3, 5, 3


def faces() -> tuple[Array]:
    return (np.asarray(datasets.load("faces").images),)


def ours(pictures: Array) -> Call:
    return partial(features.LBPHistograms(RADIUS, (ROWS, COLUMNS)).fit_transform, pictures)


def opencv(pictures: Array) -> Call:
    face = import_module("cv2.face")  # Only the contrib build has it, which `make speed` installs.

    model = face.LBPHFaceRecognizer.create(RADIUS, 8, COLUMNS, ROWS)

    def describe() -> object:
        model.train(list(pictures), np.arange(len(pictures)))
        return model.getHistograms()

    return describe


def agree(ours: Array, theirs: Array) -> str:
    """OpenCV interpolates the diagonal neighbours and drops the border, so counts differ a little.

    Each of our rows must still overlap its own face's by four fifths, and more than any other's.
    """
    cells = np.reshape(theirs, (len(ours), ROWS * COLUMNS, 256)) @ np.eye(59)[features.LBP_BINS]
    overlaps = kernels.intersection(ours, cells.reshape(ours.shape) / (ROWS * COLUMNS))
    np.testing.assert_array_equal(overlaps.argmax(axis=1), np.arange(len(ours)))
    assert overlaps.diagonal().min() > 0.8, overlaps.diagonal().min()
    return f"{overlaps.diagonal().mean():.0%} overlap"


JOBS = [Job("LBP histograms, 400 faces, uint8", faces, ours, {"OpenCV": opencv}, agree)]
