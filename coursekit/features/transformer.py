"""The base class of the course's scikit-learn transformers."""

from typing import Any

from sklearn.base import BaseEstimator, TransformerMixin


class Transformer(TransformerMixin, BaseEstimator):
    """A transformer whose `transform` takes its argument by the name that its signature shows."""

    def __init_subclass__(cls, **options: Any) -> None:
        # Otherwise scikit-learn wraps `transform` in a function that calls its argument X.
        super().__init_subclass__(auto_wrap_output_keys=None, **options)
