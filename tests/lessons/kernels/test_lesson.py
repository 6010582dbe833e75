"""The recogniser that lesson 8 puts on the scoreboard."""

import numpy as np
from sklearn.multiclass import OneVsRestClassifier
from sklearn.svm import SVC

from coursekit import datasets, evaluate, images, pipelines


def test_pixel_svm_agrees_with_scikit_learn_on_digits():
    train, test = evaluate.split(datasets.load("digits").subset(np.s_[::10]))
    model = pipelines.pixel_svm().fit(train.images, train.labels)

    library = OneVsRestClassifier(SVC(C=10, gamma=1 / model["svm"].kernel_.width_))
    library.fit(images.as_rows(train.images), train.labels)
    expected = library.decision_function(images.as_rows(test.images))
    np.testing.assert_allclose(model.decision_function(test.images), expected, atol=0.01)


def test_pixel_svm_sees_the_same_features_as_the_pixels_recogniser():
    views = evaluate.training_views().images
    ours, theirs = pipelines.pixel_svm()[0], pipelines.pixels()[0]
    np.testing.assert_array_equal(ours.fit_transform(views), theirs.fit_transform(views))
