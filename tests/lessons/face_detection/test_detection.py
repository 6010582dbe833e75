import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import average_precision_score

from coursekit import evaluate, features, images, models
from coursekit.lessons.face_detection import material

box = st.tuples(st.integers(0, 9), st.integers(0, 9), st.integers(1, 9), st.integers(1, 9))


def pixels_of(top, left, height, width):
    return {(y, x) for y in range(top, top + height) for x in range(left, left + width)}


@given(box, box)
def test_overlap_is_shared_pixels_over_all_pixels(first, second):
    a, b = pixels_of(*first), pixels_of(*second)
    assert np.isclose(models.overlaps([first], [second])[0, 0], len(a & b) / len(a | b))


@given(st.lists(box, max_size=12), st.floats(0, 1))
def test_a_box_is_kept_unless_a_better_kept_one_overlaps_it(boxes, limit):
    scores = np.random.default_rng(0).permutation(len(boxes))
    kept, table = models.suppress(boxes, scores, limit), models.overlaps(boxes, boxes)
    for i in range(len(boxes)):
        assert (i in kept) != any(scores[j] > scores[i] and table[i, j] > limit for j in kept)


def test_each_true_box_is_found_once():
    truth = [[0, 0, 10, 10], [50, 50, 10, 10]]
    boxes = [[1, 0, 10, 10], [0, 0, 10, 10], [50, 55, 10, 10], [50, 50, 10, 20]]
    assert evaluate.hits(boxes, [4, 3, 2, 1], truth).tolist() == [True, False, False, True]


@pytest.mark.parametrize("seed", range(3))
def test_average_precision_is_scikit_learns_less_the_misses(seed):
    random = np.random.default_rng(seed)
    is_hit, scores = random.random(30) < 0.5, random.integers(8, size=30)
    face = [[0, 0, 5, 5]]
    detections = [(face, [score]) for score in scores] + [([], [])] * 5
    truths = [face if hit else [] for hit in is_hit] + [face] * 5
    expected = average_precision_score(is_hit, scores) * is_hit.sum() / (is_hit.sum() + 5)
    assert np.isclose(evaluate.precision_recall(detections, truths).average_precision, expected)


def test_finding_nothing_scores_nothing_and_bad_input_is_explained():
    assert evaluate.precision_recall([([], [])], [[[0, 0, 5, 5]]]).average_precision == 0
    with pytest.raises(ValueError, match="at least one true box"):
        evaluate.precision_recall([([], [])], [[]])
    with pytest.raises(ValueError, match="top, left, height, width"):
        models.overlaps([[0, 0, -1, 5]], [])
    with pytest.raises(ValueError, match="one score each"):
        models.suppress([[0, 0, 1, 5]], [1, 2])


@pytest.fixture(scope="module")
def parts():
    return [material.face_material(part) for part in ("train", "validation", "test")]


@pytest.fixture(scope="module")
def cascade(parts):
    train, validation, _ = parts
    small = models.HaarCascade((4, 10, 30), n_features=500, n_negatives=500)
    return small.fit(train.crops(2), train.non_faces(), validation.crops())


def test_the_parts_share_no_picture(parts):
    pictures = [each.tobytes() for part in parts for each in [*part.portraits, *part.backgrounds]]
    assert len(set(pictures)) == len(pictures) == 410


def test_true_boxes_hold_the_faces(parts):
    scenes, truths = parts[2].scenes(20)
    mean_face = parts[0].crops(2).mean(axis=0)
    crops = [
        images.resize(scene[top : top + height, left : left + width], (24, 24))
        for scene, truth in zip(scenes, truths)
        for top, left, height, width in truth.round().astype(int)
    ]
    assert np.corrcoef(np.mean(crops, axis=0).ravel(), mean_face.ravel())[0, 1] > 0.8


def test_each_stage_keeps_faces_and_drops_background(parts, cascade):
    held_out = features.Windows(parts[1].crops())
    assert all(np.mean(stage.margins(held_out) >= 0) >= 0.97 for stage in cascade.stages_)
    assert (np.diff(cascade.negatives_left_) < 0).all()


def test_stopping_early_changes_no_decision(parts, cascade):
    windows = features.Windows(parts[2].scenes(1)[0])
    margins = np.array([stage.margins(windows) for stage in cascade.stages_])
    assert np.array_equal(cascade.scan(windows)[0], (margins >= 0).cumprod(axis=0).sum(axis=0))


def test_strangers_are_found_before_new_backgrounds(parts, cascade):
    scenes, truths = parts[2].scenes(6)
    found = [cascade.detect(scene) for scene in scenes]
    assert evaluate.precision_recall(found, truths).average_precision > 0.6


def test_large_tiny_and_blank_images(parts, cascade):
    (scene,), (truth,) = parts[1].scenes(1)
    large = images.as_uint8(images.to_rgb(images.resize(scene, (1000, 1400))))
    assert evaluate.hits(*cascade.detect(large, longest_side=280), 5 * truth).sum() >= 2
    assert cascade.detect(np.zeros((9, 9)))[0].shape == (0, 4)
    assert cascade.detect(np.zeros((60, 60)))[0].shape == (0, 4)
    with pytest.raises(ValueError, match="whole photographs"):
        models.HaarCascade().fit([scene], [np.eye(9)], [scene])
