import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import cdist
from skimage import data
from sklearn.cluster import KMeans

from coursekit.features import Vocabulary, root_sift


@given(st.integers(1, 12), st.integers(1, 6), st.sampled_from([0, 1, 600]), st.integers(0, 99))
def test_each_descriptor_gets_its_nearest_word(n_words, width, n_queries, seed):
    random = np.random.default_rng(seed)
    fitted = Vocabulary(n_words).fit(random.normal(size=(40, width)))
    queries = random.normal(size=(n_queries, width))
    expected = cdist(queries, fitted.words_).argmin(axis=1)
    np.testing.assert_array_equal(fitted.predict(queries), expected)


@pytest.mark.parametrize(("step", "n_words"), [(4, 64), (16, 32)], ids=["many", "few"])
def test_the_words_fit_nearly_as_well_as_a_full_k_means(step, n_words):
    descriptors = root_sift(data.camera(), step).descriptors
    words = Vocabulary(n_words).fit(descriptors).words_
    errors = cdist(descriptors, words, "sqeuclidean").min(axis=1)
    assert errors.sum() < 1.03 * KMeans(n_words, random_state=0).fit(descriptors).inertia_


def test_more_words_than_distinct_descriptors_names_both_numbers():
    with pytest.raises(ValueError, match=r"20 words.* 7 distinct"):
        Vocabulary(20).fit(np.tile(np.eye(7), (30, 1)))


@pytest.mark.filterwarnings("error")
def test_rare_descriptors_among_many_copies_leave_no_word_empty():
    descriptors = np.vstack([np.zeros((5000, 6)), np.eye(6)])
    assert len(set(Vocabulary(7).fit(descriptors).predict(descriptors))) == 7


@pytest.mark.parametrize(("n_rows", "n_words"), [(0, 1), (1, 1), (30, 15), (900, 256)])
def test_the_default_size_suits_the_data(n_rows, n_words):
    descriptors = np.random.default_rng(0).random((n_rows, 3))
    assert Vocabulary().fit(descriptors).words_.shape == (n_words, 3)


def test_the_seed_decides_the_words_and_the_input_is_untouched():
    descriptors = np.random.default_rng(0).random((200, 4))
    descriptors.flags.writeable = False
    first, again, other = (Vocabulary(9, seed).fit(descriptors).words_ for seed in (0, 0, 1))
    np.testing.assert_array_equal(first, again)
    assert not np.allclose(first, other)


def test_bad_input_is_explained():
    with pytest.raises(ValueError, match=r"n_words.*0"):
        Vocabulary(0).fit(np.eye(3))
    with pytest.raises(ValueError, match=r"\(4, 4\).*\(n, 3\)"):
        Vocabulary(2).fit(np.eye(3)).predict(np.eye(4))


def test_a_ceiling_on_the_words_binds_only_when_there_are_descriptors_to_spare():
    descriptors = np.random.default_rng(0).random((100, 4))
    capped = Vocabulary(most_words=9)
    np.testing.assert_array_equal(
        capped.fit(descriptors).words_, Vocabulary(9).fit(descriptors).words_
    )
    assert capped.fit(descriptors[:6]).n_words_ == 3
