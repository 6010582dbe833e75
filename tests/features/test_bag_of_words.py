import pickle
import tracemalloc

import numpy as np
import pytest
from scipy.ndimage import gaussian_filter
from scipy.spatial.distance import cdist
from scipy.special import logsumexp
from skimage import data
from sklearn.base import clone
from threadpoolctl import threadpool_info, threadpool_limits

from coursekit import datasets, evaluate, features, pipelines
from coursekit.features import BagOfWords
from coursekit.features.describing import WorkingSize, sample_descriptors
from coursekit.parallel import in_parallel

TEXTURES = [data.brick(), data.grass(), data.gravel()]
TRAIN = [texture[:90, left : left + 100] for texture in TEXTURES for left in (0, 100)]
TEST = [texture[-100:, -80:] for texture in TEXTURES]
LABELS = np.repeat(["brick", "grass", "gravel"], 2)
BLANK = np.full((50, 60), 200, np.uint8)

each_pipeline = pytest.mark.parametrize("make", [pipelines.bag_of_words, pipelines.naive_bayes])


@pytest.fixture(scope="module")
def bag():
    return BagOfWords(12, features.dense_sift).fit(TRAIN)


def test_a_histogram_counts_the_nearest_words(bag):
    found = features.dense_sift(TEST[0])
    words = cdist(found.descriptors, bag.vocabulary_.words_).argmin(axis=1)
    np.testing.assert_array_equal(bag.locate(TEST[0]).words, words)
    np.testing.assert_array_equal(bag.locate(TEST[0]).positions, found.positions)
    np.testing.assert_allclose(bag.transform(TEST)[0], [np.mean(words == w) for w in range(12)])


def test_examples_are_the_patches_nearest_to_each_word(bag):
    examples = bag.examples([*TEST, BLANK], per_word=2)
    found = [features.dense_sift(image) for image in TEST]
    distances = [cdist(each.descriptors, bag.vocabulary_.words_) for each in found]
    for word, patches in enumerate(examples):
        candidates = []
        for image, each, table in zip(TEST, found, distances):
            own = np.where(table.argmin(axis=1) == word, table[:, word], np.inf)
            left, top = (each.positions[own.argmin()] - 7.5).astype(int)
            candidates.append((own.min(), image[top : top + 16, left : left + 16] / 255))
        candidates.sort(key=lambda candidate: candidate[0])
        expected = [patch for error, patch in candidates[:2] if error < np.inf]
        np.testing.assert_allclose(patches[..., 0], np.reshape(expected, (-1, 16, 16)), atol=1e-6)


def test_a_large_photograph_takes_little_memory_and_keeps_its_coordinates():
    bag = BagOfWords(5).fit([data.brick()])
    photograph = np.zeros((3000, 4000, 3), np.uint8)
    photograph[950:1050, 2950:3050] = 255
    tracemalloc.start()
    found = bag.locate(photograph)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2 * photograph.nbytes
    np.testing.assert_allclose(found.positions.mean(axis=0), [3000, 1000], atol=40)
    np.testing.assert_allclose(found.sizes, 160)


def test_sampling_reads_only_the_images_that_it_needs():
    described = []

    def describe(image):
        described.append(image.shape)
        return features.dense_sift(image)

    size = WorkingSize.learn(TEST, 400)
    assert len(sample_descriptors([TEST[0]] * 1000, describe, 500, size)) == 500
    assert len(described) == 50
    assert len(sample_descriptors([BLANK] * 200 + [TEST[0]], describe, 500, size)) > 0


def test_another_descriptor_function_can_be_used():
    def describe(image):
        return features.describe_pixels(image, features.sample_random(image, 30), side=5)

    bag = BagOfWords(6, describe, normalise=False).fit(TRAIN)
    assert bag.vocabulary_.words_.shape == (6, 25)
    assert bag.transform(TEST[1:]).sum(axis=1).tolist() == [30, 30]


@pytest.mark.parametrize(
    ("settings", "given", "message"),
    [
        ({"n_words": 50}, [TEST[0][:16, :18]] * 9, r"50 words.* 2 distinct"),
        ({"describe": "sift"}, TRAIN, "should be a function"),
        ({"describe": np.ravel}, TRAIN, "LocalFeatures"),
        ({}, TRAIN[0], r"write \[image\]"),
        ({}, "photos", "from_folder"),
    ],
)
def test_bad_input_is_explained(settings, given, message):
    with pytest.raises(ValueError, match=message):
        BagOfWords(**settings).fit(given)


def test_workers_keep_the_order_and_start_no_blas_threads():
    def job(item):
        blas = [pool for pool in threadpool_info() if pool["user_api"] == "blas"]
        return item, max((pool["num_threads"] for pool in blas), default=1)

    with threadpool_limits(2):
        assert in_parallel(job, range(6), "Testing", 2) == [(item, 1) for item in range(6)]


@each_pipeline
def test_bytes_floats_cores_clones_and_pickles_all_agree(make):
    model = make(20).fit(TRAIN, LABELS)
    other = clone(model).set_params(words__n_jobs=1).fit([each / 255 for each in TRAIN], LABELS)
    other = pickle.loads(pickle.dumps(other))
    np.testing.assert_array_equal(
        other[0].transform([each / 255 for each in TEST]), model[0].transform(TEST)
    )
    assert other.predict(TEST).tolist() == ["brick", "grass", "gravel"]


@each_pipeline
def test_test_images_never_change_the_vocabulary(make):
    model = make(20).fit(TRAIN, LABELS)
    words = model["words"].vocabulary_.words_.copy()
    assert model.predict(TEST).tolist() == [model.predict([image])[0] for image in TEST]
    np.testing.assert_array_equal(model["words"].vocabulary_.words_, words)


@each_pipeline
@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "train",
    [[BLANK, BLANK], [BLANK, TEST[0]], [TEST[0][:16, :16], data.astronaut()], [BLANK[:3], BLANK]],
    ids=["all blank", "one blank", "mixed", "tiny"],
)
def test_featureless_images_get_a_finite_histogram_and_a_prediction(make, train):
    model = make().fit(train, ["a", "b"])
    awkward = [BLANK, TEST[0][:5, :5], gaussian_filter(TEST[1], 30), TEST[2]]
    histograms = model["words"].transform(awkward)
    assert np.isfinite(histograms).all()
    assert not histograms[:2].any()
    assert set(model.predict(awkward)) <= {"a", "b"}


@each_pipeline
def test_small_digits_are_recognised(make):
    train, test = evaluate.split(datasets.load("digits"), 20)
    test = test.subset(np.s_[::24])
    assert make().fit(train.images, train.labels).score(test.images, test.labels) > 0.75


def test_naive_bayes_adds_smoothed_logarithms_over_2000_words():
    model = pipelines.naive_bayes(2000).fit(TRAIN, LABELS)
    counts, queries = model["words"].transform(TRAIN), model["words"].transform(TEST)
    totals = counts.reshape(3, 2, 2000).sum(axis=1)
    assert ((queries > 0) @ (totals == 0).T).all(), "Every class should meet an unseen word"
    scores = queries @ np.log((totals + 1) / (totals + 1).sum(axis=1, keepdims=True)).T
    expected = scores - logsumexp(scores, axis=1, keepdims=True)
    np.testing.assert_allclose(model.predict_log_proba(TEST), expected, atol=1e-8)
