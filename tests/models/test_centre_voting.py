"""Voting for a centre, against a plain loop and against objects placed at known positions."""

import numpy as np
import pytest
from skimage import data

from coursekit import challenges, features, images
from coursekit.models import CentreVoting

FACE = images.to_grey(data.astronaut()[90:154, 190:254])
WHOLE = np.ones(FACE.shape, bool)


@pytest.fixture(scope="module")
def model():
    return CentreVoting().fit([FACE, FACE[::-1]], [WHOLE, WHOLE])


def scene_with(thing, left, top):
    scene = images.to_grey(data.coffee()[:120, :170])
    scene[top : top + 64, left : left + 64] = thing
    return scene


def test_each_patch_shares_one_vote_among_its_words_offsets(model):
    found = features.root_sift(FACE, 4)
    expected = [
        (*(position + offset), 1 / np.sum(model.words_ == word))
        for position, word in zip(found.positions, model.vocabulary_.predict(found.descriptors))
        for offset in model.offsets_[model.words_ == word]
    ]
    votes = model.votes(FACE)
    assert np.allclose(np.column_stack([votes.targets, votes.weights]), expected)


@pytest.mark.parametrize(("left", "top", "hidden"), [(0, 0, 0), (101, 13, 0), (30, 55, 0.5)])
def test_it_finds_the_centre_in_clutter_even_when_half_hidden(model, left, top, hidden):
    scene = scene_with(challenges.occlude(FACE, hidden), left, top)
    assert np.abs(model.predict([scene]) - (left + 31.5, top + 31.5)).max() < 2


@pytest.mark.parametrize("view", [0, 1])
def test_the_winning_votes_come_from_the_object_and_name_its_view(model, view):
    votes = model.votes(scene_with([FACE, FACE[::-1]][view], 80, 40))
    won = votes.supporters
    assert np.average(votes.views[won] == view, weights=votes.weights[won]) > 0.8
    assert np.abs(votes.voters[won] - (111.5, 71.5)).max() < 32


@pytest.mark.parametrize("image", [np.zeros((50, 50)), FACE[:8, :8]])
def test_an_image_without_patches_has_no_centre(model, image):
    assert np.isnan(model.predict([image])).all()


@pytest.mark.parametrize(
    ("masks", "message"), [([], "a mask for each"), ([~WHOLE], "No patch"), ([WHOLE[1:]], "shape")]
)
def test_bad_masks_are_explained(masks, message):
    with pytest.raises(ValueError, match=message):
        CentreVoting().fit([FACE], masks)
