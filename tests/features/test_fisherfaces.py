import pickle
import warnings

import numpy as np
import pytest
from sklearn.base import clone

from coursekit import challenges, datasets, evaluate, features, pipelines


@pytest.fixture(scope="module")
def faces():
    return datasets.load("faces").subset(slice(150))


@pytest.mark.parametrize("seed", range(3))
def test_two_classes_give_fishers_direction(seed):
    random = np.random.default_rng(seed)
    first, second = random.normal(size=(2, 30, 4)) @ random.normal(size=(4, 4))
    second += 2
    expected = np.linalg.solve(np.cov(first.T) + np.cov(second.T), (first - second).mean(axis=0))
    model = features.FisherDiscriminant(1e-12).fit([*first, *second], np.repeat([0, 1], 30))
    (found,) = model.components_
    assert np.isclose(abs(found @ expected), np.linalg.norm(expected))


def test_the_papers_n_minus_c_components_work_without_shrinkage(faces):
    train, test = evaluate.split(faces, 4)
    model = pipelines.fisherfaces(1e-9, logarithm=False)
    model.set_params(pca__n_components=len(train) - len(train.classes))
    model.fit(train.images, train.labels)
    assert np.allclose(np.linalg.norm(model["fisher"].components_, axis=1), 1)
    assert model.score(test.images, test.labels) > 0.8


def test_it_beats_eigenfaces_under_side_lighting(faces):
    random = np.random.default_rng(0)
    train, test = evaluate.split(faces, 3)
    known, unknown = (
        [challenges.relight(face, *random.uniform((0.4, -0.9), (1, 0.9))) for face in part.images]
        for part in (train, test)
    )
    fisher, eigen = (
        make().fit(known, train.labels).score(unknown, test.labels)
        for make in (pipelines.fisherfaces, pipelines.eigenfaces)
    )
    assert fisher > 0.85 > 0.6 > eigen


@pytest.mark.parametrize("kept", [[0, 1, 10, 11], [0, 1, 10], [0, 0, 1, 10, 20]])
def test_tiny_training_sets_work_quietly(faces, kept):
    train = faces.subset(kept)
    with warnings.catch_warnings(action="error"):
        model = clone(pipelines.fisherfaces()).fit(train.images, train.labels)
    smaller = [face[::2, ::2] / 255 for face in train.images]
    assert pickle.loads(pickle.dumps(model)).score(smaller, train.labels) == 1


@pytest.mark.parametrize("kept", [[0, 10, 20], [0, 0, 10, 10], [0, 1, 2]])
def test_too_little_to_learn_from_is_explained(faces, kept):
    with pytest.raises(ValueError, match="two or more classes, and two different examples"):
        pipelines.fisherfaces().fit(faces.images[kept], faces.labels[kept])


def test_the_logarithm_takes_black_but_not_centred_rows():
    assert np.allclose(features.log_brightness(np.zeros((2, 3))), 0)
    with pytest.raises(ValueError, match="before centring"):
        features.log_brightness([[-0.5, 0.5]])
