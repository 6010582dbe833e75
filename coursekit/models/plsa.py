"""Probabilistic latent semantic analysis: every document is a mixture of a few topics."""

from typing import Any, Self

import numpy as np
from scipy import sparse
from sklearn.utils.validation import check_is_fitted

from coursekit.arrays import Array, Seed, as_table, check_counts
from coursekit.features.transformer import Transformer
from coursekit.progress import progress

# Probabilities stop here on their way to 0, which spares 0/0 and slow subnormal arithmetic.
_FLOOR = 1e-100


class PLSA(Transformer):
    """Explain a table of word counts by P(word | document) = (mixtures @ topics), using EM.

    Parameters
    ----------
    n_topics : int
    n_rounds : int
        Rounds of EM from each start, and for fitting a new document's mixture.
    n_starts : int
        EM finds a local maximum, so it is run from several starts, and the likeliest is kept.
    random_state : int, Generator or None

    Attributes
    ----------
    topics_ : (n_topics, n_words) array
        P(word | topic). Each row adds up to 1.
    mixtures_ : (n_documents, n_topics) array
        P(topic | document) for the training documents. Each row adds up to 1.
    log_likelihoods_ : (n_rounds + 1,) array
        Σ count × log P(word | document), at the kept start and after each of its rounds.

    References
    ----------
    Hofmann, "Probabilistic latent semantic analysis", UAI 1999.

    Examples
    --------
    >>> model = PLSA(2).fit([[6, 2, 0, 0], [0, 0, 4, 4], [3, 1, 2, 2]])
    >>> np.sort(model.transform([[3, 1, 6, 6]])).round(2)
    array([[0.25, 0.75]])
    """

    def __init__(
        self, n_topics: int = 6, n_rounds: int = 60, n_starts: int = 10, random_state: Seed = 0
    ) -> None:
        self.n_topics = n_topics
        self.n_rounds = n_rounds
        self.n_starts = n_starts
        self.random_state = random_state

    def fit(self, counts: Any, labels: object = None) -> Self:
        """Learn from `counts`, `(n_documents, n_words)`, dense or sparse. Labels are ignored."""
        check_counts(n_topics=self.n_topics, n_rounds=self.n_rounds, n_starts=self.n_starts)
        table = _as_counts(counts)
        if table.nnz == 0:
            raise ValueError("Every count is 0, so there are no words to find topics in.")
        random = np.random.default_rng(self.random_state)
        best = -np.inf
        for _ in progress(range(self.n_starts), "Starts of EM"):
            # 1. Start from random mixtures and topics.
            mixtures = _shares(1 + random.random((table.shape[0], self.n_topics)))
            topics = _shares(1 + random.random((self.n_topics, table.shape[1])))
            ratios, log_likelihood = _count_ratios(table, mixtures, topics)
            history = [log_likelihood]

            for _ in range(self.n_rounds):
                # 2. E step: a topic's share of a count is mixture × topic × ratio. Matrix products
                # add up those shares over the words, and over the documents.
                in_documents = mixtures * (ratios @ topics.T)
                in_topics = topics * (ratios.T @ mixtures).T

                # 3. M step: turn the totals into probabilities.
                mixtures, topics = _shares(in_documents), _shares(in_topics)
                ratios, log_likelihood = _count_ratios(table, mixtures, topics)
                history.append(log_likelihood)

            # 4. Keep the likeliest run.
            if log_likelihood > best:
                best = log_likelihood
                self.mixtures_, self.topics_ = mixtures, topics
                self.log_likelihoods_ = np.array(history)
        self.n_features_in_ = table.shape[1]
        return self

    def transform(self, counts: Any) -> Array:
        """Fit each document's mixture with the topics held still: `(n_documents, n_topics)`.

        Words that no training document used are ignored. With no others, the mixture is even.
        """
        check_is_fitted(self)
        table = _as_counts(counts)
        if table.shape[1] != self.n_features_in_:
            raise ValueError(
                f"These counts are of {table.shape[1]} words, but the topics are of "
                f"{self.n_features_in_}. Count with the vocabulary that was used for training."
            )
        is_known = self.topics_.max(axis=0) > _FLOOR
        table, topics = table[:, is_known], self.topics_[:, is_known]
        mixtures = np.full((table.shape[0], len(topics)), 1 / len(topics))
        for _ in range(self.n_rounds):
            ratios, _ = _count_ratios(table, mixtures, topics)
            mixtures = _shares(mixtures * (ratios @ topics.T))
        return mixtures


def _count_ratios(table: Any, mixtures: Array, topics: Array) -> tuple[Any, float]:
    """Return each count over its probability, and the log-likelihood. Zeros cost nothing."""
    rows = mixtures.repeat(np.diff(table.indptr), axis=0)
    probabilities = np.einsum("ij,ij->i", rows, topics.T.take(table.indices, axis=0))
    ratios = sparse.csr_array(
        (table.data / probabilities, table.indices, table.indptr), table.shape
    )
    return ratios, float(table.data @ np.log(probabilities))


def _shares(amounts: Array) -> Array:
    """Scale each row to a sum of 1. A row of zeros becomes even."""
    totals = amounts.sum(axis=1, keepdims=True)
    even = np.full(amounts.shape, 1 / amounts.shape[1])
    return np.divide(amounts, totals, out=even, where=totals > 0).clip(_FLOOR)


def _as_counts(counts: Any) -> sparse.csr_array:
    table = sparse.csr_array(counts if sparse.issparse(counts) else as_table(counts, "counts"))
    if (is_bad := ~np.isfinite(table.data) | (table.data < 0)).any():
        raise ValueError(
            f"Counts are numbers from 0 up, but these include {table.data[is_bad][0]:g}. "
            "Give the counts of the words as they are, not centred or standardised."
        )
    return table.astype(float)
