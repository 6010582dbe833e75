import pickle

import numpy as np
import pytest
from PIL import Image
from sklearn.base import clone

from coursekit import datasets, features, images, pipelines
from coursekit.features.describing import WorkingSize


def test_remembered_images_are_described_once_and_give_the_same_bags():
    known, new = np.split(datasets.load("objects").images[:6], [4])
    calls = []

    def counted(image):
        calls.append(image)
        return features.root_sift(image)

    bag = features.BagOfWords(10, features.remember(counted, known)).fit(known)
    bags = bag.transform([*known, *new])
    assert len(calls) == 6
    assert np.array_equal(bags, features.BagOfWords(10).fit(known).transform([*known, *new]))


def test_large_pictures_are_remembered_too_and_in_every_clone():
    pictures = [images.resize(image, (480, 640)) for image in datasets.load("objects").images[:2]]
    calls = []

    def counted(image):
        calls.append(image.shape)
        return features.root_sift(image)

    clone(features.BagOfWords(10, features.remember(counted, pictures))).fit_transform(pictures)
    assert calls == [(300, 400, 3)] * 2


def test_a_pipeline_that_remembers_is_pickled_without_the_descriptors():
    pictures = datasets.load("objects").images[:4]
    describe = features.remember(features.root_sift, pictures)
    model = pipelines.bag_of_words(10).set_params(words__describe=describe).fit(pictures, [*"abcd"])
    stored = pickle.dumps(model)
    assert len(stored) < 50_000
    assert np.array_equal(pickle.loads(stored)[0].transform(pictures), model[0].transform(pictures))


@pytest.mark.parametrize(
    ("learnt", "given", "expected"),
    [
        ([160], (480, 640), (120, 160)),
        ([160], (80, 60), (160, 120)),
        ([160], (8, 12), (8, 12)),
        ([640], (3000, 4000), (300, 400)),
        ([640], (120, 160), (300, 400)),
        ([160, 160, 640], (480, 640), (120, 160)),
        ([256, 256, 330], (220, 300), (220, 300)),
        ([256, 256, 500], (240, 500), (192, 400)),
    ],
)
def test_an_image_is_described_at_the_size_that_was_learnt(learnt, given, expected):
    size = WorkingSize.learn([np.zeros((50, side), np.uint8) for side in learnt], 400)
    assert size.apply(np.zeros(given, np.uint8)).shape == expected


def test_a_model_reduces_a_picture_as_sharply_as_reading_does(tmp_path):
    photograph = datasets.load("faces").images[0]
    Image.fromarray(photograph).save(tmp_path / "face.png")
    small = images.read(tmp_path / "face.png", 40)
    reduced = WorkingSize.learn([small], 400).apply(photograph)
    np.testing.assert_allclose(reduced * 255, small, atol=1.5)
