"""The least-squares SVM, against ridge regression on the rows themselves."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.base import clone
from sklearn.linear_model import Ridge

from coursekit import kernels, models


@given(st.integers(0, 1000), st.integers(2, 4), st.sampled_from([0.1, 50]))
def test_with_a_linear_kernel_it_is_ridge_regression(seed, n_classes, C):
    random = np.random.default_rng(seed)
    labels = np.array(list("dcba"))[np.r_[:n_classes, random.integers(n_classes, size=12)]]
    rows, new = random.normal(3, size=(len(labels), 5)), random.normal(3, size=(6, 5))
    ours = clone(models.LeastSquaresSVM(kernels.linear, C)).fit(rows, labels)
    members = labels[:, None] == np.unique(labels)
    wanted = members / members.mean(axis=0) / n_classes
    scores = Ridge(alpha=1 / C).fit(rows, wanted, sample_weight=wanted.sum(axis=1)).predict(new)
    expected = scores @ [-1, 1] if n_classes == 2 else scores
    assert np.allclose(ours.decision_function(new), expected)
    assert (ours.predict(new) == np.unique(labels)[scores.argmax(axis=1)]).all()


def test_the_default_kernel_solves_exclusive_or_even_with_repeated_rows():
    rows, labels = [[0, 0], [1, 1], [0, 1], [1, 0]] * 2, [0, 0, 1, 1] * 2
    assert models.LeastSquaresSVM().fit(rows, labels).score(rows, labels) == 1


@pytest.mark.parametrize(("C", "labels", "message"), [(0, [0, 1], "C is 0"), (1, [0, 0], "two or")])
def test_bad_input_is_explained(C, labels, message):
    with pytest.raises(ValueError, match=message):
        models.LeastSquaresSVM(C=C).fit([[0], [1]], labels)
