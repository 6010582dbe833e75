import numpy as np

from coursekit import datasets, features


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
