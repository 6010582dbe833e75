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
    return [material.face_material(part) for part in ("train", "validation")]


@pytest.fixture(scope="module")
def cascade(parts):
    train, validation = parts
    small = models.HaarCascade((4, 10, 30), n_features=500, n_negatives=500)
    return small.fit(train.crops(2), train.non_faces(), validation.crops())


def test_the_parts_share_no_picture(parts):
    pictures = [each.tobytes() for part in parts for each in [*part.portraits, *part.backgrounds]]
    assert len(set(pictures)) == len(pictures) == 418


@pytest.fixture(scope="module")
def conference():
    return material.conference()


@pytest.mark.parametrize("degrees", [-20, 0, 30])
def test_a_box_moves_with_its_tilted_photograph(degrees):
    photograph = np.zeros((100, 160))
    photograph[30:40, 100:110] = 1
    turned, (box,) = material.tilted(photograph, np.array([[30, 100, 10, 10]]), degrees)
    assert np.allclose(np.argwhere(turned > 128).mean(axis=0), box[:2] + 4.5, atol=0.5)


def test_each_stage_keeps_faces_and_drops_background(parts, cascade):
    held_out = features.Windows(parts[1].crops())
    assert all(np.mean(stage.margins(held_out) >= 0) >= 0.97 for stage in cascade.stages_)
    assert (np.diff(cascade.negatives_left_) < 0).all()


def test_stopping_early_changes_no_decision(conference, cascade):
    windows = features.Windows([conference[0][200:400, :300]])
    margins = np.array([stage.margins(windows) for stage in cascade.stages_])
    assert np.array_equal(cascade.scan(windows)[0], (margins >= 0).cumprod(axis=0).sum(axis=0))


def test_faces_are_found_in_a_real_photograph(conference, cascade):
    photograph, truth = conference
    found = cascade.detect(photograph, longest_side=900)
    assert evaluate.precision_recall([found], [truth]).average_precision > 0.4


def test_large_tiny_and_blank_images(cascade):
    photograph, truth = material.conference(1800)
    large = images.as_uint8(images.to_rgb(photograph))
    assert evaluate.hits(*cascade.detect(large, longest_side=900), truth).sum() >= 20
    assert cascade.detect(np.zeros((9, 9)))[0].shape == (0, 4)
    assert cascade.detect(np.zeros((60, 60)))[0].shape == (0, 4)
    with pytest.raises(ValueError, match="whole photographs"):
        models.HaarCascade().fit([photograph], [np.eye(9)], [photograph])
