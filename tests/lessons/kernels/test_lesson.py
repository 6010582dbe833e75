"""The recogniser that lesson 8 puts on the scoreboard."""

import numpy as np
from sklearn.multiclass import OneVsRestClassifier
from sklearn.svm import SVC

from coursekit import datasets, evaluate, images, pipelines
from coursekit.lessons.kernels import explore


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


def test_only_the_narrow_kernel_reaches_a_square_inside_the_cluster():
    explorer = explore.kernel_choice()
    points, classes = explorer.controls["cloud"].value
    points = np.vstack([points[:-1], [4, 3.5]])
    all_right = {}
    for kernel in explorer.controls["kernel"].options:
        explorer.render(kernel=kernel, cloud=(points, classes))
        all_right[kernel] = explorer.frames.titles[0].endswith(" 0 on the wrong side")
    assert [kernel for kernel in all_right if all_right[kernel]] == ["Gaussian, A = 0.3"]
