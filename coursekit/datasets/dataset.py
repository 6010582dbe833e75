"""A set of labelled images."""

from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from coursekit.arrays import Array
from coursekit.datasets.contact_sheet import contact_sheet
from coursekit.images import Images


@dataclass(frozen=True, eq=False, repr=False)
class Dataset:
    """Labelled images. As the last line of a cell, it shows a contact sheet with its credit.

    Attributes
    ----------
    images : sequence of n images
        One array, or a list where sizes may differ.
    labels : (n,) array
    groups : (n,) array
        Related images, such as near-twins, share a number, and stay on one side of a split.
    masks : (n, h, w) array of bool, or None
        True on the object.
    names : (n,) array of str, or None
        What each image shows, or its file.
    details : dict of arrays
        Anything else that is known of each image, such as a product's `"azimuth"`.
    boxes : n arrays of shape (k, 4), or None
        The (top, left, height, width) of each thing that a detector should find in an image.
    """

    title: str
    images: Images
    labels: Array
    groups: Array
    credit: str = ""
    masks: Array | None = None
    names: Array | None = None
    details: dict[str, Array] = field(default_factory=dict)
    boxes: Array | None = None

    @property
    def classes(self) -> Array:
        """The distinct labels, sorted."""
        return np.unique(self.labels)

    def named(self, name: str) -> Array:
        """Return the first image that has this name in `names`."""
        names = [] if self.names is None else self.names.tolist()
        if name not in names:
            raise ValueError(f"No image is named {name!r}. The names begin {names[:30]}.")
        return self.images[names.index(name)]

    def subset(self, which: Any) -> "Dataset":
        """Keep the images that `which` picks: indices, a slice, or one bool for each image."""
        kept = np.atleast_1d(np.arange(len(self))[which])
        images = self.images
        return replace(
            self,
            images=images[kept] if isinstance(images, np.ndarray) else [images[i] for i in kept],
            labels=self.labels[kept],
            groups=self.groups[kept],
            masks=None if self.masks is None else self.masks[kept],
            names=None if self.names is None else self.names[kept],
            details={name: values[kept] for name, values in self.details.items()},
            boxes=None if self.boxes is None else self.boxes[kept],
        )

    def __len__(self) -> int:
        return len(self.labels)

    def __repr__(self) -> str:
        return f"{self.title} ({len(self)} images, {len(self.classes)} classes)"

    def _repr_html_(self) -> str:
        return contact_sheet(self.images, self.labels, heading=repr(self), credit=self.credit)
