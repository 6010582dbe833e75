"""Every pipeline takes what a folder of one's own gives: any size, and grey mixed with colour."""

import numpy as np
import pytest

from coursekit import pipelines

SHAPES = [(480, 640, 3), (90, 70), (640, 360, 3), (64, 64, 3), (200, 260)]


def picture(label, shape, random):
    """Dark upright stripes, or light spots: unlike in brightness, layout and texture."""
    down, across = np.meshgrid(*(np.linspace(0, 50, side) for side in shape[:2]), indexing="ij")
    grey = (
        60 + 40 * np.sin(across) if label == "stripes" else 190 + 50 * np.sin(down) * np.sin(across)
    )
    pixels = grey if len(shape) == 2 else grey[..., None] * [1, 0.95, 0.9]
    return (pixels + random.normal(0, 2, shape)).astype(np.uint8)


@pytest.mark.parametrize("name", pipelines.__all__)
def test_a_pipeline_takes_mixed_sizes_and_grey_with_colour(name):
    random = np.random.default_rng(0)
    labels = ["spots", "stripes"]
    train = [picture(label, shape, random) for shape in SHAPES for label in labels]
    model = getattr(pipelines, name)().fit(train, labels * len(SHAPES))
    test = [
        picture(label, shape, random) for shape in [(600, 450, 3), (85, 75)] for label in labels
    ]
    if name != "keypoints":  # A repeating pattern fails the ratio test; see test_keypoints.py.
        assert model.predict(test).tolist() == labels * 2

    awkward = [np.zeros(shape, np.uint8) for shape in [(1, 1), (3, 640, 3), (640, 2), (9, 9, 4)]]
    assert set(model.predict(awkward)) <= set(labels)
