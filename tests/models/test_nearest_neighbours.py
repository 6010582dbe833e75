import pickle
import tracemalloc
from functools import partial

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import cdist
from sklearn.model_selection import GridSearchCV
from sklearn.neighbors import KNeighborsClassifier

from coursekit import distances, kernels
from coursekit.models import NearestNeighbours


@pytest.mark.parametrize("k", [1, 3, 7])
def test_agrees_with_scikit_learn(k):
    random = np.random.default_rng(0)
    rows, queries = random.normal(size=(2, 60, 30))
    labels = random.integers(2, size=60)
    ours, theirs = NearestNeighbours(k).fit(rows, labels), KNeighborsClassifier(k).fit(rows, labels)
    np.testing.assert_array_equal(ours.predict(queries), theirs.predict(queries))
    np.testing.assert_allclose(ours.predict_proba(queries), theirs.predict_proba(queries))
    np.testing.assert_allclose(ours.kneighbours(queries), theirs.kneighbors(queries))


@given(st.integers(0, 999), st.integers(1, 20), st.sampled_from([2, 20]))
def test_of_equally_near_rows_the_earlier_comes_first(seed, k, width):
    rows, queries = np.random.default_rng(seed).integers(2, size=(2, 20, width))
    _, indices = NearestNeighbours().fit(rows, np.arange(20)).kneighbours(queries, k)
    np.testing.assert_array_equal(indices, cdist(queries, rows).argsort(stable=True)[:, :k])


@pytest.mark.parametrize("labels", ["cabba", "abccb", "bcaac"])
def test_a_tied_vote_goes_to_the_tied_class_with_the_nearest_voter(labels):
    model = NearestNeighbours(5).fit([[1], [2], [3], [4], [5]], list(labels))
    assert model.predict([[0]]) == [labels[1]]


@pytest.mark.parametrize(
    ("labels", "rejected"),
    [
        (["a", "b"], "unknown"),
        (np.array(["a", "b"], object), "unknown"),
        ([3, 4], -1),
        (np.uint8([0, 255]), -1),
    ],
)
def test_a_stranger_is_rejected_only_on_request(labels, rejected):
    model = NearestNeighbours().fit([[0], [10]], labels)
    assert model.predict([[1], [99]]).tolist() == list(labels)
    model.set_params(reject_beyond=1)
    assert model.predict([[1], [99]]).tolist() == [labels[0], rejected]
    assert model.score([[1], [99]], labels) == 0.5


def test_the_label_for_rejection_cannot_be_a_class():
    with pytest.raises(ValueError, match="reject_label"):
        NearestNeighbours(reject_beyond=1).fit([[0], [10]], [-1, 1])
    model = NearestNeighbours(reject_beyond=1, reject_label=0).fit([[0], [10]], [-1, 1])
    assert model.predict([[0], [5]]).tolist() == [-1, 0]


def test_works_in_a_grid_search_and_survives_pickling():
    rows, labels = np.r_[0:6, 20:26][:, None], np.repeat(["low", "high"], 6)
    search = GridSearchCV(NearestNeighbours(), {"k": [1, 3]}, cv=2).fit(rows, labels)
    assert pickle.loads(pickle.dumps(search)).predict([[2], [30]]).tolist() == ["low", "high"]


def test_many_queries_never_need_the_whole_table_of_distances():
    rows, queries = np.arange(2000.0)[:, None], np.arange(15_000.0)[:, None] % 2000
    model = NearestNeighbours().fit(rows, np.arange(2000))
    tracemalloc.start()
    predicted = model.predict(queries)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    np.testing.assert_array_equal(predicted, queries[:, 0])
    assert peak < 8 * len(rows) * len(queries) / 2


@pytest.mark.parametrize(
    ("settings", "labels", "queries", "message"),
    [
        ({"k": 3}, [0, 1], [[0]], "from 1 to 2"),
        ({"k": 1.5}, [0, 1], [[0]], "whole number"),
        ({"distance": "l1"}, [0, 1], [[0]], "without quotes"),
        ({"distance": lambda q, v: 0.0}, [0, 1], [[0]], "one number for each"),
        ({"distance": lambda q, v: q @ v.T * np.nan}, [0, 1], [[0]], "NaN"),
        ({"reject_beyond": -1}, [0, 1], [[0]], "0 or more"),
        ({}, [0], [[0]], "one label for each"),
        ({}, [0, 1], [[0, 0]], "rows of 1 values"),
    ],
)
def test_mistakes_are_explained(settings, labels, queries, message):
    with pytest.raises(ValueError, match=message):
        NearestNeighbours(**settings).fit([[0], [1]], labels).predict(queries)


@pytest.mark.parametrize("kernel", [kernels.intersection, kernels.Gaussian(distances.l1)])
def test_with_a_kernel_the_most_alike_is_the_nearest(kernel):
    rows, queries = np.random.default_rng(0).dirichlet(np.ones(6), (2, 20))
    model = NearestNeighbours(distance=kernel).fit(rows, np.arange(20))
    np.testing.assert_array_equal(
        model.predict(queries), cdist(queries, rows, "cityblock").argmin(1)
    )


def test_earth_movers_distance_finds_as_many_neighbours_as_are_asked_for():
    ground = np.abs(np.subtract.outer(range(6), range(6)))
    model = NearestNeighbours(distance=partial(distances.earth_movers, ground=ground))
    found, indices = model.fit(np.eye(6), np.arange(6)).kneighbours(np.eye(6)[[2]], k=4)
    assert (found.tolist(), indices.tolist()) == ([[0, 1, 1, 2]], [[2, 1, 3, 0]])


@pytest.mark.parametrize(
    "similarity",
    [
        lambda q, v: np.minimum(q[:, None], v).sum(axis=2),
        lambda q, v: q @ v.T,
        lambda q, v: -cdist(q, v),
        partial(kernels.intersection),
    ],
)
def test_a_similarity_of_ones_own_is_refused_and_its_negative_serves(similarity):
    rows = np.eye(3)[[0] * 20 + [1, 2]]
    with pytest.raises(ValueError, match="it is a similarity"):
        NearestNeighbours(distance=similarity).fit(rows, rows.argmax(axis=1))
    model = NearestNeighbours(distance=lambda q, v: -similarity(q, v))
    assert model.fit(rows, rows.argmax(axis=1)).predict(np.eye(3)).tolist() == [0, 1, 2]
