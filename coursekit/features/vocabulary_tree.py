"""A vocabulary of very many words, any of which is found in a few comparisons."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator
from sklearn.utils.validation import check_is_fitted

from coursekit.arrays import Array, Seed, as_table, check_counts
from coursekit.features.clustering import k_means

_PASSES = 5
_MOST_WORDS = 1_000_000


class VocabularyTree(BaseEstimator):
    """Divide descriptors by k-means, then each cluster again, and so on. The leaves are the words.

    Naming a descriptor takes `branches * depth` comparisons, for `branches ** depth` words. The
    word is usually a near one, but need not be the nearest.

    Parameters
    ----------
    branches : int
        How many clusters each cluster is divided into.
    depth : int
        How many times.
    random_state : int, Generator or None

    Attributes
    ----------
    centres_ : list of `depth` arrays
        `centres_[level][node]` is the `(branches, d)` centres of that node's children. Child j of
        node i is node `i * branches + j` on the next level.
    n_words_ : int
        `branches ** depth`. Where descriptors run out, some of the words are never used.

    References
    ----------
    Nistér and Stewénius, "Scalable recognition with a vocabulary tree", CVPR 2006.

    Examples
    --------
    >>> tree = VocabularyTree(branches=2, depth=2).fit([[0], [2], [10], [12]])
    >>> tree.centres_[-1].ravel()[tree.predict([[3], [9]])]
    array([ 2., 10.])
    """

    def __init__(self, branches: int = 10, depth: int = 3, random_state: Seed = 0) -> None:
        self.branches = branches
        self.depth = depth
        self.random_state = random_state

    def fit(self, descriptors: ArrayLike, labels: object = None) -> Self:
        """Grow the tree from `descriptors`, `(n, d)`, one level at a time."""
        check_counts(branches=self.branches, depth=self.depth)
        if int(self.branches) ** int(self.depth) > _MOST_WORDS:
            raise ValueError(
                f"{self.branches} branches to a depth of {self.depth} make more than "
                f"{_MOST_WORDS:,} words. Try branches=10 and a depth from 3 to 5."
            )
        table = as_table(descriptors, "descriptors")
        if table.size == 0:
            raise ValueError("There are no descriptors to learn from. Are the images blank?")
        random = np.random.default_rng(self.random_state)
        self.n_words_, self.n_features_in_ = self.branches**self.depth, table.shape[1]
        self.centres_: list[Array] = []
        nodes = np.zeros(len(table), np.intp)
        for level in range(self.depth):
            # 1. Gather the descriptors that have reached each node of this level.
            order = np.argsort(nodes, kind="stable")
            occupied, starts = np.unique(nodes[order], return_index=True)

            # 2. Divide each node's descriptors by k-means. If they are too few, centres repeat.
            centres = np.zeros((self.branches**level, self.branches, table.shape[1]), table.dtype)
            for node, members in zip(occupied, np.split(order, starts[1:])):
                centres[node] = table[np.resize(random.permutation(members), self.branches)]
                if len(members) > self.branches:
                    centres[node] = k_means(table[members], centres[node], _PASSES)
            self.centres_.append(centres)

            # 3. Send each descriptor down to the nearest of its node's children.
            nodes = _descend(table, nodes, centres)
        return self

    def predict(self, descriptors: ArrayLike) -> Array:
        """Return the leaf that each descriptor reaches by always taking the nearest branch."""
        check_is_fitted(self)
        table = as_table(descriptors, "descriptors", self.n_features_in_)
        nodes = np.zeros(len(table), np.intp)
        for centres in self.centres_:
            nodes = _descend(table, nodes, centres)
        return nodes


def _descend(table: Array, nodes: Array, centres: Array) -> Array:
    """Move each descriptor from its node to the nearest of that node's children."""
    children = np.empty_like(nodes)
    for start in range(0, len(table), 128):
        batch = slice(start, start + 128)
        gaps = centres[nodes[batch]] - table[batch, None]
        children[batch] = np.vecdot(gaps, gaps).argmin(axis=1)
    return nodes * centres.shape[1] + children
