"""A visual vocabulary: the centres that k-means finds among descriptors."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator
from sklearn.utils.validation import check_is_fitted
from threadpoolctl import threadpool_limits

from coursekit._fast.clusters import nearest_centres
from coursekit.arrays import Array, Seed, as_table, check_counts
from coursekit.features.clustering import k_means

# How many descriptors k-means sees for each word: in each small batch, and in its one full pass.
_BATCHES_PER_WORD = [10] * 6 + [20] * 4 + [40]
_SAMPLE_PER_WORD = 200


class Vocabulary(BaseEstimator):
    """Learn typical descriptors, the words, and name any descriptor by its nearest word.

    Parameters
    ----------
    n_words : int or None
        None means `most_words`, or fewer if there are not two distinct descriptors for each.
    random_state : int, Generator or None
    most_words : int

    Attributes
    ----------
    words_ : (n_words_, d) array

    References
    ----------
    Sivic and Zisserman, "Video Google", ICCV 2003.

    Examples
    --------
    >>> vocabulary = Vocabulary(2).fit([[0], [2], [10], [12]])
    >>> vocabulary.words_[vocabulary.predict([[3], [9]])]
    array([[ 1.],
           [11.]])
    """

    def __init__(
        self, n_words: int | None = None, random_state: Seed = 0, most_words: int = 256
    ) -> None:
        self.n_words = n_words
        self.random_state = random_state
        self.most_words = most_words

    def fit(self, descriptors: ArrayLike, labels: object = None) -> Self:
        """Run k-means over growing random samples of `descriptors`, `(n, d)`."""
        table = as_table(descriptors, "descriptors")

        # 1. Shuffle the descriptors, and start the words at the first distinct ones.
        order = np.random.default_rng(self.random_state).permutation(len(table))
        words = table[self._choose_starts(table, order)]

        # 2. Move the words by k-means, on a sample.
        if len(table) > 0:
            sample = table[order[: _SAMPLE_PER_WORD * len(words)]]
            batch_sizes = [per_word * len(words) for per_word in _BATCHES_PER_WORD]
            # Threads could round differently, and the words would drift apart from there.
            with threadpool_limits(1):
                words = k_means(sample, words, n_passes=1, batch_sizes=batch_sizes)
        else:
            # With nothing to learn from, one word names whatever comes later.
            words = np.zeros((1, table.shape[1]), table.dtype)
        self.words_ = words
        self.n_words_, self.n_features_in_ = words.shape
        return self

    def predict(self, descriptors: ArrayLike) -> Array:
        """Return the number of each descriptor's nearest word, `(n,)`."""
        check_is_fitted(self)
        table = as_table(descriptors, "descriptors", self.n_features_in_)
        return nearest_centres(table, self.words_)

    def sample_size(self) -> int:
        """Return how many descriptors `fit` uses, at most."""
        return _SAMPLE_PER_WORD * self._most_words()

    def _most_words(self) -> int:
        most = self.most_words if self.n_words is None else self.n_words
        check_counts(n_words=most)
        return most

    def _choose_starts(self, table: Array, order: Array) -> list[int]:
        """Return the rows at which the words start: the first distinct ones in `order`."""
        most = self._most_words()
        distinct: dict[bytes, int] = {}
        for row in order:
            distinct.setdefault((table[row] + 0.0).tobytes(), row)  # Adding 0 makes −0 into 0.
            if len(distinct) == (self.n_words or 2 * most):
                break
        if self.n_words and self.n_words > len(distinct):
            raise ValueError(
                f"You asked for {self.n_words} words, but there are only {len(distinct)} distinct "
                "descriptors to learn them from. Ask for fewer words, or add images."
            )
        return list(distinct.values())[: self.n_words or (len(distinct) + 1) // 2]
