"""A small catalogue of products, and awkward snapshots of its boxes to search it with."""

from dataclasses import replace

import numpy as np

from coursekit import challenges, datasets, images
from coursekit.arrays import Seed
from coursekit.datasets import Dataset


def catalogue() -> Dataset:
    """Return the front and the back of each product, from the low camera: 20 clean views."""
    return _low_views([0, 180])


def box_snapshots(random_state: Seed = 0) -> Dataset:
    """Return the front and the back of each of the four boxes, as a shopper might see them.

    Each is seen from 15° to one side, turned by any angle, shrunk a little, and put in clutter.
    """
    views = _low_views([15, 165])
    boxes = views.subset(np.char.endswith(views.labels, "box"))
    assert boxes.masks is not None
    random = np.random.default_rng(random_state)
    snapshots = []
    for view in zip(boxes.images, boxes.masks):
        angle, factor = random.uniform(0, 360), random.uniform(0.65, 0.9)
        image, mask = (challenges.rotate(challenges.rescale(part, factor), angle) for part in view)
        snapshots.append(images.as_uint8(challenges.clutter(image, mask, random_state=random)))
    return replace(boxes, images=np.array(snapshots), masks=None)


def _low_views(azimuths: list[int]) -> Dataset:
    products = datasets.load("products")
    elevation, azimuth = products.details["elevation"], products.details["azimuth"]
    return products.subset((elevation == elevation.min()) & np.isin(azimuth, azimuths))
