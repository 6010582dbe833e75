"""The lessons' recognisers, ready made.

Each is a scikit-learn pipeline with `fit(images, labels)`, `predict(images)` and
`score(images, labels)`, and works with no arguments.
"""

from coursekit.pipelines.appearance import eigenfaces, pixels
from coursekit.pipelines.colour import colour_histogram, swain_ballard
from coursekit.pipelines.faces import fisherfaces, lbp
from coursekit.pipelines.learned import learned_features
from coursekit.pipelines.matching import keypoints
from coursekit.pipelines.pixel_svm import pixel_svm
from coursekit.pipelines.scenes import fisher_vector, spatial_pyramid
from coursekit.pipelines.texture import textons
from coursekit.pipelines.words import bag_of_words, naive_bayes

__all__ = [
    "bag_of_words",
    "colour_histogram",
    "eigenfaces",
    "fisher_vector",
    "fisherfaces",
    "keypoints",
    "lbp",
    "learned_features",
    "naive_bayes",
    "pixel_svm",
    "pixels",
    "spatial_pyramid",
    "swain_ballard",
    "textons",
]
