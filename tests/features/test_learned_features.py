"""The pretrained network, against the outputs of its makers' implementation."""

import os
import pickle
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import norm
from skimage import data
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.preprocessing import normalize

from coursekit import datasets, evaluate, features, pipelines
from coursekit.features import learned, network

# Computed by transformers 5.27.1 on PyTorch 2.13.0, with its image processor told not to crop. The
# rows are the class token, the mean patch, the second patch and the last patch but one.
REFERENCE = Path(__file__).with_name("dinov2_reference.npz")
PICTURES = {"colour": data.chelsea, "grey": lambda: data.camera()[:70, :45]}


@pytest.fixture(autouse=True)
def forget_earlier_pictures(monkeypatch):
    monkeypatch.setattr(learned, "_described", {})


@pytest.mark.parametrize("side", [56, 112, 224])
@pytest.mark.parametrize("kind", PICTURES)
def test_rows_and_patches_are_what_pytorch_computes(kind, side):
    image = PICTURES[kind]()
    patches = features.patch_tokens(image, side)
    assert patches.shape == (side // 14, side // 14, 384)
    ours = [
        features.LearnedFeatures(side, "class").fit_transform([image])[0],
        features.LearnedFeatures(side, "mean").fit_transform([image])[0],
        patches[0, 1],
        patches[-1, -2],
    ]
    with np.load(REFERENCE) as reference:
        theirs = normalize(reference[f"{kind}_{side}"].astype(float))
    assert np.sum(ours * theirs, axis=1).min() > 0.9995


def test_gelu_is_close_to_its_definition():
    x = np.linspace(-20, 20, 4001)
    np.testing.assert_allclose(network.gelu(x), x * norm.cdf(x), atol=0.001)


def test_patch_tokens_are_laid_out_as_the_picture_is():
    image = np.full((224, 224, 3), 255, np.uint8)
    image[:84, 140:] = data.chelsea()[70:154, 130:214]
    tokens = features.patch_tokens(image)
    like_the_paper = tokens @ tokens[12, 12]
    assert like_the_paper[1:5, 11:15].mean() < like_the_paper[11:15, 1:5].mean() - 0.2


@settings(max_examples=10)
@given(st.integers(1, 60), st.integers(1, 60), st.integers(0, 99))
def test_every_form_of_an_image_gives_one_row_of_length_1(height, width, seed):
    grey = np.random.default_rng(seed).integers(256, size=(height, width), dtype=np.uint8)
    forms = [grey, grey / 255, np.dstack([grey] * 3), np.dstack([grey / 255] * 3)]
    before = [form.copy() for form in forms]
    rows = features.LearnedFeatures(28).fit_transform(forms)
    assert (rows == rows[0]).all() and np.linalg.norm(rows[0]) == pytest.approx(1)
    assert all(map(np.array_equal, forms, before))


def test_a_row_depends_on_its_own_picture_alone_and_is_computed_once(monkeypatch):
    pictures = np.random.default_rng(0).random((7, 20, 20))
    describe = features.LearnedFeatures(28).fit(pictures).transform
    alone = np.vstack([describe([picture]) for picture in pictures])
    learned._described.clear()

    batches = []
    monkeypatch.setattr(learned, "_PIXELS_AT_ONCE", 3 * 28**2)
    monkeypatch.setattr(
        learned, "run_network", lambda some: batches.append(len(some)) or network.run_network(some)
    )
    order = [6, 0, 0, 3, 1, 2, 6, 5, 4]
    describe(pictures[order])[:] = 0  # A caller's edits must not reach the next caller.
    np.testing.assert_allclose(describe(pictures[order]), alone[order], atol=1e-5)
    assert batches == [2, 3, 2]
    assert not np.allclose(features.LearnedFeatures(42).fit_transform(pictures), alone, atol=0.01)


def test_the_pipeline_names_categories_clones_pickles_and_rejects():
    train, test = evaluate.split(datasets.load("objects"), train_per_class=5)
    test = test.subset(np.s_[::4])
    model = clone(pipelines.learned_features()).fit(train.images, train.labels)
    saved = pickle.dumps(model)
    assert len(saved) < 200_000  # The network's 88 MB stay out of it.
    pixels = pipelines.pixels().fit(train.images, train.labels).score(test.images, test.labels)
    assert pickle.loads(saved).score(test.images, test.labels) > max(0.75, pixels + 0.2)

    strict = pipelines.learned_features(reject_beyond=0.3).fit(train.images, train.labels)
    assert list(strict.predict([train.images[0], data.camera()])) == [train.labels[0], "unknown"]


@pytest.mark.parametrize("side", [0, 100, 112.0, 532, "224", None])
def test_a_side_that_is_not_whole_patches_is_refused(side):
    with pytest.raises(ValueError, match="multiple of 14"):
        features.LearnedFeatures(side).fit([np.eye(9)])
    with pytest.raises(ValueError, match="multiple of 14"):
        features.patch_tokens(np.eye(9), side)


def test_an_unknown_pooling_and_an_unfitted_transformer_are_refused():
    with pytest.raises(ValueError, match="'class' or 'mean'"):
        features.LearnedFeatures(pooling="max").fit([np.eye(9)])
    with pytest.raises(NotFittedError):
        features.LearnedFeatures().transform([np.eye(9)])


def python(script, **environment):
    command = [sys.executable, "-c", script]
    return subprocess.run(command, env=os.environ | environment, capture_output=True, text=True)


LOAD = "from coursekit import features; features.load_network()"


def test_offline_without_the_network_the_message_names_the_folder(tmp_path):
    said = python(LOAD, HF_HUB_CACHE=str(tmp_path), HF_HUB_OFFLINE="1").stderr
    assert "NetworkUnavailable: The network is not on this computer" in said
    assert f"into\n    {tmp_path}\n" in said


def test_a_damaged_copy_of_the_network_is_named(tmp_path):
    folder, commit = tmp_path / "models--facebook--dinov2-small", "0" * 40
    (folder / "refs").mkdir(parents=True)
    (folder / "refs" / "main").write_text(commit)
    (folder / "snapshots" / commit).mkdir(parents=True)
    (folder / "snapshots" / commit / "model.safetensors").write_bytes(b"cut short")
    said = python(LOAD, HF_HUB_CACHE=str(tmp_path), HF_HUB_OFFLINE="1").stderr
    assert f"Delete the folder\n    {folder}\n" in said
