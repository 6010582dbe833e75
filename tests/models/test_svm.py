import pickle

import numpy as np
import pytest
from sklearn.base import clone
from sklearn.datasets import make_blobs
from sklearn.model_selection import GridSearchCV
from sklearn.multiclass import OneVsRestClassifier
from sklearn.svm import SVC

from coursekit import distances, kernels
from coursekit.models import SVM, svm

ROWS, LABELS = make_blobs(120, n_features=3, centers=4, cluster_std=4, random_state=0)
ROWS = np.abs(ROWS)
TRAIN, TEST = (ROWS[:80], LABELS[:80]), ROWS[80:]


@pytest.mark.parametrize(
    ("strategy", "peer"),
    [
        ("one-against-rest", OneVsRestClassifier(SVC(C=2, gamma=0.1))),
        ("one-against-one", SVC(C=2, gamma=0.1, break_ties=True)),
    ],
)
def test_agrees_with_scikit_learns_own_gaussian_kernel(strategy, peer):
    ours = SVM(kernels.Gaussian(width=10), C=2, strategy=strategy).fit(*TRAIN)
    peer.fit(*TRAIN)
    np.testing.assert_allclose(
        ours.decision_function(TEST), peer.decision_function(TEST), atol=1e-2
    )
    np.testing.assert_array_equal(ours.predict(TEST), peer.predict(TEST))


def test_the_threshold_is_zero_and_the_margin_is_at_one():
    model = SVM(kernels.linear).fit([[0], [4]], ["a", "b"])
    np.testing.assert_allclose(model.decision_function([[0], [2], [4]]), [-1, 0, 1], atol=1e-6)
    assert model.predict([[1.9], [2.1]]).tolist() == ["a", "b"]


@pytest.mark.parametrize("weights", ["balanced", {"rare": 5, "usual": 1}])
def test_class_weights_agree_with_scikit_learn(weights):
    labels = np.where(LABELS == 0, "rare", "usual")
    ours = SVM(kernels.linear, C=1, class_weight=weights).fit(ROWS, labels)
    peer = SVC(kernel="linear", class_weight=weights).fit(ROWS, labels)
    np.testing.assert_allclose(
        ours.decision_function(TEST), peer.decision_function(TEST), atol=1e-2
    )


@pytest.mark.parametrize("strategy", ["one-against-rest", "one-against-one"])
def test_weighting_one_of_many_classes_wins_it_more_rows(strategy):
    plain = SVM(C=0.3, strategy=strategy).fit(*TRAIN)
    weighted = clone(plain).set_params(class_weight={0: 20, 1: 1, 2: 1, 3: 1}).fit(*TRAIN)
    assert (weighted.predict(TEST) == 0).sum() > (plain.predict(TEST) == 0).sum()


@pytest.mark.parametrize("kernel", [None, kernels.intersection, kernels.Gaussian(distances.l1)])
def test_a_rows_score_does_not_depend_on_the_other_test_rows(kernel):
    model = SVM(kernel).fit(*TRAIN)
    together = model.decision_function(np.vstack([TEST[:1], 100 * TEST]))
    np.testing.assert_allclose(model.decision_function(TEST[:1]), together[:1])
    assert not hasattr(kernel, "width_")


def test_works_in_a_grid_search_and_survives_pickling():
    model = SVM(kernels.Gaussian(distances.chi_square))
    search = GridSearchCV(model, {"kernel__width": [1e-6, None]}, cv=2).fit(*TRAIN)
    assert search.best_params_ == {"kernel__width": None}
    restored = pickle.loads(pickle.dumps(search))
    np.testing.assert_array_equal(restored.decision_function(TEST), search.decision_function(TEST))


def test_a_test_by_test_kernel_matrix_is_refused():
    with pytest.raises(ValueError, match="rows of 3 values"):
        SVM().fit(*TRAIN).predict(kernels.linear(TEST, TEST))


@pytest.mark.parametrize(
    ("settings", "labels", "message"),
    [
        ({"kernel": "rbf"}, [0, 1], "without quotes"),
        ({"kernel": kernels.Gaussian}, [0, 1], "brackets"),
        ({"kernel": distances.l1}, [0, 1], "is a distance"),
        ({"strategy": "ovr"}, [0, 1], "one-against-rest"),
        ({"C": 0}, [0, 1], "above 0"),
        ({}, [1, 1], "two or more"),
    ],
)
def test_mistakes_are_explained(settings, labels, message):
    with pytest.raises(ValueError, match=message):
        SVM(**settings).fit([[0], [1]], labels)


@pytest.mark.parametrize("rows_in_a_band", [1, 7, 79])
def test_copying_half_of_the_kernel_matrix_gives_the_whole(monkeypatch, rows_in_a_band):
    monkeypatch.setattr(svm, "_ROWS_IN_A_BAND", rows_in_a_band)
    rows = TRAIN[0]
    expected = np.minimum(rows[:, None], rows).sum(axis=2)
    np.testing.assert_allclose(svm._kernel_matrix(kernels.intersection, rows), expected)


def test_float32_rows_stay_float32_and_are_copied():
    rows = TRAIN[0].astype(np.float32)
    narrow, wide = (SVM(kernels.intersection).fit(each, TRAIN[1]) for each in (rows, TRAIN[0]))
    rows[:] = 0
    assert narrow.support_vectors_.dtype == np.float32
    np.testing.assert_allclose(
        narrow.decision_function(TEST), wide.decision_function(TEST), atol=0.02
    )
