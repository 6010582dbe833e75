"""Describe an image by how often each visual word occurs in it."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.utils.validation import check_is_fitted

from coursekit.arrays import Array, Seed, check_counts, check_labels
from coursekit.features.describing import (
    LONGEST_SIDE,
    Describe,
    WorkingSize,
    describe_image,
    sample_descriptors,
)
from coursekit.features.patches import cut_patches
from coursekit.features.sampling import Regions
from coursekit.features.sift import root_sift
from coursekit.features.transformer import Transformer
from coursekit.features.vocabulary import Vocabulary
from coursekit.images import Images, as_batch, to_rgb
from coursekit.parallel import in_parallel


@dataclass(frozen=True, eq=False)
class Occurrences:
    """The patches of one image, each with its word.

    Attributes
    ----------
    words : (n,) array of int
    positions : (n, 2) array
        Each patch's centre as (x, y), in the image as it was given.
    sizes : (n,) array
        Each patch's side, in the same pixels.
    """

    words: Array
    positions: Array
    sizes: Array

    def __len__(self) -> int:
        return len(self.words)


class BagOfWords(Transformer):
    """Learn a vocabulary from the training images, and count its words in any image.

    Images may differ in size. They are taken a few at a time, and their descriptors are not kept.

    Parameters
    ----------
    n_words : int or None
        None means `most_words`, or fewer if the images have too few distinct patches.
    describe : function
        Takes one image, as floats in [0, 1], and returns its `LocalFeatures`.
    normalise : bool
        Divide each image's counts by their sum. An image without patches stays all 0.
    longest_side : int
        A larger image is shrunk to this before it is described.
    n_jobs : int
        How many cores to use; −1 is all. The result is the same.
    random_state : int, Generator or None
    most_words : int

    Attributes
    ----------
    vocabulary_ : Vocabulary
    size_ : WorkingSize
        The training images' size. Larger and smaller images are brought to it.

    References
    ----------
    Csurka, Dance, Fan, Willamowski and Bray, "Visual categorization with bags of keypoints",
    ECCV Workshop on Statistical Learning in Computer Vision, 2004.

    Examples
    --------
    >>> from skimage import data
    >>> bag = BagOfWords(n_words=20).fit([data.brick(), data.grass()])
    >>> bag.transform([data.gravel(), data.chelsea()]).sum(axis=1)
    array([1., 1.])
    """

    def __init__(
        self,
        n_words: int | None = None,
        describe: Describe = root_sift,
        normalise: bool = True,
        longest_side: int = LONGEST_SIDE,
        n_jobs: int | None = -1,
        random_state: Seed = 0,
        most_words: int = 256,
    ) -> None:
        self.n_words = n_words
        self.describe = describe
        self.normalise = normalise
        self.longest_side = longest_side
        self.n_jobs = n_jobs
        self.random_state = random_state
        self.most_words = most_words

    def fit(self, images: Images, labels: ArrayLike | None = None) -> Self:
        """Learn the vocabulary from a random sample of the images' descriptors."""
        if labels is not None:
            check_labels(labels)  # scikit-learn's own classifiers would make a class of NaN.
        images = as_batch(images)
        self.size_ = WorkingSize.learn(images, self.longest_side)
        vocabulary = Vocabulary(self.n_words, self.random_state, self.most_words)
        sample = sample_descriptors(
            images,
            self.describe,
            vocabulary.sample_size(),
            self.size_,
            self.n_jobs,
            self.random_state,
        )
        self.vocabulary_ = vocabulary.fit(sample)
        return self

    def transform(self, images: Images) -> Array:
        """Return each image's histogram of words, `(n_images, n_words)`."""
        check_is_fitted(self)
        return np.array(
            in_parallel(self.histogram, as_batch(images), "Counting words", self.n_jobs)
        )

    def histogram(self, image: ArrayLike) -> Array:
        """Return one image's histogram of words, `(n_words,)`."""
        counts = np.bincount(self.locate(image).words, minlength=self.vocabulary_.n_words_)
        return counts / max(1, counts.sum()) if self.normalise else counts

    def locate(self, image: ArrayLike) -> Occurrences:
        """Return the word, position and size of each patch of one image."""
        check_is_fitted(self)
        found = describe_image(image, self.describe, self.size_)
        return Occurrences(
            self.vocabulary_.predict(found.descriptors), found.positions, found.sizes
        )

    def examples(self, images: Images, per_word: int = 8, side: int = 16) -> list[Array]:
        """Return, for each word, the patches of `images` that are nearest to it, the nearest first.

        Each word gets a `(k, side, side, 3)` array of upright squares, in RGB. An image gives a
        word one patch at most, as its others would mostly overlap that one. So k is `per_word`,
        or less if fewer images hold the word.
        """
        check_is_fitted(self)
        check_counts(per_word=per_word, side=side)
        images = as_batch(images)
        best = np.array(in_parallel(self._best_patches, images, "Searching", self.n_jobs))
        errors, positions, sizes = best[..., 0], best[..., 1:3], best[..., 3]
        sources = np.argsort(errors, axis=0, kind="stable")[:per_word].T
        is_real = np.isfinite(np.take_along_axis(errors.T, sources, axis=1))
        patches = np.empty((*sources.shape, side, side, 3), np.float32)
        for source in np.unique(sources[is_real]):
            words, ranks = np.nonzero((sources == source) & is_real)
            regions = Regions.squares(positions[source, words], sizes[source, words])
            small = self.size_.apply(images[source])
            patches[words, ranks] = cut_patches(to_rgb(small), regions, side)
        return [row[real] for row, real in zip(patches, is_real)]

    def _best_patches(self, image: ArrayLike) -> Array:
        """Return (error, x, y, size) of each word's nearest patch; infinite if it has none."""
        found = self.describe(self.size_.apply(image))
        words = self.vocabulary_.predict(found.descriptors)
        errors = np.linalg.norm(found.descriptors - self.vocabulary_.words_[words], axis=1)
        order = np.argsort(errors, kind="stable")
        present, first = np.unique(words[order], return_index=True)
        best = np.full((self.vocabulary_.n_words_, 4), np.inf, np.float32)
        best[present] = np.column_stack([errors, found.positions, found.sizes])[order[first]]
        return best
