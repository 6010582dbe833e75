"""Find an object by letting each visual word vote for where its centre should be."""

from dataclasses import dataclass
from functools import cached_property
from math import ceil
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.ndimage import gaussian_filter
from sklearn.base import BaseEstimator
from sklearn.utils.validation import check_is_fitted

from coursekit.arrays import Array, Seed, check_counts
from coursekit.features import Vocabulary, root_sift
from coursekit.images import Images, as_batch, as_mask


@dataclass(frozen=True, eq=False)
class Votes:
    """The votes cast in one image.

    Attributes
    ----------
    voters, targets : (n, 2) arrays
        The centre of the patch that voted, and the place that it voted for, as (x, y).
    weights : (n,) array
    views : (n,) array of int
        The training image from which each vote's offset came.
    shape : (height, width)
    spread : float
        The standard deviation, in pixels, with which each vote is blurred.
    """

    voters: Array
    targets: Array
    weights: Array
    views: Array
    shape: tuple[int, ...]
    spread: float

    @cached_property
    def tally(self) -> Array:
        """The blurred weight of the votes at each pixel. Votes off the image are lost."""
        columns, rows = np.rint(self.targets).astype(int).T
        inside = (rows >= 0) & (rows < self.shape[0]) & (columns >= 0) & (columns < self.shape[1])
        totals = np.zeros(self.shape)
        np.add.at(totals, (rows[inside], columns[inside]), self.weights[inside])
        return gaussian_filter(totals, self.spread, mode="constant")

    @property
    def winner(self) -> Array:
        """The (x, y) with the highest tally, or two NaNs if nothing got a vote."""
        row, column = np.unravel_index(self.tally.argmax(), self.shape)
        return np.array([column, row], float) if self.tally.any() else np.full(2, np.nan)

    @property
    def supporters(self) -> Array:
        """Whether each vote fell within two spreads of the winner, `(n,)`."""
        return np.linalg.norm(self.targets - self.winner, axis=1) <= 2 * self.spread


class CentreVoting(BaseEstimator):
    """An implicit shape model of one object, at one size and upright.

    Training stores, for each word, the offsets from its occurrences to the object's centre.
    In a new image, each patch shares one vote among its word's offsets.

    Parameters
    ----------
    patches_per_word : int
        The vocabulary has one word for about this many distinct training patches.
    step, patch : int
        The grid of `features.root_sift`. Training uses a grid twice as fine.
    spread : float
        How far a vote may miss and still count, as a standard deviation in pixels.
    random_state : int, Generator or None

    Attributes
    ----------
    vocabulary_ : features.Vocabulary
    words_, views_ : (n,) arrays
        Each training patch's word, in rising order, and the index of its image.
    offsets_ : (n, 2) array
        From each training patch to its object's centre, as (x, y).

    References
    ----------
    Leibe, Leonardis and Schiele, "Combined object categorization and segmentation with an
    implicit shape model", ECCV Workshop on Statistical Learning in Computer Vision, 2004.

    Examples
    --------
    >>> from skimage import data
    >>> face = data.astronaut()[80:161, 180:261]
    >>> model = CentreVoting().fit([face], [np.ones((81, 81), bool)])
    >>> bool(np.linalg.norm(model.predict([data.astronaut()[:300, :300]]) - (220, 120)) < 2)
    True
    """

    def __init__(
        self,
        patches_per_word: int = 8,
        step: int = 4,
        patch: int = 16,
        spread: float = 3.0,
        random_state: Seed = 0,
    ) -> None:
        self.patches_per_word = patches_per_word
        self.step = step
        self.patch = patch
        self.spread = spread
        self.random_state = random_state

    def fit(self, images: Images, masks: Images) -> Self:
        """Learn from the patches where the masks are True. A mask's mean position is the centre."""
        check_counts(patches_per_word=self.patches_per_word, step=self.step)
        images = as_batch(images)
        if len(images) != len(masks):
            raise ValueError(f"I need a mask for each of {len(images)} images, not {len(masks)}.")

        # 1. Describe the patches on the object, and measure their offsets to its centre.
        descriptors, offsets = zip(*map(self._parts, images, masks))
        table = np.concatenate(descriptors)
        if len(table) == 0:
            raise ValueError(
                f"No patch of {self.patch} pixels with any pattern lies on the object. "
                "Check that the masks are True on it, or use larger images."
            )

        # 2. Learn the words.
        n_words = ceil(len(np.unique(table, axis=0)) / self.patches_per_word)
        self.vocabulary_ = Vocabulary(n_words, self.random_state).fit(table)

        # 3. File each offset under its patch's word.
        words = self.vocabulary_.predict(table)
        order = np.argsort(words, kind="stable")
        self.words_, self.offsets_ = words[order], np.concatenate(offsets)[order]
        self.views_ = np.repeat(np.arange(len(images)), [len(each) for each in offsets])[order]
        return self

    def votes(self, image: ArrayLike) -> Votes:
        """Return every vote that the patches of one image cast."""
        check_is_fitted(self)

        # 1. Name each patch by its word.
        found = root_sift(image, self.step, self.patch)
        words = self.vocabulary_.predict(found.descriptors)

        # 2. Look up the offsets that were filed under that word.
        starts, ends = np.searchsorted(self.words_, [words, words + 1])
        counts = ends - starts
        # Patch i casts counts[i] votes, with the stored offsets from starts[i] onwards.
        patches = np.repeat(np.arange(len(words)), counts)
        stored = np.arange(len(patches)) + (ends - counts.cumsum())[patches]

        # 3. Each patch shares one vote among the places that its offsets point to.
        voters = found.positions[patches]
        targets, weights = voters + self.offsets_[stored], 1 / counts[patches]
        shape = np.shape(image)[:2]
        return Votes(voters, targets, weights, self.views_[stored], shape, self.spread)

    def predict(self, images: Images) -> Array:
        """Return each image's likeliest centre as (x, y), whether the object is there or not."""
        return np.array([self.votes(image).winner for image in as_batch(images)])

    def _parts(self, image: Array, mask: Array) -> tuple[Array, Array]:
        """Return the descriptors of the patches on the object, and their offsets to its centre."""
        found = root_sift(image, max(1, self.step // 2), self.patch)
        inside = as_mask(mask, np.asarray(image))
        columns, rows = found.positions.astype(int).T
        kept = inside[rows, columns]
        centre = np.argwhere(inside).sum(axis=0)[::-1] / max(1, inside.sum())
        return found.descriptors[kept], centre - found.positions[kept]
