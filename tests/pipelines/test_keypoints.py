import pickle

import cv2
import numpy as np
import pytest
from skimage.feature import match_descriptors
from sklearn.base import clone

from coursekit import datasets, features, images, models, pipelines

PHOTOGRAPHS = datasets.load("photographs")
BOX, HEAP = PHOTOGRAPHS.named("box"), PHOTOGRAPHS.named("heap")


def test_the_ratio_test_agrees_with_scikit_image():
    box, heap = features.keypoint_sift(BOX), features.keypoint_sift(HEAP)
    expected = match_descriptors(box.descriptors, heap.descriptors, max_ratio=0.8)
    assert np.array_equal(np.column_stack(models.match_indices(box, heap)), expected)


def test_angles_turn_with_the_picture():
    upright, turned = features.keypoint_sift(BOX), features.keypoint_sift(np.rot90(BOX, -1))
    first, second = models.match_indices(upright, turned)
    turns = (turned.angles[second] - upright.angles[first]) % (2 * np.pi)
    assert np.median(turns) == pytest.approx(np.pi / 2, abs=0.02)


def test_the_map_between_the_graffiti_is_the_true_homography():
    model = pipelines.keypoints().fit([PHOTOGRAPHS.named("graffiti 1")], ["wall"])
    found = model.locate(PHOTOGRAPHS.named("graffiti 3"))
    grid = np.mgrid[100:701:100, 100:501:100].reshape(2, -1).T.astype(float)
    true = cv2.perspectiveTransform(grid[None], PHOTOGRAPHS.graffiti_homography)[0]
    assert np.linalg.norm(models.project(grid, found.matrix) - true, axis=1).mean() < 3


@pytest.mark.parametrize(("stored_zoom", "query_zoom"), [(5, 1), (1, 4)])
def test_the_box_is_found_in_the_same_place_at_any_size(stored_zoom, query_zoom):
    def outline(box, heap):
        return pipelines.keypoints().fit([box], ["box"]).locate(heap).outline

    box = images.resize(BOX, tuple(stored_zoom * side for side in BOX.shape))
    heap = images.resize(images.to_rgb(HEAP), tuple(query_zoom * side for side in HEAP.shape))
    assert outline(box, heap) / query_zoom == pytest.approx(outline(BOX, HEAP), abs=6)


def test_it_names_real_photographs_and_rejects_only_on_request():
    stored = [PHOTOGRAPHS.named(name) for name in ("box", "books 1", "street 1")]
    queries = [PHOTOGRAPHS.named(name) for name in ("street 2", "heap", "books 2", "circuit")]
    model = clone(pipelines.keypoints()).fit(stored, [7, 8, 9])
    assert model.predict(queries[3:])[0] in (7, 8, 9)
    model = pickle.loads(pickle.dumps(model.set_params(matcher__min_inliers=10)))
    assert model.predict(queries).tolist() == [9, 7, 8, -1]
    assert model.locate(queries[3]).outline is None


def test_bad_input_is_explained():
    with pytest.raises(ValueError, match="one label for each"):
        pipelines.keypoints().fit([BOX], ["a", "b"])
    with pytest.raises(ValueError, match="min_inliers"):
        pipelines.keypoints(min_inliers=0.5).fit([BOX], ["a"])
