"""Search many documents by reading only the lists of the query's own words."""

from collections.abc import Sequence
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse
from sklearn.base import BaseEstimator
from sklearn.utils.validation import check_is_fitted

from coursekit.arrays import Array


class InvertedFile(BaseEstimator):
    """Keep, for each word, the documents that use it and its tf-idf weight in each.

    A document is a list of word numbers. Its weight for word j is count × log(n / n_j), where n_j
    of the n documents use that word, scaled so that its weights add up to 1. Two documents score
    the intersection of their weights, which is 1 − L1 / 2.

    Attributes
    ----------
    idf_ : (largest word + 1,) array
        0 for a word that is in every document, or in none.
    lists_ : sparse (largest word + 1, n_documents) array
        Row j is word j's list.

    References
    ----------
    Sivic and Zisserman, "Video Google", ICCV 2003.
    Nistér and Stewénius, "Scalable recognition with a vocabulary tree", CVPR 2006.

    Examples
    --------
    >>> index = InvertedFile().fit([[0, 1], [0, 2, 3], [0, 4]])
    >>> index.scores([0, 2]), index.entries_read([2])
    (array([0. , 0.5, 0. ]), 1)
    """

    def fit(self, documents: Sequence[ArrayLike], labels: object = None) -> Self:
        """File the documents, each a list of word numbers of any length."""
        word_lists = [_as_words(document) for document in documents]
        n = len(word_lists)
        if n < 2:
            raise ValueError(f"A search needs two documents or more, but I was given {n}.")

        # 1. Count each word in each document. A sparse row lists only the documents that use it.
        words = np.concatenate(word_lists)
        owners = np.repeat(np.arange(n), [len(each) for each in word_lists])
        shape = (words.max(initial=0) + 1, n)
        lists = sparse.csr_array((np.ones(len(words)), (words, owners)), shape)

        # 2. Multiply by the inverse document frequency, so that rare words count for more.
        list_lengths = np.diff(lists.indptr)
        self.idf_ = np.where(list_lengths > 0, np.log(n / list_lengths.clip(min=1)), 0)
        lists.data *= self.idf_.repeat(list_lengths)
        lists.eliminate_zeros()

        # 3. Scale each document's weights to a sum of 1.
        lists.data /= lists.sum(axis=0)[lists.indices]
        self.lists_ = lists
        return self

    def scores(self, query: ArrayLike) -> Array:
        """Return each document's likeness to a list of words, from 0 to 1: `(n_documents,)`."""
        weights, lists = self._look_up(query)
        shared = np.minimum(lists.data, weights.repeat(np.diff(lists.indptr)))
        return np.bincount(lists.indices, shared, minlength=lists.shape[1]).astype(float)

    def entries_read(self, query: ArrayLike) -> int:
        """Return how many entries of the lists `scores` reads for this query."""
        return self._look_up(query)[1].nnz

    def _look_up(self, query: ArrayLike) -> tuple[Array, sparse.csr_array]:
        """Return the weights of the query's distinct words, and those words' lists."""
        check_is_fitted(self)
        words = _as_words(query)
        words, counts = np.unique(words[words < len(self.idf_)], return_counts=True)
        weights = counts * self.idf_[words]
        if weights.any():
            weights = weights / weights.sum()
        return weights, self.lists_[words]


def _as_words(document: ArrayLike) -> Array:
    words = np.asarray(document)
    if words.ndim != 1 or (words.size and (words.dtype.kind not in "iu" or words.min() < 0)):
        raise ValueError(
            f"A document is a list of word numbers from 0 up, but I was given {words.dtype} values "
            f"of shape {words.shape}. A vocabulary's predict turns descriptors into words."
        )
    return words.astype(np.intp)
