"""The vocabulary tree, the inverted file, and geometric verification."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import cdist
from skimage.transform import AffineTransform

from coursekit import features, models
from coursekit.lessons.textons_and_retrieval import material

POINTS = np.random.default_rng(0).uniform(0, 100, (300, 2))
documents = st.lists(st.integers(0, 7), max_size=10)


def test_a_tree_of_one_level_is_k_means():
    clumps = np.concatenate([POINTS[:50], POINTS[50:100] + 1000])
    tree = features.VocabularyTree(2, 1).fit(clumps)
    centres = tree.centres_[0][0]
    assert np.allclose(np.sort(centres, axis=0), clumps.reshape(2, 50, 2).mean(axis=1))
    assert np.array_equal(tree.predict(clumps), cdist(clumps, centres).argmin(axis=1))


@given(st.integers(2, 5), st.integers(1, 4), st.integers(1, 60))
def test_a_descriptor_takes_the_nearest_branch_at_each_level(branches, depth, n):
    tree = features.VocabularyTree(branches, depth).fit(POINTS[:n].round(-1))
    for point, word in zip(POINTS[-10:], tree.predict(POINTS[-10:])):
        node = 0
        for centres in tree.centres_:
            node = node * branches + cdist([point], centres[node]).argmin()
        assert word == node < tree.n_words_


def test_each_level_describes_the_points_more_closely():
    trees = [features.VocabularyTree(3, depth).fit(POINTS) for depth in (1, 2, 3, 4)]
    leaves = [tree.centres_[-1].reshape(-1, 2)[tree.predict(POINTS)] for tree in trees]
    errors = np.sum((np.array(leaves) - POINTS) ** 2, axis=(1, 2))
    assert (errors[1:] < errors[:-1] / 2).all()


@given(st.lists(documents, min_size=2, max_size=6), documents)
def test_the_inverted_file_scores_as_a_scan_of_every_document_does(stored, query):
    counts = np.array([[words.count(word) for word in range(8)] for words in [*stored, query]])
    users = (counts[:-1] > 0).sum(axis=0)
    idf = [0 if used == 0 else np.log(len(stored) / used) for used in users]
    weights = np.array([row / (row.sum() or 1) for row in counts * idf])

    index = models.InvertedFile().fit(stored)
    assert np.allclose(index.scores(query), np.minimum(weights[:-1], weights[-1]).sum(axis=1))
    assert index.entries_read(query) == np.count_nonzero(weights[:-1] * weights[-1])


def test_a_tree_that_grows_with_the_collection_keeps_the_lists_short():
    random = np.random.default_rng(0)
    read = []
    for n, depth in (10, 4), (640, 7):
        pictures = random.normal(size=(n, 20, 8))
        tree = features.VocabularyTree(4, depth).fit(np.concatenate(pictures))
        index = models.InvertedFile().fit([tree.predict(picture) for picture in pictures])
        query = tree.predict(pictures[3] + random.normal(0, 0.05, (20, 8)))
        assert index.scores(query).argmax() == 3
        read.append(index.entries_read(query))
    assert read[1] < 3 * read[0]  # A scan would read 64 times as much.


@pytest.mark.parametrize("seed", range(5))
def test_ransac_finds_a_planted_map_among_as_many_wrong_matches(seed):
    move = AffineTransform(scale=(0.7, 1.2), rotation=seed, translation=(30, -8))
    targets = np.vstack([move(POINTS[:15]), POINTS[-15:] + 300])
    verdict = models.verify(POINTS[:30], targets, random_state=seed)
    assert verdict.inliers.tolist() == [True] * 15 + [False] * 15
    assert np.allclose(verdict.matrix, move.params)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("sources", "targets"),
    [
        (POINTS[:2], POINTS[:2]),
        (POINTS[:20], POINTS[:20] * [-1, 1]),
        (POINTS[:20], POINTS[:20] * 0.001),
        (POINTS[:20] * [1, 0], POINTS[:20]),
    ],
    ids=["too few", "mirrored", "collapsed", "in a line"],
)
def test_impossible_views_are_refused(sources, targets):
    verdict = models.verify(sources, targets)
    assert verdict.matrix is None
    assert not verdict.inliers.any()


def test_a_box_is_found_where_it_was_put_and_not_on_a_can():
    catalogue = material.catalogue()
    box, can = (catalogue.images[catalogue.labels == n][0] for n in ("cracker box", "soup can"))
    query = features.keypoint_sift(np.rot90(box))
    right, wrong = (
        models.verify(*models.match_points(features.keypoint_sift(image), query))
        for image in (box, can)
    )
    assert right.inliers.sum() > 30 > 8 > wrong.inliers.sum()
    assert np.allclose(right.matrix @ [40, 30, 1], [30, 127 - 40, 1], atol=1.5)


@pytest.mark.parametrize("shape", [(40, 40), (3, 3), (12, 200)])
def test_a_blank_image_matches_nothing(shape):
    blank = features.keypoint_sift(np.zeros(shape))
    assert models.verify(*models.match_points(blank, blank)).matrix is None


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: features.VocabularyTree(10, 9).fit(POINTS), "more than 1,000,000 words"),
        (lambda: features.VocabularyTree().fit(POINTS[:0]), "no descriptors"),
        (
            lambda: features.VocabularyTree(2, 1).fit(POINTS).predict([[1, 2, 3]]),
            r"\(1, 3\).*\(n, 2\)",
        ),
        (lambda: models.InvertedFile().fit([POINTS, POINTS]), "turns descriptors into words"),
        (lambda: models.InvertedFile().fit([[1, 2]]), "two documents or more"),
        (lambda: models.verify(POINTS[:5], POINTS[:6]), "one match in each row"),
    ],
)
def test_bad_input_is_explained(mistake, message):
    with pytest.raises(ValueError, match=message):
        mistake()
