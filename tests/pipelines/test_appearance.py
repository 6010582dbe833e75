import pickle

import numpy as np
import pytest
from sklearn import decomposition, neighbors
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline

from coursekit import datasets, evaluate, images, pipelines

each_pipeline = pytest.mark.parametrize("make", [pipelines.pixels, pipelines.eigenfaces])


@pytest.fixture(scope="module")
def faces():
    return datasets.load("faces")


def test_eigenfaces_match_scikit_learn_and_the_known_score(faces):
    first_five = np.arange(400) % 10 < 5
    train, test = faces.subset(first_five), faces.subset(~first_five)
    ours = pipelines.eigenfaces(50).fit(train.images, train.labels).predict(test.images)
    theirs = make_pipeline(
        decomposition.PCA(50, svd_solver="full"), neighbors.KNeighborsClassifier(1)
    ).fit(images.as_rows(train.images), train.labels)
    assert list(ours) == list(theirs.predict(images.as_rows(test.images)))
    assert np.mean(ours == test.labels) == 0.885


@each_pipeline
def test_sizes_types_and_colour_may_be_mixed(make, faces):
    train, test = evaluate.split(faces.subset(slice(50)))
    forms = [np.copy, images.to_rgb, lambda face: images.resize(face, (150, 120))]
    mixed = [forms[i % 3](face) for i, face in enumerate(train.images)]
    model = pickle.loads(pickle.dumps(make().fit(mixed, train.labels)))
    assert model.score(test.images, test.labels) > 0.9
    assert list(model.predict(test.images)) == list(model.predict(test.images / 255))


def test_a_stranger_is_rejected_only_on_request(faces):
    train, test = evaluate.split(faces.subset(slice(100)), 7)
    strangers = faces.images[100::10]
    assert "unknown" not in pipelines.eigenfaces().fit(train.images, train.labels).predict(
        strangers
    )
    wary = pipelines.eigenfaces(reject_beyond=8).fit(train.images, train.labels)
    assert np.mean(wary.predict(strangers) == "unknown") > 0.6
    assert np.mean(wary.predict(test.images) == test.labels) > 0.6


def test_a_grid_search_can_choose_the_components(faces):
    some = faces.subset(slice(80))
    search = GridSearchCV(pipelines.eigenfaces(), {"pca__n_components": [1, 15]}, cv=2)
    assert search.fit(list(some.images), some.labels).best_params_ == {"pca__n_components": 15}
